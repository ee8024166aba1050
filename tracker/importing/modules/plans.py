"""What a module would add to a campaign, as JSON: for the DM to check, and then to be made."""

from random import Random
from typing import Any

from grapple_rules import codec
from grapple_rules.english import figure
from grapple_rules.fight.sheet import Sheet
from grapple_rules.games import GAMES, Scale

from ..rosters import Creature, arrival
from .rooms import Module, Room

_LONGEST_NOTES = 10_000


def plan_of(module: Module, *, game: str, ascending: bool) -> dict[str, Any]:
    scale = Scale(GAMES[game], ascending)
    roomless = {creature.name.casefold(): creature for creature in module.roomless}
    return {
        "rooms": [_room(room, scale) for room in module.rooms],
        "roomless": [_group(creature, scale) for creature in roomless.values()],
        "warnings": list(module.warnings),
    }


def _room(room: Room, scale: Scale) -> dict[str, Any]:
    doubts = room.all_doubts
    if len(room.text) > _LONGEST_NOTES:
        doubts.append(f"Only the first {_LONGEST_NOTES:,} letters of its text fit in the notes.")
    return {
        "name": f"{room.section}: {room.name}" if room.section else room.name,
        "text": room.text[:_LONGEST_NOTES],
        "groups": [_group(creature, scale) for creature in room.creatures],
        "doubts": doubts,
    }


def _group(creature: Creature, scale: Scale) -> dict[str, Any]:
    join = arrival(creature, scale.game, "", Random()).join
    sheet = Sheet(**join.figures)
    all_alike = len(set(join.hit_points)) == 1
    points = join.hit_points[0] if all_alike else ", ".join(join.hit_points)
    left = f"{join.hit_points_left[0]} of " if join.hit_points_left else ""
    ac = figure(scale.shown(sheet.ac))
    in_brief = [f"AC {ac}", sheet.training, f"hp {left}{points}", "/".join(sheet.damage)]
    if creature.count_dice:
        in_brief.append(f"{creature.count_dice} of them")
    return {
        "name": join.name,
        "hit_points": list(join.hit_points),
        "hit_points_left": list(join.hit_points_left),
        "hit_points_of_kin": points if all_alike else "",
        "figures": codec.write_part(Sheet, join.figures),
        "guesses": " ".join(guess.how for guess in creature.guesses if guess.figure == "powers"),
        "in_brief": " · ".join(in_brief),
    }
