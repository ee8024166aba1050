"""Those whom the DM removed from a fight's roster. They still have wounds to take home, or XP to give."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from grapple_rules.codec import Record
from grapple_rules.commands.ending import lot_of
from grapple_rules.fight.state import Combatant, Condition, Fight

from ..fights import diffs, history, records, storage
from ..fights.diffs import Change
from ..models import Encounter

Steps = Sequence[Sequence[Change]]


@dataclass(frozen=True)
class LookBack:
    """A fight with the conditions that the removed left under: a captive led away is still bound.

    It is only to be read. The rules cannot play a fight whose conditions have no bearers.
    """

    fight: Fight
    everyone: list[Combatant]  # someone who left and came back is here only once
    fought: Collection[int] = ()
    only_prepared: Collection[int] = ()  # removed before anything had happened

    def took_part(self, who: Combatant) -> bool:
        """Not so for someone who was taken off the roster only because they were never there."""
        if who.key in self.fight.combatants or who.key in self.fought:
            return True
        return who.key not in self.only_prepared and lot_of(self.fight, who) != "standing"


def look_back(encounter: Encounter, fight: Fight) -> LookBack:
    everyone = list(fight.combatants.values())
    removed = storage.departed(encounter, fight)
    if not removed:
        return LookBack(fight, sorted(everyone, key=lambda who: who.key))
    steps = _steps(encounter)
    left_with = _left_with(steps)
    conditions = [condition for condition in fight.conditions if condition.target in fight.combatants]
    for gone in reversed(removed):
        came_back = gone.member is not None and any(who.member == gone.member for who in everyone)
        if gone.key in left_with and not came_back:
            everyone.append(gone)
            conditions += left_with[gone.key]
    everyone.sort(key=lambda who: who.key)
    fight = replace(fight, conditions=tuple(conditions))
    return LookBack(fight, everyone, set(_who_fought(steps)), set(_only_prepared(steps)))


def stayed_home(encounter: Encounter, fight: Fight) -> Mapping[int, Combatant]:
    """By member's key: those who left by retiring, which is no step in the encounter's log."""
    by_the_dm = _left_with(_steps(encounter))
    gone = storage.departed(encounter, fight)
    return {who.member: who for who in gone if who.member is not None and who.key not in by_the_dm}


def _steps(encounter: Encounter) -> Steps:
    """Oldest first."""
    stored = history.done(encounter).reverse().values_list("changes", flat=True)
    return [diffs.forwards(changes) for changes in stored]


def _left_with(steps: Steps) -> dict[int, list[Condition]]:
    """The conditions of each who was removed."""
    left_with = {}
    for changes in steps:
        gone = [change for change in changes if change.after is None]
        ended = [records.read("condition", change.before) for change in gone if change.kind == "condition"]
        for change in gone:
            if change.kind == "combatant":
                left_with[change.key] = [condition for condition in ended if condition.target == change.key]
    return left_with


def _who_fought(steps: Steps) -> Iterator[int]:
    """They acted or were hurt, once the fight had begun."""
    begun = False
    for change in chain.from_iterable(steps):
        if _begins(change):
            begun = True
        elif begun and _shows_fighting(change):
            yield change.key


def _only_prepared(steps: Steps) -> Iterator[int]:
    """Removed before the fight began or anyone acted. A condition then is part of setting the scene.

    Falling, fleeing and surrendering are not, even with no initiative rolled.
    """
    beaten = set()
    for change in chain.from_iterable(steps):
        if _begins(change) or _spends_an_action(change):
            return
        if _beats(change):
            beaten.add(change.key)
        elif _removes(change) and change.key not in beaten:
            yield change.key


def _begins(change: Change) -> bool:
    kind, _, before, after = change
    if kind != records.ENCOUNTER or not (before and after):
        return False
    return bool(after.get("round") or after.get("phase"))


def _removes(change: Change) -> bool:
    return change.kind == "combatant" and change.after is None


def _edits(change: Change) -> tuple[Record, Record]:
    """The fields of a combatant that changed, before and after. Empty for an arrival, or anything else."""
    if change.kind == "combatant" and change.before and change.after:
        return change.before, change.after
    return {}, {}


def _beats(change: Change) -> bool:
    _, after = _edits(change)
    has_fallen = "hp" in after and after["hp"] <= 0
    return has_fallen or bool(after.get("fate"))


def _spends_an_action(change: Change) -> bool:
    before, after = _edits(change)
    return _lost("actions", before, after)


def _lost(name: str, before: Record, after: Record) -> bool:
    return name in after and after[name] < before[name]


def _shows_fighting(change: Change) -> bool:
    before, after = _edits(change)
    return _lost("hp", before, after) or _spends_an_action(change) or "attacks_made" in after
