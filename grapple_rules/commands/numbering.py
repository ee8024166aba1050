"""This module numbers like creatures.

The hidden keep the highest, since a gap would tell the players of them.
"""

from collections.abc import Sequence

from ..codec import no_longer_than
from ..fight.sheet import MAX_STORED_NAME
from ..fight.state import Combatant, Fight, split_label
from ..play.scene import Scene


def take_numbers(scene: Scene, label: str, count: int) -> tuple[str, list[int | None]]:
    """Numbers that were seen never repeat. The first of a name, arriving alone, has none."""
    name, asked = split_label(label)
    no_longer_than(MAX_STORED_NAME)(name)  # capitals and singulars can make a typed name longer
    used = scene.fight.numbers_used.get(name.casefold(), 0)
    first = max(used + 1, asked or 0)
    scene.change(numbers_used={**scene.fight.numbers_used, name.casefold(): first + count - 1})
    if count == 1 and not used and not asked:
        return name, [None]
    return name, list(range(first, first + count))


def numbers_of_the_unmet(scene: Scene, name: str, fresh: list[int | None]) -> list[int | None]:
    """Newcomers in view take the lowest numbers from their hidden kin."""
    unmet = [who for who in _kin(scene.fight, name) if is_unmet(scene.fight, who)]
    if not unmet:
        return fresh
    numbers = [who.number or 1 for who in unmet] + fresh
    taken, left = numbers[: len(fresh)], numbers[len(fresh) :]
    for who, number in zip(unmet, left, strict=True):
        _renumber(scene, who, number)
    return [None] if taken == [1] else taken


def close_ranks(scene: Scene, changed: Sequence[Combatant]) -> None:
    """Renumbers them after some are hidden or revealed. Whoever the players have met keeps their number."""
    for name in dict.fromkeys(who.name.casefold() for who in changed):
        fight = scene.fight
        free = [who for who in _kin(fight, name) if _may_change_number(scene.before, who)]
        in_view = sum(not who.hidden for who in free)
        too_low = [who for who in free[:in_view] if who.hidden]
        too_high = [who for who in free[in_view:] if not who.hidden]
        numbers: dict[int, int | None] = {}
        for hidden, seen in zip(too_low, too_high, strict=True):
            numbers |= {seen.key: hidden.number, hidden.key: seen.number}
        for who in free:
            if not who.hidden and numbers.get(who.key, who.number) in (None, 1):
                numbers[who.key] = _first_number(fight, who)
        for key, number in numbers.items():
            if number != fight[key].number:
                _renumber(scene, fight[key], number)


def _first_number(fight: Fight, first: Combatant) -> int | None:
    """One who is seen alone has none, since an Orc 1 would promise an Orc 2."""
    others = [who for who in _kin(fight, first.name) if who.key != first.key]
    return None if all(is_unmet(fight, who) for who in others) else 1


def hand_back_number(scene: Scene, gone: Combatant) -> None:
    """Someone has left whom the players never met, so the last of their hidden kin takes their place."""
    fight = scene.fight
    freed = gone.number or 1
    later = [who for who in _kin(fight, gone.name) if is_unmet(fight, who) and (who.number or 1) > freed]
    if later:
        freed = later[-1].number or 1
        _renumber(scene, later[-1], gone.number)
    if fight.numbers_used.get(gone.name.casefold()) == freed:
        scene.change(numbers_used={**fight.numbers_used, gone.name.casefold(): freed - 1})


def is_unmet(fight: Fight, who: Combatant) -> bool:
    return not who.met and not fight.is_known(who)


def _may_change_number(before: Fight, who: Combatant) -> bool:
    """Until the fight begins, no foe has been met."""
    return is_unmet(before, before[who.key]) or not (before.begun or before.in_party(who))


def _kin(fight: Fight, name: str) -> list[Combatant]:
    """Returns the lowest number first."""
    kin = [who for who in fight.combatants.values() if who.name.casefold() == name.casefold()]
    return sorted(kin, key=lambda who: who.number or 1)


def _renumber(scene: Scene, who: Combatant, number: int | None) -> None:
    scene.update([who], number=number)
    template = "{target}, still hidden, is now {label}." if who.hidden else "{target} is now {label}."
    scene.tell(template, target=who, facts={"label": scene.now(who).label}, public="", minor=True)
