"""The party's initiative may be thrown on a phone.

It waits beside the fight until the DM starts the round.
"""

from dataclasses import replace
from random import Random

from grapple_rules.advice import planning
from grapple_rules.commands.rounds import entered_initiative
from grapple_rules.dice.rolls import Answer, Roll
from grapple_rules.dice.sources import box
from grapple_rules.english import listed
from grapple_rules.fight.sequences import DECLARE
from grapple_rules.fight.state import Combatant, Fight
from grapple_rules.play.initiative import INITIATIVE, Unit, label, rollers, unit_of

from .. import fights, live
from ..fights import Throw, phones, snapshots
from ..models import Encounter, InitiativeDie, Place
from . import proposal_dice, proposals, redaction
from .proposal_status import Sight

DIE = Roll(0, "Initiative", INITIATIVE)
_ROLLED = "That initiative has already been rolled."


def coming_round(fight: Fight) -> int:
    return fight.round if fight.phase == DECLARE.key else fight.round + 1


def unit_asked(fight: Fight, who: Combatant) -> Unit | None:
    """Returns whose die they may throw, once initiative is all that is left of the round.

    `fight` is redacted.
    """
    if who.down or who.gone or not planning.initiative_is_next(fight):
        return None
    unit = unit_of(fight, who)
    if unit not in rollers(fight) or unit.key in entered_initiative(fight):
        return None
    return unit


def thrown(encounter: Encounter, fight: Fight) -> dict[int, InitiativeDie]:
    """Returns them by the key of each unit."""
    return {die.unit: die for die in encounter.initiative_dice.filter(round=coming_round(fight))}


def question(encounter: Encounter, fight: Fight, unit: Unit) -> str:
    return redaction.token(encounter.pk, coming_round(fight), unit.key)


def throw(encounter: Encounter, place: Place, answering: str, typed: str) -> None:
    shown = proposal_dice.read_die(typed, DIE)
    with fights.holding_still(encounter) as fight:
        sight = Sight(encounter, fight)
        who = proposals.in_play(sight, place)
        unit = unit_asked(sight.now, who) if who else None
        if not unit or unit.key in thrown(encounter, fight):
            raise fights.Stale(_ROLLED)
        fights.expect(answering, question(encounter, fight, unit), _ROLLED)
        answer = proposal_dice.answer_for(DIE, shown, Random())
        encounter.initiative_dice.create(
            round=coming_round(fight), unit=unit.key, face=sum(answer.numbers), typed=answer.typed
        )
        live.announce(encounter.campaign_id, public=False)


def ask_again(encounter: Encounter, die: int) -> None:
    encounter.initiative_dice.filter(pk=die).delete()
    live.announce(encounter.campaign_id, public=False)


def with_the_phones_dice(encounter: Encounter, dms: Throw) -> tuple[Throw, str]:
    """The first answer counts. The words say where that has set one of the DM's aside."""
    if not phones.are_in_use(encounter):
        return dms, ""
    fight = snapshots.of(encounter)
    dice = thrown(encounter, fight)
    boxes = dict(dms.boxes)
    came_first = []
    for unit in rollers(fight):
        if die := dice.get(unit.key):
            key = box("initiative", unit.key)
            if key in boxes and boxes[key].numbers != (die.face,):
                came_first.append(f"{die.face} for {label(unit)}")
            boxes[key] = Answer("sum", (die.face,), typed=die.typed, from_phone=True)
    told = f"A phone had already rolled {listed(came_first)}, so that counts." if came_first else ""
    return replace(dms, boxes=boxes), told
