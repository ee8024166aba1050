import ast
import re
from pathlib import Path

import pytest
from django.core.management import call_command

from grapple_rules.variants import VARIANTS

ROOT = Path(__file__).parent.parent

# A module may import only from its own layer and those before it.
LAYERS = [
    "grapple_rules.dice",
    "grapple_rules.state",
    "grapple_rules.scene",
    "grapple_rules.attack",
    "grapple_rules.variants",
    "grapple_rules.engine",
    "tracker.models",
    "tracker.storage",
    "tracker.fights",
    "tracker.views",
]


def modules():
    for path in (*ROOT.glob("grapple_rules/**/*.py"), *ROOT.glob("tracker/**/*.py")):
        yield ".".join(path.relative_to(ROOT).with_suffix("").parts), path


def imports(name, path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = name.split(".")[: -node.level] if node.level else []
            module = ".".join([*package, *filter(None, [node.module])])
            yield from (f"{module}.{alias.name}" for alias in node.names)


def layer(name):
    return next((number for number, each in enumerate(LAYERS) if f"{name}.".startswith(f"{each}.")), None)


def test_imports_run_one_way():
    ranked = [
        (name, imported)
        for name, path in modules()
        for imported in imports(name, path)
        if layer(name) is not None and layer(imported) is not None
    ]
    assert len(ranked) > 50
    assert [pair for pair in ranked if layer(pair[1]) > layer(pair[0])] == []


def test_the_rules_import_neither_django_nor_the_tracker():
    rules = [(name, path) for name, path in modules() if re.match(r"grapple_rules\.(?!management)", name)]
    packages = {imported.split(".")[0] for name, path in rules for imported in imports(name, path)}
    assert "grapple_rules" in packages
    assert packages.isdisjoint({"django", "tracker"})


def test_nothing_outside_the_variants_names_one():
    # "osric" is also a game, and the demo credits the post that it comes from.
    names = re.compile("|".join(VARIANTS.keys() - {"osric"}), re.IGNORECASE)
    files = [path for name, path in modules() if ".variants." not in name and name != "tracker.demo"]
    files += [*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/*")]
    assert [path.name for path in files if names.search(path.read_text(encoding="utf-8"))] == []


def test_no_template_has_inline_script_or_style():
    inline = re.compile(r"<script(?![^>]*\bsrc=)|<style|\sstyle=|\son[a-z]+=|hx-on|js:")
    assert [
        path.name for path in ROOT.glob("templates/**/*.html") if inline.search(path.read_text("utf-8"))
    ] == []


@pytest.mark.django_db
def test_no_migration_is_missing(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
