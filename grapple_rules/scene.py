"""A fight while one command plays out. Every change that the rules make goes through here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from .events import Event, Line
from .games import is_dead
from .rolls import Answer, Check, Checked, DiceSource, Roll, Rolled
from .state import Combatant, Condition, Fight, Hold, Side
from .statuses import Status


@dataclass(frozen=True)
class Blow:
    by: int
    target: int
    damage: int


class Scene:
    def __init__(self, fight: Fight, dice: DiceSource) -> None:
        self.before = fight
        self.fight = fight
        self.events: list[Event | Line] = []
        self.checks: list[Checked] = []
        self.blows: list[Blow] = []
        self._dice = dice

    def now(self, who: Combatant) -> Combatant:
        """The same combatant, after whatever has just happened to them."""
        return self.fight[who.key]

    def check(self, check: Check) -> Checked:
        self.checks.append(check.settle(self._dice.answer(check)))
        return self.checks[-1]

    def roll(self, roll: Roll) -> Rolled:
        return roll.settle(self._dice.answer(roll) if roll.dice.sides else Answer("faces", ()))

    def tell(
        self, template: str, by: Sequence[Combatant] = (), target: Combatant | None = None, **details: Any
    ) -> None:
        self.events.append(Event(template, by, target, **details))

    def change(self, **changes: Any) -> None:
        self.fight = replace(self.fight, **changes)

    def update(self, group: Iterable[Combatant], **changes: Any) -> None:
        changed = {each.key: replace(self.now(each), **changes) for each in group}
        if changed:
            self.change(combatants={**self.fight.combatants, **changed})

    def update_sides(self, sides: Iterable[Side], **changes: Any) -> None:
        changed = {side.key: replace(self.fight.sides[side.key], **changes) for side in sides}
        self.change(sides={**self.fight.sides, **changed})

    def hurt(self, target: Combatant, damage: int, by: Combatant | None = None) -> None:
        if by:
            self.blows.append(Blow(by.key, target.key, damage))
        self.set_hp(target, self.now(target).hp - damage)

    def set_hp(self, who: Combatant, hp: int) -> None:
        was = self.now(who)
        self.update([who], hp=hp)
        who = self.now(who)
        if is_dead(self.fight.rules, who) and not is_dead(self.fight.rules, was):
            self.tell("{target} is slain.", target=who)
        elif who.down != was.down:
            self.tell("{target} falls." if who.down else "{target} is back in the fight.", target=who)
        if who.down:
            self.disentangle(who)

    def disentangle(self, who: Combatant) -> None:
        """End every hold and timed effect by and on someone."""
        self.end_holds(lambda hold: hold.target == who.key, quietly=True)
        self.end_holds(lambda hold: hold.holder == who.key)
        self.end_conditions(lambda condition: condition.target == who.key, quietly=True)
        self.end_conditions(lambda condition: condition.source == who.key)

    def take_hold(self, holders: Sequence[Combatant], target: Combatant, *, firm: bool = True) -> None:
        if self.now(target).down:
            return
        keys = [each.key for each in holders if not self.now(each).down]
        self.end_holds(lambda hold: hold.holder in keys and hold.target != target.key)
        newcomers = [key for key in keys if not self.fight.hold_by(self.fight[key])]
        first = max((hold.order for hold in self.fight.holds), default=0) + 1
        taken = (Hold(key, target.key, self.fight.round, n, firm) for n, key in enumerate(newcomers, first))
        self.change(holds=(*self.fight.holds, *taken))
        if firm and keys:
            self.break_grips([target])

    def pin(self, holders: Sequence[Combatant], target: Combatant) -> None:
        """A pin lasts only as long as a hold does, so it comes with one."""
        self.take_hold(holders, target)
        self.update([target], pinned=self.fight.is_held(target))

    def break_grips(self, held: Sequence[Combatant]) -> None:
        """Whoever becomes held loses their own hold."""
        for who in held:
            if victim := self.fight.victim_of(who):
                self.tell("{by} loses hold of {target}.", [who], victim)
        keys = {who.key for who in held}
        self.end_holds(lambda hold: hold.holder in keys)

    def end_holds(self, which: Callable[[Hold], bool], *, quietly: bool = False) -> None:
        targets = dict.fromkeys(hold.target for hold in self.fight.holds if which(hold))
        if not targets:
            return
        self.change(holds=tuple(hold for hold in self.fight.holds if not which(hold)))
        freed = [self.fight[key] for key in targets if not self.fight.holders_of(self.fight[key])]
        self.update((who for who in freed if who.pinned), pinned=False)
        if not quietly:
            for who in freed:
                self.tell("{target} is free.", target=who)

    def last_round_of(self, target: Combatant, rounds: int) -> int:
        """An effect covers its target's next so many turns."""
        return self.fight.round + rounds - (1 if self.now(target).actions else 0)

    def inflict(
        self,
        target: Combatant,
        status: Status,
        last_round: int,
        source: Combatant | None = None,
        to_hit: int = 0,
    ) -> None:
        if self.now(target).down or (source and self.now(source).down):
            return
        key = max((each.key for each in self.fight.conditions), default=0) + 1
        condition = Condition(key, status.key, target.key, last_round, source.key if source else None, to_hit)
        self.change(conditions=(*self.fight.conditions, condition))

    def end_conditions(self, which: Callable[[Condition], bool], *, quietly: bool = False) -> None:
        targets = dict.fromkeys(each.target for each in self.fight.conditions if which(each))
        if not targets:
            return
        self.change(conditions=tuple(each for each in self.fight.conditions if not which(each)))
        recovered = [self.fight[key] for key in targets if not self.fight.conditions_on(self.fight[key])]
        if recovered and not quietly:
            self.tell("{by} {by:recovers|recover}.", recovered)
