"""These views serve the add box: suggestions, reading, and adding to a fight what the preview shows."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect

from grapple_rules.commands.members import members_in
from grapple_rules.games import Scale

from ..campaigns import bestiary, party
from ..fights import snapshots
from ..fights.step import lock
from ..forms.arrivals import FightPreview, PasteForm, Preview
from ..forms.base import FightForm
from ..forms.import_previews import KeptPreview
from ..importing import rosters
from ..models import Encounter, Repeated
from ..pages.creatures import brief_of
from .access import own_campaign, own_encounter
from .dialogs import dialog, note_what_is_shown
from .once import first_time

PASTE = "arrivals/paste.html"
PREVIEW = "arrivals/preview.html"


def typed(request: HttpRequest) -> str:
    """A paste of several lines comes beside the box, which holds only one."""
    return request.POST.get("text") or request.POST.get("name", "")


def previewed(
    request: HttpRequest,
    among: rosters.Bestiary,
    preview: Callable[[rosters.Roster], Preview],
    **context: Any,
) -> HttpResponse:
    """With nothing to read, or nothing readable, it asks for a paste or a file."""
    context |= {"read_url": request.path, "url": f"{request.path}join/"}
    if "add_a_row" in request.POST:
        form = preview(rosters.Roster("names", ()))
        form.add_a_row(request.POST)
        return render(request, PREVIEW, context | {"form": form})
    if "back" in request.POST:
        return render(request, PASTE, context | {"paste": PasteForm(initial={"text": typed(request)})})
    if not typed(request).strip() and not request.FILES:
        return render(request, PASTE, context | {"paste": PasteForm()})

    paste = PasteForm({"text": typed(request)}, request.FILES)
    roster = paste.roster(among)
    if not roster:
        return render(request, PASTE, context | {"paste": paste}, status=422)
    form = preview(roster)
    form.start_with(text=paste.cleaned_data["text"])
    return render(request, PREVIEW, context | {"form": form})


def kept(request: HttpRequest, form: KeptPreview, then: str) -> HttpResponse:
    if not form.is_valid():
        return render(request, PREVIEW, {"form": form, "url": request.path}, status=422)
    # A long paste is checked before the transaction, so that no other table waits for that.
    with suppress(Repeated), first_time(request):
        lock(form.campaign.pk)
        form.save()
    return HttpResponseClientRedirect(then)


def read(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    campaign = encounter.campaign
    fight = snapshots.of(encounter)
    base = encounter.get_absolute_url()
    absent = [member for member in party.active(campaign) if member.key not in members_in(fight)]
    if member := party.called(typed(request).strip(), absent):
        return redirect(f"{base}party/?{urlencode({'only': member.name})}")

    def preview(roster: rosters.Roster) -> Preview:
        form = FightPreview(fight=fight, campaign=campaign, roster=roster)
        note_what_is_shown(form, encounter)
        return form

    return previewed(
        request,
        bestiary.of_fight(campaign, fight, corrects_slips="as_typed" not in request.POST),
        preview,
        by_hand=f"{base}join/",
    )


@dialog(PREVIEW)
def add(request: HttpRequest, encounter: Encounter, given: dict[str, Any]) -> FightForm:
    return FightPreview(**given, campaign=encounter.campaign)


@require_GET
def suggest_for_fight(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    campaign = encounter.campaign
    fight = snapshots.of(encounter)
    return _suggestions(request, bestiary.of_fight(campaign, fight), campaign.scale(fight.rules))


@require_GET
def suggest_for_campaign(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    return _suggestions(request, bestiary.of_campaign(campaign), campaign.scale())


def _suggestions(request: HttpRequest, among: rosters.Bestiary, scale: Scale) -> HttpResponse:
    found = rosters.suggest(request.GET.get("name", ""), among)
    suggestions = [(text, brief_of(creature, scale)) for text, creature in found]
    return render(request, "arrivals/suggestions.html", {"suggestions": suggestions})
