"""This module gathers each volley of an entry under its summary."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

Stored = dict[str, Any]


class Fold(NamedTuple):
    summary: str
    working: str
    lines: list[Stored]

    @property
    def ruling(self) -> bool:
        return any(line["ruling"] for line in self.lines)


def folded(lines: Iterable[Stored], whose: Literal["", "public_"] = "") -> list[Stored | Fold]:
    """A folded line goes inside the last summary before it. Older entries have neither."""
    shown: list[Stored | Fold] = []
    fold = None
    for line in lines:
        if summary := line.get(f"{whose}summary"):
            fold = Fold(summary, line[f"{whose}summary_working"], [])
            shown.append(fold)
        if fold and line.get(f"{whose}folded"):
            fold.lines.append(line)
        else:
            shown.append(line)
    return shown
