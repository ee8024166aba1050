"""This module tells the write path whose dice to wait for."""

from functools import cached_property

from grapple_rules.dice.rolls import Answer, Request, is_out_of_turn, is_save
from grapple_rules.dice.sources import NeedsRoll, Typed
from grapple_rules.fight.state import Fight

from ..models import Encounter, Place
from ..models.seat import role_of


def are_in_use(encounter: Encounter) -> bool:
    """It takes no query, so a table without phones pays nothing for them."""
    campaign = encounter.campaign
    return campaign.players_may_act and campaign.has_seats and campaign.running_id == encounter.pk


class Seated:
    """This knows who in a fight is played from a phone. It asks the database only once it has to."""

    def __init__(self, encounter: Encounter, fight: Fight) -> None:
        self._encounter = encounter
        self._fight = fight

    def is_asked(self, request: Request) -> bool:
        if not (is_out_of_turn(request) and are_in_use(self._encounter)):
            return False
        who = self._fight.combatants.get(request.who)
        role = role_of(self._encounter.pk, self._fight, who) if who else ""
        return bool(role) and role in self._roles

    @cached_property
    def _roles(self) -> set[str]:
        places = Place.objects.filter(granted=True, seat__campaign=self._encounter.campaign_id)
        return {place.role for place in places.select_related("character")}


class WholeParty:
    """With or without a phone, a player would sooner throw their own save."""

    def __init__(self, encounter: Encounter, fight: Fight) -> None:
        self._fight = fight
        self._seated = Seated(encounter, fight)

    def is_asked(self, request: Request) -> bool:
        if is_save(request):
            return self._fight.in_party(self._fight[request.who])
        return self._seated.is_asked(request)


class LeavingToPlayers:
    """Takes what was typed, but stops Wrastle rolling a save or a defence that a phone can be asked for.

    With `dm_answers`, a DM who was asked for just such a die and says "roll" has every die rolled.
    """

    def __init__(self, typed: Typed, seated: Seated | WholeParty, *, dm_answers: bool) -> None:
        self._typed = typed
        self._seated = seated
        self._at_the_dms_prompt = dm_answers
        self._dm_rolls_them = False

    def take(self, request: Request) -> Answer | None:
        answer = self._typed.take(request)
        is_for_a_phone = answer is None and self._seated.is_asked(request)
        if is_for_a_phone and self._at_the_dms_prompt:
            self._dm_rolls_them = True
        self._at_the_dms_prompt = False
        if is_for_a_phone and not self._dm_rolls_them:
            raise NeedsRoll(request)
        return answer
