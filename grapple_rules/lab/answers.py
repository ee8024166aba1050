"""An answer as plain data: words first, then charts with their tables. It can be stored as JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from .simulate import Share

Chance = Fraction | Share  # exact, or simulated


@dataclass(frozen=True)
class Series:
    name: str
    chances: Sequence[float]
    margins: Sequence[float]

    @classmethod
    def of(cls, name: str, chances: Sequence[Chance]) -> "Series":
        margins = [each.margin if isinstance(each, Share) else 0 for each in chances]
        return cls(name, [float(each) for each in chances], margins)


@dataclass(frozen=True)
class Chart:
    kind: Literal["lines", "bars"]
    caption: str
    across: str
    labels: Sequence[str]
    series: Sequence[Series]


@dataclass(frozen=True)
class Answer:
    words: Sequence[str]
    chart: Chart
    table: Sequence[Sequence[str]]  # the headings, then the rows
    notes: Sequence[str]  # the method and the tactics
    fractions: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for each exact series
    house: Mapping[str, Any] | None = None  # rules that play this answer, as `rules_file` writes them

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Answer":
        chart = {**data["chart"], "series": [Series(**each) for each in data["chart"]["series"]]}
        return cls(**{**data, "chart": Chart(**chart)})

    def markdown(self, title: str) -> str:
        headings, *rows = ([_escaped(cell) for cell in row] for row in self.table)
        rule = [":--", *["--:"] * len(headings[1:])]
        table = "\n".join(f"| {' | '.join(row)} |" for row in (headings, rule, *rows))
        notes = "\n".join(f"- {_escaped(each)}" for each in self.notes)
        return "\n\n".join([f"## {title}", *map(_escaped, self.words), table, notes]) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&#]|^[-+](?= )|(?<=^\d)[.)](?= ))", r"\\\1", text)


def shown(chance: Chance) -> str:
    """A simulated chance always comes with its margin, and an exact one never rounds to none or all."""
    if isinstance(chance, Share):
        return f"{float(chance):.0%} ±\N{NO-BREAK SPACE}{max(1, round(chance.margin * 100))}"
    tenths = round(chance * 1000)
    if 0 < chance < 1 and tenths in (0, 1000):
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{chance * 100}%" if chance in (0, 1) else f"{tenths / 10:.1f}%"


def written(chance: Fraction) -> str:
    """Python will not print an integer of thousands of digits, but it will a Decimal."""
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}".removesuffix("/1")


def by_columns(
    across: str, labels: Sequence[str], columns: Sequence[tuple[str, Sequence[Chance]]]
) -> list[list[str]]:
    rows = zip(labels, *(map(shown, chances) for _, chances in columns), strict=True)
    return [[across, *(name for name, _ in columns)], *map(list, rows)]


def simulation_note(fights: int, each: str = "") -> str:
    return f"Simulated: {fights:,} seeded fights{each}. ± is the margin of error, 19 times in 20."
