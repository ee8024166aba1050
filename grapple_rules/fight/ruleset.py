"""A campaign plays a base game, a grappling variant, its options, and the house's own numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Generic, TypeVar

from ..dice import Dice, plain, read_dice
from ..english import figure, listed, signed
from ..errors import BadInput

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    """This is a published alternative, off unless the campaign turns it on."""

    key: str
    label: str
    explanation: str


@dataclass(frozen=True)
class Setting(Generic[T]):
    """This is a value that a house rule may change. Its key is permanent: files and databases hold it."""

    key: str
    label: str
    default: T

    def read(self, written: Any) -> T:
        """Reads it from a form's text or a file's JSON."""
        raise NotImplementedError

    def write(self, value: T) -> Any:
        return str(value)

    def show(self, value: T) -> str:
        return str(value)


@dataclass(frozen=True)
class Number(Setting[int]):
    low: int
    high: int

    def read(self, written: Any) -> int:
        text = plain(str(written))
        is_whole = re.fullmatch(r"[+-]?\d{1,6}", text, re.ASCII)
        if not is_whole or not self.low <= int(text) <= self.high:
            raise BadInput(f"Give a whole number from {figure(self.low)} to {figure(self.high)}.")
        return int(text)

    def write(self, value: int) -> int:
        return value

    def show(self, value: int) -> str:
        return figure(value)


@dataclass(frozen=True)
class Bonus(Number):
    low: int = -20
    high: int = 20

    def show(self, value: int) -> str:
        return signed(value)


class DiceSetting(Setting[Dice]):
    def read(self, written: Any) -> Dice:
        return read_dice(str(written))


class Ratio(Setting[Fraction]):
    def read(self, written: Any) -> Fraction:
        text = str(written).replace(" ", "")
        is_fraction = re.fullmatch(r"\d{1,3}(/[1-9]\d{0,3}|\.\d{1,3})?", text, re.ASCII)
        if not is_fraction or Fraction(text) > 10:
            raise BadInput("Give a fraction from 0 to 10, like 3/4 or 0.75.")
        return Fraction(text)


@dataclass(frozen=True)
class Choice(Setting[str]):
    choices: tuple[tuple[str, str], ...]

    def read(self, written: Any) -> str:
        if not isinstance(written, str) or written not in dict(self.choices):
            raise BadInput(f"Choose {listed(dict(self.choices), 'or')}.")
        return written

    def show(self, value: str) -> str:
        return dict(self.choices)[value]


@dataclass(frozen=True)
class House:
    """A named set of house rules: only the values that differ from the book, by setting key."""

    name: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Ruleset:
    game: str
    grappling: str
    options: frozenset[str] = frozenset()
    house: House = field(default_factory=House)
    sequence: str = "sides"
    reroll_ties: bool = False
    risky_shots: bool | None = None  # None leaves it to the game

    def has(self, option: Option) -> bool:
        return option.key in self.options

    def __getitem__(self, setting: Setting[T]) -> T:
        value: T = self.house.values.get(setting.key, setting.default)
        return value

    def changes(self, setting: Setting[Any]) -> bool:
        return bool(self[setting] != setting.default)
