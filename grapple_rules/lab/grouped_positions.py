"""Where a variant's attackers are interchangeable, like fights are one position, and the idle leave.

An attacker who has nothing more to do this round and no tie to the defender waits on a bench, outside the
fight. Those whose action is still to come wait in a queue, which is a bench too, so that a step is played
once however many are behind it.

docs/performance.md says what this saves.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import cache
from itertools import count, groupby, islice

from ..fight.state import Combatant, Fight, keys_of
from ..fight.statuses import is_untouched, status_of
from .matchup import DEFENDER, MAX_ROUNDS, attackers_in
from .playbook import most_at_once
from .positions import Positions
from .state_key import beyond_this_round, describe, extra_attacks, gists
from .waiting_attackers import NOBODY, Bench, BenchLayout


class BenchedPositions(Positions):
    def __init__(self, start: Fight) -> None:
        super().__init__(start)
        # Only neighbours are of a kind, since the order of unlike attackers can matter.
        self._kinds = [list(run) for _, run in groupby(attackers_in(start), _nameless)]
        self._kind_of: dict[int, int] = {}
        for kind, attackers in enumerate(self._kinds):
            self._kind_of |= dict.fromkeys(keys_of(attackers), kind)
        self._as_they_came = [beyond_this_round(attackers[0]) for attackers in self._kinds]
        self.layout = BenchLayout(len(self._kinds))
        self._at_once = most_at_once(start)
        self._new_keys = count(start.next_key)
        # One position is met with many queues, and the more attackers the more.
        self._waiting = cache(self._count_waiting)
        self._join = cache(self._bring_in)

    def opening(self, attackers: int | None) -> tuple[int, Bench]:
        position, _ = self.split(self._start, new_round=True)
        first = attackers_in(self._start)[:attackers]
        return position, sum(self._on_the_bench(attacker, wait=0) for attacker in first)

    def split(self, fight: Fight, *, new_round: bool = False) -> tuple[int, Bench]:
        tied = self._tied(fight)
        bench = NOBODY
        staying = dict(fight.combatants)
        for attacker in attackers_in(fight):
            if attacker.key in tied:
                continue
            wait = _rounds_to_wait(fight, attacker, new_round)
            if wait is not None:
                bench += self._on_the_bench(attacker, wait)
                del staying[attacker.key]
        if bench:
            conditions = tuple(condition for condition in fight.conditions if condition.target in staying)
            fight = replace(fight, combatants=staying, conditions=conditions)
        return self._find(fight), bench

    def call_up(self, position: int, queue: Bench) -> tuple[int, Bench]:
        called = NOBODY
        for kind, waiting in enumerate(self._waiting(position)):
            number = self.layout.number_ready(queue, kind)
            if self._at_once is not None:
                number = min(number, max(0, self._at_once - waiting))
            called += self.layout.bench_of(number, kind)
        if not called:
            return position, queue
        return self._join(position, called), queue - called

    def _count_waiting(self, position: int) -> list[int]:
        """Counts, for each kind, those in the fight who are just as they would be in the queue."""
        fight = self.fights[position]
        tied = self._tied(fight)
        waiting = [0] * len(self._kinds)
        for attacker in attackers_in(fight):
            if attacker.actions and attacker.key not in tied and is_untouched(fight, attacker):
                waiting[self._kind_of[attacker.key]] += 1
        return waiting

    def _bring_in(self, position: int, called: Bench) -> int:
        """Each gets a new key, since the variant's notes may still speak of an old one."""
        fight = self.fights[position]
        everyone = list(fight.combatants.values())
        for kind, attackers in enumerate(self._kinds):
            for key in islice(self._new_keys, self.layout.number_ready(called, kind)):
                self._kind_of[key] = kind
                everyone.append(replace(attackers[0], key=key))
        everyone.sort(key=lambda who: self._kind_of.get(who.key, -1))
        return self._find(replace(fight, combatants={who.key: who for who in everyone}))

    def participants(self, position: int) -> None:
        """Those who take no part are on the bench."""

    def alike(self, keys: Iterable[int]) -> list[list[int]]:
        return [list(run) for _, run in groupby(keys, self._kind_of.get)]

    def _tied(self, fight: Fight) -> set[int]:
        """Returns those who must stay in the fight, since the bench would forget something about them."""
        tied = set(gists(fight))
        tied.update(hold.holder for hold in fight.holds)
        tied.update(condition.source for condition in fight.conditions if condition.source)
        for attacker in attackers_in(fight):
            if beyond_this_round(attacker) != self._as_they_came[self._kind_of[attacker.key]]:
                tied.add(attacker.key)
        return tied

    def _on_the_bench(self, attacker: Combatant, wait: int) -> Bench:
        return self.layout.bench_of(1, self._kind_of[attacker.key], wait)

    def _state_key(self, fight: Fight) -> Hashable:
        """The order of the holders matters. For the rest, it matters only how many are in each state."""
        states = {key: (self._kind_of.get(key), state) for key, state in describe(fight).items()}
        defender = states.pop(DEFENDER)
        holders = tuple(states.pop(hold.holder) for hold in fight.holds)
        return extra_attacks(fight), defender, holders, frozenset(Counter(states.values()).items())


def _nameless(who: Combatant) -> Combatant:
    return replace(who, key=0, name="", number=None)


def _rounds_to_wait(fight: Fight, who: Combatant, new_round: bool) -> int | None:
    """Returns how many rounds someone sits out, after the one that is being played or has just closed.

    It is None for those who must stay in the fight.
    """
    conditions = fight.conditions_on(who)
    if not conditions:
        still_to_act = who.actions and not new_round
        return None if still_to_act else 0
    playing = fight.round - 1 if new_round else fight.round
    wait = 0
    for condition in conditions:
        if not (condition.last_round and status_of(condition).stops_action):
            return None
        wait = max(wait, condition.last_round - playing)
    return min(wait, MAX_ROUNDS)
