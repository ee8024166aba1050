"""This module reads who is to come in a later round, from a line such as "4 zombies"."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from grapple_rules.commands.reminders import as_reinforcements
from grapple_rules.english import creatures, listed, plural
from grapple_rules.errors import BadInput
from grapple_rules.fight.reminders import Reinforcement
from grapple_rules.fight.state import Fight
from grapple_rules.games import game_of

from ..importing import rosters
from ..models import Campaign
from . import bestiary


def read(campaign: Campaign, fight: Fight, text: str) -> tuple[rosters.Creature, ...]:
    """There is no preview to correct a guess in, so none is made."""
    roster = rosters.read_text(text, bestiary.of_fight(campaign, fight, corrects_slips=False))
    if roster.unknown or not roster.creatures:
        raise BadInput(" ".join(roster.warnings) or "Give a number and a name, as in 4 zombies.")
    return tuple(roster.creatures)


def mustered(fight: Fight, coming: Sequence[rosters.Creature], side: str) -> tuple[Reinforcement, ...]:
    """With no `side` they join their kin, or else the foes. A number given as dice is rolled here."""
    game = game_of(fight.rules)
    foes = min(fight.sides.values(), key=lambda other: other.party)
    sided = [replace(creature, side=side or creature.side) for creature in coming]
    return as_reinforcements(rosters.arrival(creature, game, foes.name, Random()).join for creature in sided)


def in_words(coming: Sequence[rosters.Creature], groups: Sequence[Reinforcement]) -> str:
    """Dice stay dice, since they are rolled afresh when the line is entered."""
    by_side: dict[str, list[str]] = {}
    for creature, group in zip(coming, groups, strict=True):
        count = len(group.hit_points)
        words = group.name if count == 1 else creatures(count, group.name)
        if creature.count_dice:
            words = f"{creature.count_dice} {plural(group.name).lower()}"
        by_side.setdefault(group.side, []).append(words)
    return "; ".join(f"{listed(words)}, joining {side}" for side, words in by_side.items())
