"""This is a table of things that can happen to someone, as a setting that a house may rewrite."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..dice import Dice, plain, read_dice
from ..english import listed, spans
from ..errors import BadInput
from ..fight.ruleset import Setting
from ..fight.statuses import LOSES_ACTION, PRONE, Status
from ..json_fields import Fields, list_of, one_of, stored_words

MAX_ROWS = 100
MAX_WORDS = 120
MAX_TOTAL = 1000

# Enough to be bound. A table has no escape rolls, so it leaves the held nothing to do.
HELD_FAST = Status(
    "held_fast", "held fast", "is held fast", stops_action=True, stops_standing=True, stops_movement=True
)


@dataclass(frozen=True)
class OutcomeRow:
    low: int
    high: int
    words: str
    effects: tuple[Status, ...] = ()
    rounds: Dice | None = None
    damage: Dice | None = None

    @property
    def span(self) -> str:
        return _span(self.low, self.high)

    @property
    def timed_effects(self) -> list[Status]:
        """Returns those that need `rounds`. Otherwise the prone may stand at once, and one action is lost."""
        return [effect for effect in self.effects if effect not in (PRONE, LOSES_ACTION)]


@dataclass(frozen=True)
class OutcomeTable:
    dice: Dice
    rows: tuple[OutcomeRow, ...]  # lowest first, covering every total once

    def row_for(self, total: int) -> OutcomeRow:
        """A total past either end takes the end row."""
        for row in self.rows:
            if total <= row.high:
                return row
        return self.rows[-1]

    def chances(self) -> list[Fraction]:
        totals = self.dice.chances()
        return [chance_within(totals, row.low, row.high) for row in self.rows]


@dataclass(frozen=True)
class Boiled:
    """This is a table that stands for a whole struggle."""

    table: OutcomeTable
    grapplers: int
    rounds: int


def chance_within(totals: Mapping[int, Fraction], low: int, high: int) -> Fraction:
    return sum((chance for total, chance in totals.items() if low <= total <= high), Fraction())


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def read_span(written: Any) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,4})(?: ?(?:-|to) ?([0-9]{1,4}))?", plain(str(written)))
    if match:
        low = int(match[1])
        high = int(match[2] or low)
        if low <= high:
            return low, high
    raise BadInput("Give one total, like 7, or a range, like 2-4.")


def read_table_dice(written: Any) -> Dice:
    dice = read_dice(str(written))
    if not dice.sides or dice.lowest < 0 or dice.highest > MAX_TOTAL:
        raise BadInput(f"Give dice like d12 or 2d6, whose totals lie from 0 to {MAX_TOTAL:,}.")
    return dice


def read_duration(written: Any) -> Dice:
    dice = read_dice(str(written))
    if dice.lowest < 1:
        raise BadInput("An effect lasts at least 1 round.")
    return dice


def check_duration(row: OutcomeRow) -> None:
    if row.timed_effects and not row.rounds:
        raise BadInput(f"Say how many rounds “{row.timed_effects[0].label}” lasts.")


def faults(dice: Dice, rows: Sequence[tuple[int, int]]) -> list[str]:
    """Returns gaps, overlaps, and rows that the dice cannot reach."""
    totals = range(dice.lowest, dice.highest + 1)
    gaps = []
    overlaps = []
    for total in totals:
        covering = sum(low <= total <= high for low, high in rows)
        if covering == 0:
            gaps.append(total)
        elif covering > 1:
            overlaps.append(total)

    found = []
    if gaps:
        found.append(f"No row covers {listed(spans(gaps, '-'))}.")
    if overlaps:
        found.append(f"More than one row covers {listed(spans(overlaps, '-'))}.")
    outside = [_span(low, high) for low, high in rows if low not in totals or high not in totals]
    if outside:
        found.append(f"{dice} rolls {_span(totals[0], totals[-1])}. Beyond that: {listed(outside)}.")
    return found


def make_table(dice: Dice, rows: Sequence[OutcomeRow]) -> OutcomeTable:
    if len(rows) > MAX_ROWS:
        raise BadInput(f"A table has at most {MAX_ROWS} rows.")
    if found := faults(dice, [(row.low, row.high) for row in rows]):
        raise BadInput(" ".join(found))
    return OutcomeTable(dice, tuple(sorted(rows, key=lambda row: row.low)))


@dataclass(frozen=True)
class TableSetting(Setting[OutcomeTable]):
    effects: tuple[Status, ...]  # that a row may have

    def read(self, written: Any) -> OutcomeTable:
        fields = Fields(written, ("dice", "rows"))
        dice = fields.get("dice", read_table_dice)
        rows = fields.get("rows", list_of(self._read_row, "row"))
        return make_table(dice, rows)

    def write(self, value: OutcomeTable) -> Any:
        return {"dice": str(value.dice), "rows": [self.write_row(row) for row in value.rows]}

    def show(self, value: OutcomeTable) -> str:
        return str(value.dice)

    def write_row(self, row: OutcomeRow) -> dict[str, Any]:
        effects = [effect.key for effect in row.effects]
        written = {"roll": row.span, "words": row.words, "effects": effects}
        if row.rounds:
            written["rounds"] = str(row.rounds)
        if row.damage:
            written["damage"] = str(row.damage)
        return written

    def _read_row(self, written: Any) -> OutcomeRow:
        fields = Fields(written, ("roll", "words", "effects", "rounds", "damage"))
        effects = {effect.key: effect for effect in self.effects}
        keys: list[str] = fields.get("effects", list_of(one_of(effects)), [])
        low, high = fields.get("roll", read_span)
        row = OutcomeRow(
            low,
            high,
            words=fields.get("words", stored_words(MAX_WORDS, "a result")),
            effects=tuple(effects[key] for key in dict.fromkeys(keys)),
            rounds=fields.get("rounds", read_duration, None),
            damage=fields.get("damage", lambda dice: read_dice(str(dice)), None),
        )
        check_duration(row)
        return row
