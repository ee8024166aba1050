"""These views set and settle what is coming in a later round."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from grapple_rules.commands.reminders import BringIn, Dismiss

from .. import fights
from ..forms.base import FightForm
from ..forms.reminders import ReminderForm
from ..models import Encounter
from .dialogs import dialog
from .play import changes_fight
from .table import undisturbed


@dialog()
def remind(request: HttpRequest, encounter: Encounter, given: dict[str, Any]) -> FightForm:
    return ReminderForm(**given, campaign=encounter.campaign)


@changes_fight()
def bring_in(request: HttpRequest, encounter: Encounter, key: int) -> HttpResponse:
    fights.perform(encounter, BringIn(key))
    return undisturbed(request, encounter)


@changes_fight()
def dismiss(request: HttpRequest, encounter: Encounter, key: int) -> HttpResponse:
    fights.perform(encounter, Dismiss(key))
    return undisturbed(request, encounter)
