"""Lab charts are laid out for SVG. Distances across are percentages, so text stays legible on a phone."""

from dataclasses import dataclass
from itertools import pairwise

from grapple_rules.lab.answers import Chart

# In pixels.
TOP = 8
PLOT = 200
_BAR = 16
_LABEL = 26

_MOST_LABELS = 12
_GRID = (0, 25, 50, 75, 100)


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


def _ends(chance: float, margin: float) -> tuple[float, float]:
    return max(0, chance - margin), min(1, chance + margin)


def _height(chance: float) -> float:
    return round(TOP + PLOT * (1 - chance), 1)


def _across(share: float) -> float:
    return round(100 * share, 2)


def _lines(chart: Chart) -> Plot:
    count = len(chart.labels)
    places = [_across((index + 0.5) / count) for index in range(count)]
    traces = []
    for series in chart.series:
        points = []  # none for a series that is still awaited
        for x, chance, margin in zip(places, series.chances, series.margins, strict=False):
            low, high = _ends(chance, margin)
            points.append(Point(x, _height(chance), _height(low), _height(high)))
        traces.append(Trace(series.name, points))
    labels = list(zip(places, chart.labels, strict=True))
    if count > _MOST_LABELS:
        labels = labels[::2]
    grid = [(_height(percent / 100), f"{percent}%") for percent in _GRID]
    return Plot(chart, TOP + PLOT + 40, traces, labels, grid)


def _bars(chart: Chart) -> Plot:
    row_height = _LABEL + _BAR * len(chart.series)
    traces = []
    for place, series in enumerate(chart.series):
        points = []
        for row, chance in enumerate(series.chances):
            low, high = _ends(chance, series.margins[row])
            y = row * row_height + _LABEL + _BAR * (place + 0.5)
            points.append(Point(_across(chance), y, _across(low), _across(high)))
        traces.append(Trace(series.name, points))
    labels: list[tuple[float, str]] = []
    for row, label in enumerate(chart.labels):
        labels.append((row * row_height + _LABEL - 5, label))
    grid: list[tuple[float, str]] = [(percent, f"{percent}%") for percent in _GRID]
    return Plot(chart, row_height * len(labels) + 26, traces, labels, grid)
