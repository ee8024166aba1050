"""Initiative and turn order: a d6 a side, high first, and a tie is simultaneous."""

from collections.abc import Iterable, Mapping, Sequence

from .dice import read_dice
from .english import listed, singular
from .events import Line
from .rolls import Answer, Roll
from .scene import Scene
from .state import Combatant, Fight, Side
from .statuses import is_free

INITIATIVE = read_dice("1d6")


def sides_in_play(fight: Fight) -> list[Side]:
    manned = {each.side for each in fight.combatants.values()}
    return [side for side in fight.sides.values() if side.key in manned]


def seen_sides(fight: Fight) -> list[Side]:
    """The sides that the players know of."""
    seen = {each.side for each in fight.combatants.values() if not each.hidden}
    return [side for side in fight.sides.values() if side.key in seen]


def in_order(sides: Iterable[Side]) -> list[Side]:
    """A side that arrived mid-round has no initiative yet, and goes last."""
    return sorted(sides, key=lambda side: -(side.initiative or 0))


def first_of(sides: Iterable[Side]) -> list[Side]:
    ordered = in_order(sides)
    return [side for side in ordered if side.initiative == ordered[0].initiative]


def acting_sides(fight: Fight) -> list[Side]:
    return [side for side in fight.sides.values() if side.turn == "acting"]


def next_sides(fight: Fight, *, seen_only: bool = False) -> list[Side]:
    """Who acts after this turn. Nobody, when a new round is due."""
    if fight.round == 0:
        return []
    able = {
        each.side
        for each in fight.combatants.values()
        if (not each.down or has_parting_blow(fight, each)) and not (seen_only and each.hidden)
    }
    return first_of(side for side in fight.sides.values() if side.turn == "waiting" and side.key in able)


def seemingly_acting(fight: Fight) -> list[Side]:
    """Whose turn the players think it is. A hidden side's turn passes as part of its neighbour's."""
    seen = seen_sides(fight)
    if acting := [side for side in seen if side.turn == "acting"]:
        return acting
    done = in_order(side for side in seen if side.turn == "done")
    return [side for side in done if side.initiative == done[-1].initiative] or next_sides(
        fight, seen_only=True
    )


def has_parting_blow(fight: Fight, who: Combatant) -> bool:
    """With tied initiative, someone felled or grabbed before acting still gets their attack."""
    if not (who.began_free and who.actions and (who.down or fight.is_held(who))):
        return False
    own = fight.sides[who.side]
    return any(side.initiative == own.initiative and side != own for side in sides_in_play(fight))


def deny_parting_blows(scene: Scene, strikers: Sequence[Side]) -> None:
    """Only what happens in the same instant leaves time for a last blow."""
    instants = {side.initiative for side in strikers}
    before, fight = scene.before, scene.fight
    overtaken = [
        each
        for each in fight.combatants.values()
        if each.began_free
        and fight.sides[each.side].initiative not in instants
        and (each.down or fight.is_held(each))
        and not (before[each.key].down or before.is_held(each))
    ]
    scene.update(overtaken, began_free=False)


def pass_turn(scene: Scene, to: Sequence[Side]) -> None:
    scene.update_sides(acting_sides(scene.fight), turn="done")
    scene.update_sides(to, turn="acting")


def follow_actor(scene: Scene, actor: Combatant) -> None:
    """Acting out of turn moves the turn on, unless the players would learn of a hidden creature by it."""
    fight = scene.fight
    own = fight.sides[actor.side]
    if fight.round and own.turn == "waiting" and not actor.hidden:
        waiting = [side for side in sides_in_play(fight) if side.turn == "waiting"]
        pass_turn(scene, [side for side in waiting if side.initiative == own.initiative])


def open_round(scene: Scene, typed: Mapping[int, int]) -> None:
    fight = scene.fight
    # Initiative entered before the fight stands for the first round.
    entered = {key: side.initiative for key, side in fight.sides.items() if fight.round == 0} | dict(typed)
    scene.update_sides(fight.sides.values(), initiative=None, turn="waiting")
    for side in sides_in_play(fight):
        roll = Roll(side.key, f"Initiative for {side.name}", INITIATIVE)
        face = entered.get(side.key)
        rolled = scene.roll(roll) if face is None else roll.settle(Answer("faces", (face,)))
        scene.update_sides([side], initiative=rolled.value)

    scene.change(round=fight.round + 1)
    everyone = fight.combatants.values()
    scene.update((each for each in everyone if each.actions != 1), actions=1)
    for free in (True, False):
        changed = (each for each in everyone if each.began_free != free and is_free(fight, each) == free)
        scene.update(changed, began_free=free)
    pass_turn(scene, next_sides(scene.fight))

    seen = seen_sides(scene.fight)
    order = _initiative_told(sides_in_play(scene.fight)) + _initiative_told(seen)
    scene.events.append(Line(*order, reveals=tuple(side.key for side in seen), opens_round=True))


def sides_do(sides: Sequence[Side], one: str, many: str) -> str:
    """The sides' names with a verb that agrees: "Party goes", "Goblins go"."""
    several = len(sides) > 1 or singular(sides[0].name) != sides[0].name
    return f"{listed(side.name for side in sides)} {many if several else one}"


def _initiative_told(sides: Sequence[Side]) -> tuple[str, str]:
    if not sides:
        return "", ""
    first = first_of(sides)
    text = sides_do(first, "goes", "go") + (" at the same time." if first[1:] else " first.")
    return text, ", ".join(f"{side.name} {side.initiative}" for side in in_order(sides))
