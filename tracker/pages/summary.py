"""A fight's summary: what became of everyone, and what it earned."""

from collections.abc import Sequence
from dataclasses import dataclass

from grapple_rules.commands import ending
from grapple_rules.fight.state import Combatant, Fight, Side

from ..campaigns import xp_awards, xp_totals
from ..models import Encounter

LOTS: dict[ending.Lot, str] = {
    "slain": "Slain",
    "down": "Down, but alive",
    "captured": "Captured",
    "helpless": "Helpless",
    "fled": "Fled",
    "standing": "Still standing",
}


@dataclass(frozen=True)
class Fared:
    side: Side
    lots: dict[str, list[Combatant]]  # by label, and only those that someone met


@dataclass(frozen=True)
class Earned:
    share: ending.XpShare
    total: xp_totals.Total | None  # None for a guest


def how_they_fared(fight: Fight, everyone: Sequence[Combatant]) -> list[Fared]:
    sides = []
    for side in fight.sides.values():
        lots = {}
        for lot, label in LOTS.items():
            group = [who for who in everyone if who.side == side.key and ending.lot_of(fight, who) == lot]
            if group:
                lots[label] = group
        if lots:
            sides.append(Fared(side, lots))
    return sides


def earnings(encounter: Encounter, fight: Fight, tally: ending.XpTally) -> list[Earned]:
    characters = xp_awards.characters_in(encounter, fight)
    totals = xp_totals.of_party(encounter.campaign, list(characters.values()))
    earned = []
    for share in tally.shares:
        character = characters.get(share.who.key)
        earned.append(Earned(share, totals[character.key] if character else None))
    return earned
