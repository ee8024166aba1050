from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from grapple_rules.games import OSRIC
from grapple_rules.management.files import FileCommand
from grapple_rules.powers import write_power

from ...importing import modules
from ...importing.rosters import MAX_BYTES, Bestiary, Creature, Roster, read_file, refuse_doubtful_cells

_HEADER = ("Name", "Count", "AC", "HD", "HP", "Damage", "Morale", "Size")


class Command(FileCommand):
    help = "Show what stat blocks, spreadsheets or a whole module would add. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--rooms", action="store_true", help="read a module, as text, Markdown or PDF, room by room"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        self._by_rooms = options["rooms"]
        super().handle(*args, **options)

    def read(self, path: Path) -> Roster | modules.Module:
        if self._by_rooms:
            return modules.read_file(path, self._bestiary)
        with path.open("rb") as file:
            roster = read_file(path.name, file.read(MAX_BYTES + 1), self._bestiary)
        refuse_doubtful_cells(roster)
        return roster

    def in_json(self, data: Roster | modules.Module, options: dict[str, Any]) -> dict[str, Any]:
        if isinstance(data, Roster):
            return {"creatures": _as_json(data.creatures), "warnings": data.all_warnings}
        rooms = [{"name": room.name, "creatures": _as_json(room.creatures)} for room in data.occupied]
        return {"rooms": rooms, "warnings": data.all_warnings}

    def in_words(self, data: Roster | modules.Module, path: Path, options: dict[str, Any]) -> str:
        lines = [str(path)]
        if isinstance(data, Roster):
            lines += _as_table(data.creatures)
        else:
            for room in data.occupied:
                lines += ["", room.name, *_as_table(room.creatures)]
        lines += [f"  Warning: {warning}" for warning in data.all_warnings]
        return "\n".join([*lines, "", ""])

    @cached_property
    def _bestiary(self) -> Bestiary:
        return Bestiary(OSRIC)


def _as_json(creatures: Sequence[Creature]) -> list[dict[str, Any]]:
    return [_figures(creature) for creature in creatures]


def _figures(creature: Creature) -> dict[str, Any]:
    given = {
        "name": creature.name,
        "count": creature.count,
        "ac": creature.ac,
        "ac_scale": None if creature.ac is None else creature.ac_scale,
        "hd": creature.hit_dice.rstrip("*"),
        "hp": creature.hit_points,
        "damage": [] if creature.harmless and not creature.routines else creature.damage,
        "morale": creature.morale,
        "size": creature.size,
        "side": creature.side,
        "thac0": creature.thac0,
        "height": creature.height,
        "notes": creature.notes,
        "current_hp": creature.hit_points_left,
        "classes": creature.classes,
        "kind": creature.kind,
        "powers": tuple(map(write_power, creature.powers)),
        "tags": creature.tags,
        "spells": creature.spells,
    }
    return {key: None if value in ("", ()) else value for key, value in given.items()}


def _as_table(creatures: Sequence[Creature]) -> Iterator[str]:
    rows = [_HEADER, *map(_row, creatures)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _row(creature: Creature) -> tuple[str, ...]:
    cells = (
        creature.name,
        creature.count or creature.count_dice,
        f"{creature.ac} (ascending)" if creature.ac_scale == "ascending" else creature.ac,
        creature.hit_dice,
        _hit_points(creature),
        "/".join(creature.damage),
        creature.morale,
        creature.size,
    )
    return tuple("-" if cell in (None, "") else str(cell) for cell in cells)


def _hit_points(creature: Creature) -> str:
    totals = [str(total) for total in creature.hit_points]
    for place, left in enumerate(creature.hit_points_left):
        totals[place] = f"{left} of {totals[place]}"
    if len(totals) > 1 and len(set(totals)) == 1:
        return f"{totals[0]} each"
    return ", ".join(totals)
