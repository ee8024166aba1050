"""A bout is one fight played out by the tactics, with random dice."""

from collections.abc import Iterator, Sequence
from random import Random

from ..dice.rolls import DiceSource
from ..dice.sources import RandomDice
from ..engine import run
from ..errors import Refusal
from ..fight.state import Fight
from .matchup import NEW_ROUND
from .playbook import PlannedTurn, taking_part


def step(
    fight: Fight, turn: PlannedTurn | None, participants: frozenset[int], dice: DiceSource
) -> Fight | None:
    """Plays a turn's next action, or returns None if it has no more. With no turn, it starts a new round."""
    if not turn:
        return run(fight, NEW_ROUND, dice).fight
    for command in turn.choices(fight, participants):
        try:
            return run(fight, command, dice).fight
        except Refusal:
            continue
    return None


class Bout:
    def __init__(self, start: Fight, random: Random) -> None:
        self.fight = start
        self._random = random

    @property
    def hit_points(self) -> dict[int, int]:
        return {key: who.hp for key, who in self.fight.combatants.items()}

    def round(self, orders: Sequence[Sequence[PlannedTurn]]) -> Iterator[PlannedTurn | None]:
        """Yields each turn that is about to begin, and None after each command."""
        participants = taking_part(self.fight)
        for turn in self._random.choice(orders):
            yield turn
            while self._step(turn, participants):
                yield None
                if turn.once:
                    break
        self._step(None, participants)
        yield None

    def _step(self, turn: PlannedTurn | None, participants: frozenset[int]) -> bool:
        after = step(self.fight, turn, participants, RandomDice(self._random))
        if after:
            self.fight = after
        return after is not None
