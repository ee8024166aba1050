"""This module matches the words of a power's line against a phrase such as `save vs <save>`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..dice import plain
from ..errors import BadInput

_WORD = re.compile(
    r"""
      ["“] [^"“”]* ["”]
    | [-+−–]?[0-9]+ (?: / [-+−–]?[0-9]+ )+
    | [0-9]* d [0-9%]+ (?: (?: [-+−–] | [ ][-+−–][ ] ) [0-9]+ (?: d[0-9]+ )? )* (?!\w)
    | [0-9]+ [-+−–] [0-9]+ (?!\w)
    | [-+−–] [ ]? [0-9]+ (?!\w)
    | \w [\w'’-]*
    | [^\s.]
    """,
    re.VERBOSE | re.IGNORECASE,
)


class BadPower(BadInput):
    """`line[start:end]` is the word at fault. It is empty where the line stops short."""

    def __init__(self, message: str, line: str, start: int, end: int) -> None:
        super().__init__(message)
        self.line = line
        self.start = start
        self.end = end

    @property
    def word(self) -> str:
        return self.line[self.start : self.end]


@dataclass(frozen=True)
class Word:
    typed: str
    start: int

    @property
    def text(self) -> str:
        return plain(self.typed)

    @property
    def end(self) -> int:
        return self.start + len(self.typed)


def words_of(line: str, start: int) -> list[Word]:
    return [Word(found[0], found.start()) for found in _WORD.finditer(line, start)]


@dataclass(frozen=True)
class Slot:
    """This is a gap in a phrase.

    `read` gives None for another sort of word, and raises for a bad one of its own.
    """

    wanted: str
    read: Callable[[Word], Any]


@dataclass(frozen=True)
class Match:
    """This holds how far a phrase got. If it fell short, `wanted` is what it looked for at `end`."""

    end: int
    values: Sequence[Any] = ()
    wanted: str = ""
    fault: str = ""  # where the word was of the right sort, but would not do


def match(phrase: str, slots: Mapping[str, Slot], words: Sequence[Word], place: int) -> Match:
    """In a phrase, `a|b` is either word, `a?` may be left out, `<x>` is a slot and `<x>+` a list of them."""
    values: list[Any] = []
    for part in phrase.split():
        optional = part.endswith("?")
        part = part.removesuffix("?")
        if not part.startswith("<"):
            choices = part.split("|")
            if place < len(words) and words[place].text in choices:
                place += 1
            elif not optional:
                return Match(place, wanted=f"“{choices[0]}”")
            continue

        slot = slots[part.strip("<>+")]
        try:
            value = slot.read(words[place]) if place < len(words) else None
        except BadInput as error:
            return Match(place, wanted=slot.wanted, fault=str(error))
        if value is None and not optional:
            return Match(place, wanted=slot.wanted)
        if value is not None:
            place += 1
        if part.endswith("+"):
            value, place = _rest_of_list(value, slot, words, place)
        values.append(value)
    return Match(place, values)


def _rest_of_list(first: Any, slot: Slot, words: Sequence[Word], place: int) -> tuple[tuple[Any, ...], int]:
    items = [first]
    while place + 1 < len(words) and words[place].text in ("and", "or"):
        try:
            item = slot.read(words[place + 1])
        except BadInput:
            break
        if item is None:
            break
        items.append(item)
        place += 2
    return tuple(dict.fromkeys(items)), place
