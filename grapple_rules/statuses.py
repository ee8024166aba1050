"""Every state that a combatant can be in, and what each one forbids."""

from dataclasses import dataclass

from .state import Combatant, Fight


@dataclass(frozen=True)
class Status:
    key: str
    label: str
    said: str  # completes "Aramin …"
    stops_action: bool = False
    stops_attack: bool = False  # and grappling
    stops_standing: bool = False
    only_against_source: bool = False
    exposes: bool = False  # easier to hit, and without shield or Dexterity


DOWN = Status("down", "down", "is down", stops_action=True)
HELD = Status("held", "held", "is held", stops_standing=True)
ANCHORED = Status("anchored", "anchored", "cannot move")
PINNED = Status("pinned", "pinned", "is pinned", stops_attack=True, stops_standing=True, exposes=True)
PRONE = Status("prone", "prone", "is prone", exposes=True)
STUNNED = Status("stunned", "stunned", "is stunned", stops_action=True, exposes=True)
LOSES_ACTION = Status("loses_action", "no action", "has no action", stops_action=True)
CANNOT_MOVE = Status("cannot_move", "cannot move", "cannot move")
HALF_MOVE = Status("half_move", "half move", "moves at half rate")
ONLY_GRAPPLER = Status(
    "only_grappler", "grappler only", "may fight only the grappler", only_against_source=True
)
ATTACK_PENALTY = Status("attack_penalty", "hampered", "attacks at a penalty")
CANNOT_ATTACK = Status("cannot_attack", "cannot attack", "cannot attack or grapple", stops_attack=True)

STATUSES = {
    status.key: status
    for status in (
        *(DOWN, HELD, ANCHORED, PINNED, PRONE, STUNNED),
        *(LOSES_ACTION, CANNOT_MOVE, HALF_MOVE, ONLY_GRAPPLER, ATTACK_PENALTY, CANNOT_ATTACK),
    )
}


def statuses_of(fight: Fight, who: Combatant) -> list[Status]:
    if who.down:
        return [DOWN]
    return list(dict.fromkeys(lasting_statuses(fight, who) + timed_statuses(fight, who)))


def lasting_statuses(fight: Fight, who: Combatant) -> list[Status]:
    grip = [HELD if fight.is_held(who) else ANCHORED] if fight.holders_of(who) else []
    return grip + [PINNED] * who.pinned + [PRONE] * who.prone


def timed_statuses(fight: Fight, who: Combatant) -> list[Status]:
    return [STATUSES[condition.status] for condition in fight.conditions_on(who)]


def is_free(fight: Fight, who: Combatant) -> bool:
    """Up, unheld and able to strike."""
    statuses = statuses_of(fight, who)
    return HELD not in statuses and not any(each.stops_action or each.stops_attack for each in statuses)


def health_in_words(who: Combatant) -> str:
    if who.down:
        return "down"
    if who.hp >= who.max_hp:
        return "unhurt"
    return "hurt" if who.hp * 2 > who.max_hp else "badly hurt"
