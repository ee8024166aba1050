"""This simulation asks the engine each thing only once.

Fight after fight passes through the same few positions, since hit points change nothing until someone
falls. So steps are played with endless hit points, and remembered as a tree of the rolls that they asked for
and the damage that came of them. Only a step that would fell someone is played again, with their real ones.

docs/performance.md says what this saves.
"""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from ..dice import Dice
from ..dice.rolls import Answer, Check, Request, Roll
from ..fight.state import Fight
from .bouts import Bout, step
from .matchup import DEFENDER, ENDLESS, tactics_in
from .playbook import PlannedTurn
from .state_key import can_be_described, describe, extra_attacks

_CAPACITY = 200_000  # steps remembered at once, times the combatants in each

Faces = tuple[int, ...]


@dataclass(eq=False)
class _Position:
    fight: Fight
    steps: dict[Hashable, "_Fork | _Result"] = field(default_factory=dict)
    if_fallen: dict[tuple[int, ...], "_Position"] = field(default_factory=dict)  # by who fell on the way here


@dataclass(frozen=True)
class _Blow:
    """A blow is a step's last roll, where that is all its damage and any amount leads to one position."""

    roll: Roll
    victim: int
    position: _Position


@dataclass
class _Fork:
    dice: Dice
    winning: frozenset[int] | None  # the faces that pass a check
    ways: dict[Hashable, "_Fork | _Result"] = field(default_factory=dict)
    blow: _Blow | None = None

    @classmethod
    def of(cls, request: Request) -> "_Fork":
        if isinstance(request, Check):
            return cls(request.dice, frozenset(request.winning_faces))
        return cls(request.dice, None)

    def way(self, faces: Faces) -> int:
        if self.winning is None:
            return sum(faces)
        return faces[0] in self.winning

    def follow(self, faces: Faces) -> "_Fork | _Result | None":
        """Returns where these faces lead, or None if only the engine can say."""
        way = self.way(faces)
        if self.blow and way not in self.ways:
            damage = self.blow.roll.settle(Answer("faces", faces)).value
            if damage > 0:
                self.ways[way] = _Result(self.blow.position, {self.blow.victim: damage})
        return self.ways.get(way)


@dataclass
class _Result:
    position: _Position | None  # None when the turn is over
    damage: Mapping[int, int]


def _blow(request: Request, faces: Faces, result: _Result) -> _Blow | None:
    if not isinstance(request, Roll) or not request.takes_total:
        return None
    if not result.position or len(result.damage) != 1:
        return None
    [(victim, damage)] = result.damage.items()
    if damage != request.settle(Answer("faces", faces)).value:
        return None
    return _Blow(request, victim, result.position)


class _Rethrown:
    """These dice give the faces already thrown, and then new ones. They note what was asked for."""

    def __init__(self, thrown: list[Faces], random: Random) -> None:
        self.requests: list[Request] = []
        self._thrown = thrown
        self._random = random

    def answer(self, request: Request) -> Answer:
        place = len(self.requests)
        if place == len(self._thrown):
            self._thrown.append(request.dice.throw(self._random))
        self.requests.append(request)
        return Answer("faces", self._thrown[place])


def _with_hit_points(fight: Fight, hit_points: Mapping[int, int]) -> Fight:
    changed = {key: replace(fight[key], hp=hp) for key, hp in hit_points.items() if fight[key].hp != hp}
    return replace(fight, combatants={**fight.combatants, **changed}) if changed else fight


class _Cache:
    def __init__(self, start: Fight) -> None:
        self.size = 0
        self._positions: dict[Hashable, _Position] = {}
        self.start = self.find(start)

    def find(self, fight: Fight) -> _Position:
        everyone = fight.combatants.values()
        holders = tuple(hold.holder for hold in fight.holds)
        key = (extra_attacks(fight), holders, tuple(describe(fight).items()))
        if key not in self._positions:
            endless = {who.key: ENDLESS for who in everyone if not who.down}
            self._positions[key] = _Position(_with_hit_points(fight, endless))
        self.size += len(everyone)
        return self._positions[key]


class _CachedBout(Bout):
    """Its `fight` is right but for hit points and the number of the round."""

    def __init__(self, cache: _Cache, hit_points: dict[int, int], random: Random) -> None:
        super().__init__(cache.start.fight, random)
        self._cache = cache
        self._position = cache.start
        self._hit_points = hit_points

    @property
    def hit_points(self) -> dict[int, int]:
        return self._hit_points

    def _step(self, turn: PlannedTurn | None, participants: frozenset[int]) -> bool:
        thrown: list[Faces] = []
        node = self._position.steps.get((turn, participants))
        while isinstance(node, _Fork):
            thrown.append(node.dice.throw(self._random))
            node = node.follow(thrown[-1])
        result = node or self._learn(turn, participants, thrown)
        position = result.position
        if not position:
            return False

        left = self._hit_points
        fallen = tuple(key for key, damage in result.damage.items() if damage >= left[key])
        if fallen:
            if fallen not in position.if_fallen:
                wounded = _with_hit_points(self.fight, left)
                after = step(wounded, turn, participants, _Rethrown(thrown, self._random))
                assert after, "hit points refuse nothing to those who are up"
                position.if_fallen[fallen] = self._cache.find(after)
            position = position.if_fallen[fallen]
        for key, damage in result.damage.items():
            left[key] -= damage
        self._position = position
        self.fight = position.fight
        return True

    def _learn(self, turn: PlannedTurn | None, participants: frozenset[int], thrown: list[Faces]) -> _Result:
        """Plays the step, and hangs its result on the tree."""
        dice = _Rethrown(thrown, self._random)
        result = _Result(None, {})
        if after := step(self.fight, turn, participants, dice):
            damage = {key: ENDLESS - who.hp for key, who in after.combatants.items() if 0 < who.hp < ENDLESS}
            result = _Result(self._cache.find(after), damage)
        ways = self._position.steps
        way: Hashable = (turn, participants)
        fork = None
        for request, faces in zip(dice.requests, thrown, strict=True):
            fork = ways.setdefault(way, _Fork.of(request))
            assert isinstance(fork, _Fork), "the same rolls lead to the same requests"
            ways = fork.ways
            way = fork.way(faces)
        ways[way] = result
        notes_may_count_damage = tactics_in(self.fight).gists is not None
        if isinstance(fork, _Fork) and not notes_may_count_damage:
            fork.blow = fork.blow or _blow(dice.requests[-1], thrown[-1], result)
        return result


def bouts(start: Fight, random: Random, *, wrestling: bool = True) -> Iterator[Bout]:
    """Returns an endless supply of fresh bouts from this start."""
    wounds_would_mislead = wrestling and tactics_in(start).wounds_fade and start[DEFENDER].hp < ENDLESS
    if can_be_described(start) and not wounds_would_mislead:
        return _cached_bouts(start, random)
    return (Bout(start, random) for _ in count())


def _cached_bouts(start: Fight, random: Random) -> Iterator[Bout]:
    hit_points = Bout(start, random).hit_points
    while True:
        cache = _Cache(start)
        while cache.size < _CAPACITY:
            yield _CachedBout(cache, dict(hit_points), random)
