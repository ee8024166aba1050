"""Fights cut down to what matters, so that those which come to the same thing are worked out once.

An attacker who has nothing more to do this round and no tie to the defender waits on a bench, outside the
fight. A bench is one integer: a count for each kind of attacker, for each number of rounds still to wait.
So two benches join by adding, and a round passes by shifting.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import groupby

from ..state import Combatant, Condition, Fight
from ..statuses import STATUSES, lasting_statuses
from ..variants import variant_of
from .matchup import DEFENDER, MAX_ATTACKERS, MAX_ROUNDS, attackers_in

Bench = int
_BITS = MAX_ATTACKERS.bit_length()


class Positions:
    def __init__(self, start: Fight) -> None:
        self.fights: list[Fight] = []  # by position: the first fight that was found there
        self._positions: dict[Hashable, int] = {}
        self._gist = variant_of(start.rules).tactics.gist
        # Only neighbours are of a kind, since the order of unlike attackers can matter.
        runs = groupby(attackers_in(start), lambda each: replace(each, key=0, name="", number=None))
        self._kinds = [list(run) for _, run in runs]
        self._kind = {each.key: kind for kind, run in enumerate(self._kinds) for each in run}
        self.round_bits = _BITS * len(self._kinds)

    def alike(self, keys: Iterable[int]) -> list[list[int]]:
        return [list(run) for _, run in groupby(keys, self._kind.get)]

    def ready(self, keys: Iterable[int]) -> Bench:
        return sum(1 << _BITS * self._kind[key] for key in keys)

    def join(self, position: int, ready: Bench) -> int:
        """Those who have no more rounds to wait come back, fresh."""
        fight = self.fights[position]
        everyone = dict(fight.combatants)
        for kind, run in enumerate(self._kinds):
            count = (ready >> _BITS * kind) % (1 << _BITS)
            everyone |= {
                each.key: each for each in [each for each in run if each.key not in everyone][:count]
            }
        return self._find(replace(fight, combatants=dict(sorted(everyone.items()))))

    def split(self, fight: Fight, *, new_round: bool = False) -> tuple[int, Bench]:
        bench, staying = 0, dict(fight.combatants)
        for each in attackers_in(fight):
            last_round = self._out_until(fight, each, new_round)
            if last_round is not None:
                wait = min(last_round - fight.round + new_round, MAX_ROUNDS)
                bench += self.ready([each.key]) << self.round_bits * wait
                del staying[each.key]
        if bench:
            conditions = tuple(each for each in fight.conditions if each.target in staying)
            fight = replace(fight, combatants=staying, conditions=conditions)
        return self._find(fight), bench

    def _out_until(self, fight: Fight, who: Combatant, new_round: bool) -> int | None:
        """The last round that someone sits out. None for those who must stay in the fight."""
        conditions = fight.conditions_on(who)
        if (who.actions and not new_round and not conditions) or fight.hold_by(who):
            return None
        if fight.conditions_kept_by(who) or lasting_statuses(fight, who):
            return None
        if any(each.source or not STATUSES[each.status].stops_action for each in conditions):
            return None
        if self._gist(fight, who, fight[DEFENDER]):
            return None
        return max((each.last_round or 0 for each in conditions), default=fight.round - new_round)

    def _find(self, fight: Fight) -> int:
        holders = fight.holders_of(fight[DEFENDER])
        others = (each for each in attackers_in(fight) if not fight.hold_by(each))
        key = (
            self._describe(fight, fight[DEFENDER]),
            tuple(self._describe(fight, each) for each in holders),
            frozenset(Counter(self._describe(fight, each) for each in others).items()),
        )
        if key not in self._positions:
            self._positions[key] = len(self.fights)
            self.fights.append(fight)
        return self._positions[key]

    def _describe(self, fight: Fight, who: Combatant) -> Hashable:
        """With no names, keys or hit points, and with rounds counted from now."""

        def timed(conditions: Iterable[Condition]) -> Hashable:
            return frozenset((each.status, (each.last_round or 0) - fight.round) for each in conditions)

        hold = fight.hold_by(who)
        return (
            self._kind.get(who.key),
            who.actions,
            tuple(each.key for each in lasting_statuses(fight, who)),
            hold and who.actions and hold.since_round == fight.round,
            fight.conditions and (timed(fight.conditions_on(who)), timed(fight.conditions_kept_by(who))),
            who.key != DEFENDER and self._gist(fight, who, fight[DEFENDER]),
        )
