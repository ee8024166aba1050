"""Fights played out through the engine with seeded dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import Literal

from ..engine import run
from ..errors import Refusal
from ..sources import RandomDice
from ..state import Fight
from .matchup import DEFENDER, MAX_ROUNDS, NEW_ROUND, attackers_in, taken_down
from .turns import FIGHT_BACK, RESIST, USE_WEAPONS, Turn, orders, taking_part

_Z = 1.96  # standard errors, for 19 times in 20


@dataclass(frozen=True)
class Share:
    """So many fights out of so many."""

    count: int
    fights: int

    def __float__(self) -> float:
        return self.count / self.fights

    @property
    def margin(self) -> float:
        """The longer arm of Wilson's 95% interval, which does not shrink to nothing at none or all."""
        seen, padding = float(self), _Z**2 / self.fights
        arm = sqrt(padding * seen * (1 - seen) + padding**2 / 4)
        return (arm + padding * abs(0.5 - seen)) / (1 + padding)

    def clearly_above(self, other: "Share") -> bool:
        return float(self) - float(other) > sqrt(self.margin**2 + other.margin**2)


@dataclass(frozen=True)
class Mean:
    value: float
    margin: float

    @classmethod
    def of(cls, sample: Sequence[int]) -> "Mean":
        return cls(fmean(sample), _Z * pstdev(sample) / sqrt(len(sample)))

    def __str__(self) -> str:
        return f"{self.value:.1f} ±\N{NO-BREAK SPACE}{max(0.1, self.margin):.1f}"


@dataclass(frozen=True)
class Ending:
    winner: Literal["attackers", "defender", "nobody"]
    rounds: int
    fight: Fight


class Bout:
    def __init__(self, fight: Fight, random: Random) -> None:
        self.fight = fight
        self._random, self._dice = random, RandomDice(random)

    def round(self, orders: Sequence[Sequence[Turn]]) -> Iterator[Turn | None]:
        """Pauses with each turn that is about to begin, and with None after each command."""
        cast = taking_part(self.fight)
        for turn in self._random.choice(orders):
            yield turn
            while self._act(turn, cast):
                yield None
                if turn.once:
                    break
        self.fight = run(self.fight, NEW_ROUND, self._dice).fight
        yield None

    def _act(self, turn: Turn, cast: set[int]) -> bool:
        for act in turn.choices(self.fight, cast):
            try:
                self.fight = run(self.fight, act, self._dice).fight
            except Refusal:
                continue
            return True
        return False


def takedown_round(start: Fight, rounds: int, random: Random) -> int | None:
    """When the defender is first taken down, if within so many rounds."""
    bout, ways = Bout(start, random), orders(start, RESIST)
    for number in range(1, rounds + 1):
        if any(not turn and taken_down(bout.fight) for turn in bout.round(ways)):
            return number
    return None


def after_rounds(start: Fight, rounds: int, random: Random) -> Fight:
    bout, ways = Bout(start, random), orders(start, RESIST)
    for _ in range(rounds):
        list(bout.round(ways))
    return bout.fight


def whole_fight(start: Fight, random: Random, *, wrestling: bool) -> Ending:
    """Wrestlers also win if the defender is still taken down when their turn comes."""
    bout = Bout(start, random)
    ways = orders(start, FIGHT_BACK) if wrestling else [(FIGHT_BACK, USE_WEAPONS), (USE_WEAPONS, FIGHT_BACK)]
    for number in range(1, MAX_ROUNDS + 1):
        for turn in bout.round(ways):
            fight = bout.fight
            if fight[DEFENDER].down or (wrestling and turn and turn is not FIGHT_BACK and taken_down(fight)):
                return Ending("attackers", number, fight)
            if not turn and all(each.down for each in attackers_in(fight)):
                return Ending("defender", number, fight)
    return Ending("nobody", MAX_ROUNDS, bout.fight)
