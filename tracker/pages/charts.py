"""The lab's charts, laid out for SVG. Distances across are percentages, so text stays legible on a phone."""

from dataclasses import dataclass
from itertools import pairwise

from grapple_rules.lab.answers import Chart

TOP, PLOT = 8, 200  # pixels
_BAR, _LABEL = 16, 26
_MOST_LABELS = 12


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    low: float  # the ends of its margin of error: heights on a line, and distances across on a bar
    high: float


@dataclass(frozen=True)
class Trace:
    name: str
    points: list[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


@dataclass(frozen=True)
class Plot:
    chart: Chart
    height: int
    traces: list[Trace]
    labels: list[tuple[float, str]]
    grid: list[tuple[float, str]]


def plot(chart: Chart) -> Plot:
    return _lines(chart) if chart.kind == "lines" else _bars(chart)


def _spread(chance: float, margin: float) -> tuple[float, float, float]:
    return chance, max(0, chance - margin), min(1, chance + margin)


def _lines(chart: Chart) -> Plot:
    def height(chance: float) -> float:
        return round(TOP + PLOT * (1 - chance), 1)

    across = [round(100 * (index + 0.5) / len(chart.labels), 2) for index, _ in enumerate(chart.labels)]
    traces = [
        Trace(
            each.name,
            [
                Point(x, *map(height, _spread(chance, margin)))
                for x, chance, margin in zip(across, each.chances, each.margins, strict=True)
            ],
        )
        for each in chart.series
    ]
    labels = list(zip(across, chart.labels, strict=True))[:: 1 + (len(across) > _MOST_LABELS)]
    grid = [(height(quarter / 4), f"{quarter * 25}%") for quarter in range(5)]
    return Plot(chart, TOP + PLOT + 40, traces, labels, grid)


def _bars(chart: Chart) -> Plot:
    group = _LABEL + _BAR * len(chart.series)

    def bar(row: int, index: int, chance: float, margin: float) -> Point:
        x, low, high = (round(100 * each, 2) for each in _spread(chance, margin))
        return Point(x, row * group + _LABEL + _BAR * (index + 0.5), low, high)

    traces = [
        Trace(
            each.name,
            [bar(row, index, *pair) for row, pair in enumerate(zip(each.chances, each.margins, strict=True))],
        )
        for index, each in enumerate(chart.series)
    ]
    labels: list[tuple[float, str]] = [
        (row * group + _LABEL - 5, label) for row, label in enumerate(chart.labels)
    ]
    grid: list[tuple[float, str]] = [(share, f"{share}%") for share in range(0, 101, 25)]
    return Plot(chart, group * len(labels) + 26, traces, labels, grid)
