"""Exact odds over many rounds come from a Markov chain, whose every step is played by the engine."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache
from math import lcm

from ..engine import Act, Command
from ..errors import Refusal
from ..fight.state import Fight
from .branching import TooLarge, branches, misses
from .grouped_positions import BenchedPositions
from .matchup import NEW_ROUND, Matchup, taken_down
from .playbook import RESIST, PlannedTurn, all_take_part, orders
from .positions import Positions
from .state_key import can_be_described
from .waiting_attackers import NOBODY, Bench

Odds = dict[tuple[int, Bench], Fraction]  # by position, and who has gone to the bench on the way
Benches = dict[Bench, int]  # chances over one denominator, since Fractions are slow
Weights = dict[int, Benches]  # by position
Participants = frozenset[int] | None

_TAKEN_DOWN = -1  # the position that nothing leaves
_SUMS_IN_A_RUN = 1000  # roughly, by the time that they take
_SUMS_IN_A_FRACTION = 10
_MOST_BENCHES = 200_000  # at once, to bound the memory used


def _with_bench(odds: Odds, more: Bench) -> Odds:
    """The bench no longer matters once the defender is taken down."""
    joined = {}
    for (position, bench), chance in odds.items():
        waiting = NOBODY if position == _TAKEN_DOWN else bench + more
        joined[position, waiting] = chance
    return joined


class Chain:
    """`limit` is in runs of the engine. `tick` is called often, and may raise to stop the work."""

    def __init__(
        self, matchup: Matchup, limit: int, tick: Callable[[], None], *, ends_at_takedown: bool = True
    ) -> None:
        start = matchup.fight(harmless=True)
        self._positions = BenchedPositions(start) if can_be_described(start) else Positions(start)
        self._orders = orders(start, RESIST)
        self._contest = matchup.tactics.contest
        self._ends_at_takedown = ends_at_takedown
        self._grabs = matchup.tactics.grabs
        self._attackers = len(matchup.attackers)
        self._most_exact = matchup.tactics.most_exact
        self.allow(limit, tick)
        # Many paths lead to one position, so each piece of a round is worked out once.
        self._all_hit = cache(self._work_out_all_hit)
        self._round = cache(self._work_out_round)
        self._rest_of_round = cache(self._work_out_rest)
        self._step = cache(self._work_out_step)
        self._close = cache(self._work_out_close)

    def allow(self, limit: int, tick: Callable[[], None]) -> None:
        """Starts the count of work afresh. What has been worked out is kept."""
        self._work_left: float = limit
        self._tick = tick

    def takedown(self, rounds: int, attackers: int | None = None) -> list[Fraction]:
        """Returns the chance by the end of each round, for the first so many attackers."""
        chances = []
        for weights, total in self._rounds(rounds, attackers):
            benches = weights.get(_TAKEN_DOWN, {})
            chances.append(Fraction(sum(benches.values()), total))
        return chances

    def endings(self, rounds: int) -> list[tuple[Fraction, Fight]]:
        """Returns where the defender may stand once so many rounds have closed."""
        weights, total = list(self._rounds(rounds, None))[-1]
        endings = []
        for position, benches in weights.items():
            endings.append((Fraction(sum(benches.values()), total), self._positions.fights[position]))
        return endings

    def _rounds(self, rounds: int, attackers: int | None) -> Iterator[tuple[Weights, int]]:
        """Yields the weights and their denominator after each round."""
        if self._most_exact and (attackers or self._attackers) > self._most_exact:
            raise TooLarge
        position, bench = self._positions.opening(attackers)
        weights = {position: {bench: 1}}
        total = 1
        for rounds_left in reversed(range(rounds)):
            weights, scale = self._advance(weights, rounds_left)
            total *= scale
            yield weights, total

    def _call_up(self, weights: Weights, rounds_left: int) -> dict[tuple[int, Bench], Benches]:
        """Returns those who go on waiting, by position and by who comes off the bench for this round."""
        layout = self._positions.layout
        waiting: dict[tuple[int, Bench], Benches] = defaultdict(lambda: defaultdict(int))
        for position, benches in weights.items():
            called = position != _TAKEN_DOWN and all_take_part(self._positions.fights[position])
            for bench, weight in benches.items():
                ready, later = layout.open_round(bench)
                if not called:
                    later += ready
                    ready = NOBODY
                waiting[position, ready][layout.back_within(later, rounds_left)] += weight
        return waiting

    def _advance(self, weights: Weights, rounds_left: int) -> tuple[Weights, int]:
        """Plays one round. Those still waiting take no part, so the same odds serve every such bench."""
        waiting = self._call_up(weights, rounds_left)
        odds = {start: self._round(*start) for start in waiting}
        denominators = {chance.denominator for ends in odds.values() for chance in ends.values()}
        scale = lcm(*denominators)

        after: Weights = defaultdict(lambda: defaultdict(int))
        for start, benches in waiting.items():
            shares: dict[tuple[int, Bench], int] = defaultdict(int)
            for (position, benched), chance in odds[start].items():
                in_time = self._positions.layout.back_within(benched, rounds_left)
                shares[position, in_time] += chance.numerator * (scale // chance.denominator)
            self._spend(len(shares) * len(benches) / _SUMS_IN_A_RUN)
            for (position, benched), share in shares.items():
                sums = after[position]
                if position == _TAKEN_DOWN:
                    sums[NOBODY] += sum(benches.values()) * share
                    continue
                for bench, weight in benches.items():
                    sums[bench + benched] += weight * share
            if sum(map(len, after.values())) > _MOST_BENCHES:
                raise TooLarge
        return after, scale

    def _work_out_round(self, position: int, ready: Bench) -> Odds:
        if position == _TAKEN_DOWN:
            return {(_TAKEN_DOWN, NOBODY): Fraction(1)}
        participants = self._positions.participants(position)
        odds: Odds = defaultdict(Fraction)
        for turns in self._orders:
            for end, chance in self._rest_of_round(position, ready, turns, participants).items():
                odds[end] += chance / len(self._orders)
        return odds

    def _work_out_rest(
        self, position: int, queue: Bench, turns: tuple[PlannedTurn, ...], participants: Participants
    ) -> Odds:
        """`queue` is those outside the fight who have yet to act."""
        if position == _TAKEN_DOWN:
            return {(_TAKEN_DOWN, NOBODY): Fraction(1)}
        if not turns:
            return _with_bench(self._close(position), queue)
        turn, later_turns = turns[0], turns[1:]
        position, queue = self._positions.call_up(position, queue)
        step = self._step(position, turn, participants)
        if not step:
            return self._rest_of_round(position, queue, later_turns, participants)
        odds: Odds = defaultdict(Fraction)
        for (middle, benched), chance in step.items():
            if turn.once:  # so the rest of the queue is done too
                rest = self._rest_of_round(middle, NOBODY, later_turns, participants)
                benched += queue
            else:
                rest = self._rest_of_round(middle, queue, turns, participants)
            rest = _with_bench(rest, benched)
            self._spend(len(rest) * _SUMS_IN_A_FRACTION / _SUMS_IN_A_RUN)
            for end, further in rest.items():
                odds[end] += chance * further
        return odds

    def _work_out_close(self, position: int) -> Odds:
        return self._play(self._positions.fights[position], NEW_ROUND)

    def _work_out_step(self, position: int, turn: PlannedTurn, participants: Participants) -> Odds:
        """Returns the odds of a turn's next action, which are empty if there is none."""
        fight = self._positions.fights[position]
        for act in turn.choices(fight, fight.combatants if participants is None else participants):
            try:
                if self._contest and act.action in self._grabs:
                    return self._grab_and_contest(fight, act, turn, participants)
                return self._play(fight, act)
            except Refusal:
                continue
        return {}

    def _grab_and_contest(
        self, fight: Fight, act: Act, turn: PlannedTurn, participants: Participants
    ) -> Odds:
        """Those who miss only spend their action, so the contest is played once for each set who hit."""
        odds: Odds = defaultdict(Fraction)
        for chance, missers in misses(fight, act, self._positions.alike(act.by)):
            self._spend(1)
            spent = {key: replace(fight[key], actions=0) for key in missers}
            after_misses = replace(fight, combatants={**fight.combatants, **spent})
            position, benched = self._positions.split(after_misses)
            for end, further in _with_bench(self._all_hit(position, turn, participants), benched).items():
                odds[end] += chance * further
        return odds

    def _work_out_all_hit(self, position: int, turn: PlannedTurn, participants: Participants) -> Odds:
        fight = self._positions.fights[position]
        act = next(turn.choices(fight, fight.combatants if participants is None else participants), None)
        return self._play(fight, act) if act else {(position, NOBODY): Fraction(1)}

    def _play(self, fight: Fight, command: Command) -> Odds:
        odds: Odds = defaultdict(Fraction)
        for chance, after in branches(fight, command, contest=self._contest):
            self._spend(1)
            if self._ends_at_takedown and taken_down(after):
                odds[_TAKEN_DOWN, NOBODY] += chance
            else:
                odds[self._positions.split(after, new_round=command is NEW_ROUND)] += chance
        return odds

    def _spend(self, runs: float) -> None:
        self._tick()
        self._work_left -= runs
        if self._work_left < 0:
            raise TooLarge
