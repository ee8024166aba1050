import json
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from grapple_rules.errors import BadInput
from grapple_rules.games import OSRIC

from ...rosters import MAX_BYTES, Bestiary, Creature, Roster, read_file

_HEADER = ("Name", "Count", "AC", "HD", "HP", "Damage", "Morale", "Size")


class Command(BaseCommand):
    help = "Show what stat blocks or spreadsheets would add to a fight. Nothing is stored."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        as_json, failed, bestiary = options["json"], False, Bestiary(OSRIC)
        for path in options["files"]:
            try:
                with path.open("rb") as file:
                    roster = read_file(path.name, file.read(MAX_BYTES + 1), bestiary)
            except (BadInput, OSError) as error:
                failed = True
                message = f"{path}: {getattr(error, 'strerror', None) or error}"
                if as_json:
                    self.stdout.write(json.dumps({"error": message}))
                else:
                    self.stderr.write(message)
                continue
            if as_json:
                creatures = [_as_json(each) for each in roster.creatures]
                self.stdout.write(json.dumps({"creatures": creatures, "warnings": roster.all_warnings}))
            else:
                self._print("\n".join([str(path), *_as_table(roster), "", ""]))
        if failed:
            raise SystemExit(1)

    def _print(self, text: str) -> None:
        # A name must not drive the terminal, and a redirected Windows console may lack its letters.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        text = "".join(each if each.isprintable() or each == "\n" else " " for each in text)
        self.stdout.write(text.encode(encoding, "replace").decode(encoding))


def _as_json(creature: Creature) -> dict[str, Any]:
    given = {
        "name": creature.name,
        "count": creature.count,
        "ac": creature.ac,
        "ac_scale": None if creature.ac is None else creature.ac_scale,
        "hd": creature.hit_dice,
        "hp": creature.hit_points,
        "damage": creature.damage,
        "morale": creature.morale,
        "size": creature.size,
        "side": creature.side,
        "thac0": creature.thac0,
        "height": creature.height,
        "notes": creature.notes,
    }
    return {key: None if value in ("", ()) else value for key, value in given.items()}


def _as_table(roster: Roster) -> Iterator[str]:
    rows = [_HEADER, *map(_row, roster.creatures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
    for warning in roster.all_warnings:
        yield f"  Warning: {warning}"


def _row(creature: Creature) -> tuple[str, ...]:
    points = creature.hit_points
    cells = (
        creature.name,
        creature.count or creature.count_dice,
        f"{creature.ac} (ascending)" if creature.ac_scale == "ascending" else creature.ac,
        creature.hit_dice,
        f"{points[0]} each" if len(set(points)) == 1 < len(points) else ", ".join(map(str, points)),
        "/".join(creature.damage),
        creature.morale,
        creature.size,
    )
    return tuple("-" if cell in (None, "") else str(cell) for cell in cells)
