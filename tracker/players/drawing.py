"""The drawing of a grapple has the victim in the middle, and a spoke to everyone with hands on them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from grapple_rules.dice.rolls import Modifiers
from grapple_rules.english import percent, sentence_case, signed
from grapple_rules.variants.base import Gauge

MOST_DRAWN = 12
_COLUMNS_AT = (28, 72)


@dataclass(frozen=True)
class Figure:
    name: str
    party: bool = False
    unseen: bool = False
    reaching: bool = False
    hold: str = ""  # its name, where the variant grades them


@dataclass(frozen=True)
class Spoke:
    """Its outer end, in hundredths of the drawing."""

    x: int
    y: int
    reaching: bool


@dataclass(frozen=True)
class Bar:
    """This is a gauge in hundredths."""

    label: str
    filled: int
    marks: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class VictimChoice:
    """This is something that the victim may do, and at what odds or modifier."""

    label: str
    odds: str = ""
    modifiers: str = ""


@dataclass(frozen=True)
class Drawing:
    victim: Figure
    state: str
    around: tuple[Figure, ...]
    choices: tuple[VictimChoice, ...]
    notes: tuple[str, ...] = ()
    bar: Bar | None = None

    @property
    def columns(self) -> tuple[Sequence[Figure], Sequence[Figure]]:
        drawn = list(self.around)
        if len(drawn) > MOST_DRAWN:
            drawn[MOST_DRAWN - 1 :] = [Figure(f"{len(drawn) - MOST_DRAWN + 1} more", drawn[-1].party)]
        half = (len(drawn) + 1) // 2
        return drawn[:half], drawn[half:]

    @property
    def spokes(self) -> list[Spoke]:
        spokes = []
        for x, column in zip(_COLUMNS_AT, self.columns, strict=True):
            for row, figure in enumerate(column):
                y = round(100 * (row + 0.5) / len(column))
                spokes.append(Spoke(x, y, figure.reaching))
        return spokes


def bar(gauge: Gauge | None) -> Bar | None:
    if not gauge:
        return None
    whole = max([Fraction(1), *gauge.marks])
    marks = tuple((round(100 * mark / whole), name) for mark, name in gauge.marks.items())
    label = f"{sentence_case(gauge.label)} ({percent(gauge.share)})"
    return Bar(label, round(100 * min(gauge.share, whole) / whole), marks)


def itemised(modifiers: Modifiers) -> str:
    return ", ".join(f"{signed(modifier.value)} {modifier.reason}".strip() for modifier in modifiers)
