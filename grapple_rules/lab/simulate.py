"""This module plays fights to an end, and says how far their figures can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, pstdev
from typing import Literal

from ..fight.state import Fight, keys_of
from .bouts import Bout
from .matchup import DEFENDER, MAX_ROUNDS, attackers_in, taken_down
from .playbook import FIGHT_BACK, RESIST, USE_WEAPONS, orders

_Z = 1.96  # standard errors, for 19 times in 20


@dataclass(frozen=True)
class Proportion:
    """A proportion is so many fights out of so many."""

    count: int
    fights: int

    def __float__(self) -> float:
        return self.count / self.fights

    @property
    def margin(self) -> float:
        """It is the longer arm of Wilson's 95% interval, which does not vanish at none or all."""
        seen = float(self)
        padding = _Z**2 / self.fights
        arm = sqrt(padding * seen * (1 - seen) + padding**2 / 4)
        return (arm + padding * abs(0.5 - seen)) / (1 + padding)

    def clearly_above(self, other: "Proportion") -> bool:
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
    hit_points: Mapping[int, int]


def takedown_round(bout: Bout, rounds: int) -> int | None:
    """Returns the round in which the defender is first taken down, if it is within so many."""
    ways = orders(bout.fight, RESIST)
    for number in range(1, rounds + 1):
        for turn in bout.round(ways):
            if not turn and taken_down(bout.fight):
                return number
    return None


def after_rounds(bout: Bout, rounds: int) -> Fight:
    ways = orders(bout.fight, RESIST)
    for _ in range(rounds):
        list(bout.round(ways))
    return bout.fight


def whole_fight(bout: Bout, *, wrestling: bool) -> Ending:
    """Wrestlers also win if the defender is still taken down when their turn comes."""
    ways = [(FIGHT_BACK, USE_WEAPONS), (USE_WEAPONS, FIGHT_BACK)]
    if wrestling:
        ways = orders(bout.fight, FIGHT_BACK)
    attackers = keys_of(attackers_in(bout.fight))
    for number in range(1, MAX_ROUNDS + 1):
        for turn in bout.round(ways):
            fight = bout.fight
            wrestlers_turn = wrestling and turn is not None and turn is not FIGHT_BACK
            if fight[DEFENDER].down or (wrestlers_turn and taken_down(fight)):
                return Ending("attackers", number, bout.hit_points)
            if not turn and all(fight[key].down for key in attackers):
                return Ending("defender", number, bout.hit_points)
    return Ending("nobody", MAX_ROUNDS, bout.hit_points)
