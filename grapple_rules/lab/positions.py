"""Each fight that exact odds pass through gets a number, so that it is worked out once."""

import json
from collections.abc import Hashable, Iterable
from dataclasses import replace

from ..fight.state import Fight
from .matchup import DEFENDER, attackers_in
from .playbook import taking_part
from .waiting_attackers import NOBODY, Bench, BenchLayout


class Positions:
    """Two fights are one position only if they differ in nothing but damage and their conditions' keys.

    Nobody is ever benched.
    """

    layout = BenchLayout(kinds=0)

    def __init__(self, start: Fight) -> None:
        self.fights: list[Fight] = []  # by position: the first fight that was found there
        self._start = start
        self._positions: dict[Hashable, int] = {}

    def opening(self, attackers: int | None) -> tuple[int, Bench]:
        """Returns the position as round 1 opens, with the first so many attackers."""
        everyone = [self._start[DEFENDER], *attackers_in(self._start)[:attackers]]
        return self.split(replace(self._start, combatants={who.key: who for who in everyone}))

    def split(self, fight: Fight, *, new_round: bool = False) -> tuple[int, Bench]:
        """Returns the position of a fight, and who leaves it for the bench."""
        unhurt = {key: replace(who, hp=who.max_hp, temporary=0) for key, who in fight.combatants.items()}
        return self._find(replace(fight, combatants=unhurt)), NOBODY

    def call_up(self, position: int, queue: Bench) -> tuple[int, Bench]:
        """Returns the position with those of the queue whom the next action needs, and the rest."""
        return position, queue

    def participants(self, position: int) -> frozenset[int] | None:
        """Returns who takes part in a round that opens here, or None for everyone in the fight."""
        return taking_part(self.fights[position])

    def alike(self, keys: Iterable[int]) -> list[list[int]]:
        """Returns them in groups that would need the same roll."""
        return [[key] for key in keys]

    def _find(self, fight: Fight) -> int:
        state = self._state_key(fight)
        if state not in self._positions:
            self._positions[state] = len(self.fights)
            self.fights.append(fight)
        return self._positions[state]

    def _state_key(self, fight: Fight) -> Hashable:
        notes = json.dumps(fight.variant_state, sort_keys=True)
        conditions = tuple(replace(condition, key=0) for condition in fight.conditions)
        return fight.round, tuple(fight.combatants.values()), fight.holds, conditions, notes
