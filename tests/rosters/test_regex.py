"""The readers' regular expressions are compiled on first use, so importing shows no fault in them."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

from tracker import importing
from tracker.importing.regex import Regex
from tracker.importing.rosters.notation import Separator
from tracker.importing.rosters.specials.harms import Sort
from tracker.importing.rosters.values import Form


def test_a_regex_is_compiled_when_first_used_and_only_then(monkeypatch):
    compiled = []
    compile_now = re.compile

    def compile_and_note(pattern, flags):
        compiled.append(pattern)
        return compile_now(pattern, flags)

    with monkeypatch.context() as patch:
        patch.setattr(re, "compile", compile_and_note)
        orc = Regex("orcs?", re.IGNORECASE)
        assert compiled == []
        assert orc.search("Orcs and an orc", 1).start() == 12
        assert orc.sub("elf", "an ORC") == "an elf"
    assert compiled == ["orcs?"]


def regexes_in(thing):
    if isinstance(thing, Regex):
        return [thing]
    if isinstance(thing, dict):
        return regexes_in(list(thing.values()))
    if isinstance(thing, Form | Separator | Sort):
        return regexes_in(vars(thing))
    if isinstance(thing, list | tuple):
        return [regex for part in thing for regex in regexes_in(part)]
    return []


def test_every_regex_compiles():
    names = [module.name for module in walk_packages(importing.__path__, "tracker.importing.")]
    modules = [import_module(name) for name in names if not name.endswith("__main__")]
    regexes = regexes_in([vars(module) for module in modules])
    assert len(regexes) > 200
    assert [regex.compiled.pattern for regex in regexes] == [regex.pattern for regex in regexes]


def test_no_reader_compiles_its_own():
    paths = Path(importing.__file__).parent.rglob("*.py")
    assert [path.name for path in paths if "re.compile(" in path.read_text("utf-8")] == ["regex.py"]
