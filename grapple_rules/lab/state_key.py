"""What makes two fights come to the same thing, where a variant says that attackers are interchangeable."""

from collections.abc import Hashable, Mapping

from ..fight.state import Combatant, Fight
from ..games import melee_attacks
from ..variants import variant_of
from .matchup import DEFENDER, tactics_in


def can_be_described(fight: Fight) -> bool:
    """Notes may say anything about anyone, unless the variant gives their gist."""
    tactics = tactics_in(fight)
    notes_are_understood = variant_of(fight.rules).state is None or tactics.gists is not None
    return tactics.interchangeable and notes_are_understood


def gists(fight: Fight) -> Mapping[int, Hashable]:
    of_notes = tactics_in(fight).gists
    return of_notes(fight, DEFENDER) if of_notes else {}


def describe(fight: Fight) -> dict[int, Hashable]:
    """All that play has changed about each who is up, but their hit points. Rounds count from now."""
    noted = gists(fight)
    effects = _effects(fight)
    states: dict[int, Hashable] = {}
    for key, who in fight.combatants.items():
        if not who.down:
            own = (who.actions, who.attacks_made, who.sweeping, who.prone, who.pinned)
            states[key] = (own, _hold(fight, who), frozenset(effects.get(key, ())), noted.get(key))
    return states


def _hold(fight: Fight, who: Combatant) -> Hashable:
    hold = fight.hold_by(who)
    if not hold:
        return None
    too_new_to_use = bool(who.actions) and hold.since_round == fight.round
    return hold.firm, hold.grade, too_new_to_use


def _effects(fight: Fight) -> dict[int | None, list[Hashable]]:
    """By the key of whoever bears one, or keeps it up."""
    effects: dict[int | None, list[Hashable]] = {}
    for condition in fight.conditions:
        left = None if condition.last_round is None else condition.last_round - fight.round
        for key in (condition.target, condition.source):
            effects.setdefault(key, []).append((condition.status, left, condition.to_hit, condition.ac))
    return effects


def tempo(fight: Fight) -> Hashable:
    """The number of the round matters only to those who have an extra attack in some."""
    attacks = set()
    for who in fight.combatants.values():
        if who.sheet.character_class:
            attacks.add((who.sheet.level, melee_attacks(fight.rules, who, fight.round, sweeping=False)))
    return frozenset(attacks)
