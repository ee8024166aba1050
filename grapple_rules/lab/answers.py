"""An answer is plain data, which can be stored as JSON: words first, then charts with their tables."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from .simulate import Proportion

Chance = Fraction | Proportion  # exact, or simulated

# It finds Markdown's punctuation anywhere, and whatever would begin a list.
_MARKUP = re.compile(r"([\\`*_\[\]<>|~&#]|^[-+](?= )|(?<=^\d)[.)](?= ))")


@dataclass(frozen=True)
class Series:
    name: str
    chances: Sequence[float]
    margins: Sequence[float]

    @classmethod
    def of(cls, name: str, chances: Sequence[Chance]) -> "Series":
        margins = [chance.margin if isinstance(chance, Proportion) else 0 for chance in chances]
        return cls(name, [float(chance) for chance in chances], margins)


@dataclass(frozen=True)
class Chart:
    kind: Literal["lines", "bars"]
    caption: str
    across: str
    labels: Sequence[str]
    series: Sequence[Series]


@dataclass(frozen=True)
class LabAnswer:
    words: Sequence[str]
    chart: Chart
    table: Sequence[Sequence[str]]  # the headings, then the rows
    notes: Sequence[str]  # the method and the tactics
    fractions: Mapping[str, Sequence[str]] = field(default_factory=dict)  # for each exact series
    house: Mapping[str, Any] | None = None  # rules that play this answer, as `rules_file` writes them
    awaited: int = 0  # how many of the chart's series are still empty

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "LabAnswer":
        series = [Series(**stored) for stored in data["chart"]["series"]]
        chart = Chart(**{**data["chart"], "series": series})
        return cls(**{**data, "chart": chart})

    def markdown(self, title: str) -> str:
        headings, *rows = self.table
        alignments = [":--"] + ["--:"] * (len(headings) - 1)
        table = [_table_line(map(_escaped, headings)), _table_line(alignments)]
        table += [_table_line(map(_escaped, row)) for row in rows]
        notes = [f"- {_escaped(note)}" for note in self.notes]
        blocks = [f"## {title}", *map(_escaped, self.words), "\n".join(table), "\n".join(notes)]
        return "\n\n".join(blocks) + "\n"


def _table_line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\1", text)


def shown(chance: Chance) -> str:
    """A simulated chance always comes with its margin, and an exact one never rounds to none or all."""
    if isinstance(chance, Proportion):
        return f"{float(chance):.0%} ±\N{NO-BREAK SPACE}{max(1, round(chance.margin * 100))}"
    if chance in (0, 1):
        return f"{chance * 100}%"
    tenths = round(chance * 1000)
    if tenths == 0:
        return "under 0.1%"
    if tenths == 1000:
        return "over 99.9%"
    return f"{tenths / 10:.1f}%"


def written(chance: Fraction) -> str:
    """Python will not print an integer of thousands of digits, but it will a Decimal."""
    return f"{Decimal(chance.numerator)}/{Decimal(chance.denominator)}".removesuffix("/1")


def by_columns(
    across: str, labels: Sequence[str], columns: Sequence[tuple[str, Sequence[Chance]]]
) -> list[list[str]]:
    table = [[across, *(name for name, _ in columns)]]
    for row, label in enumerate(labels):
        cells = [shown(chances[row]) if chances else "…" for _, chances in columns]
        table.append([label, *cells])
    return table


def simulation_note(fights: int, apiece: str = "") -> str:
    return f"Simulated: {fights:,} seeded fights{apiece}. ± is the margin of error, 19 times in 20."
