"""This is a thief's blow from behind."""

from dataclasses import dataclass, replace

from ..dice.rolls import Answer, Modifier, Roll, Rolled, added
from ..fight.classes import CLASSES
from ..fight.sheet import Sheet
from ..games import Game

BACKSTAB_BONUS = 4


def can_backstab(sheet: Sheet) -> bool:
    return CLASSES.get(sheet.character_class) == "thief"


@dataclass(frozen=True)
class _Multiplied(Roll):
    times: int = 1
    with_bonuses: bool = False

    def settle(self, answer: Answer) -> Rolled:
        plain = super().settle(answer)
        if answer.kind == "final":
            return plain
        bonuses = self.dice.plus + added(self.modifiers)
        if self.with_bonuses:
            value = plain.value * self.times
        else:
            die = plain.value - bonuses if answer.kind == "total" else sum(answer.numbers)
            value = max(die * self.times + bonuses, self.least or 0)
        if answer.kind == "total":
            return Rolled(self, answer, value)
        extra = Modifier(value - sum(answer.numbers) - bonuses, f"backstab ×{self.times}")
        return Rolled(replace(self, modifiers=(*self.modifiers, extra)), answer, value)


def from_behind(game: Game, thief: Sheet, damage: Roll) -> Roll:
    times = game.backstab_multiplier(thief.level)
    return _Multiplied(**vars(damage), times=times, with_bonuses=game.backstab_multiplies_bonuses)
