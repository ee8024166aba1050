"""The party: adding, editing, resting, undoing, and joining a fight."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from grapple_rules.errors import BadInput, Refusal

from ..campaigns import bestiary, party, party_log, xp_totals
from ..forms.base import FightForm
from ..forms.character import CharacterForm
from ..forms.experience import AwardForm
from ..forms.import_previews import PartyPreview
from ..forms.members import HitPointsForm, JoinPartyForm, RestForm
from ..models import Campaign, Encounter
from ..pages.members import party_context
from .access import own_campaign
from .arrivals import kept, previewed
from .dialogs import dialog
from .once import once


def changes_party(view: Callable[..., None]) -> Callable[..., HttpResponse]:
    """Checks that the page showed the party as it is, and answers with the fresh list.

    If the change is refused, the list says why and keeps what was typed.
    """

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, pk: int, **path: Any) -> HttpResponse:
        campaign = own_campaign(request, pk)
        # An empty box means a full rest, so it must never empty itself.
        context: dict[str, Any] = {"healing": request.POST.get("healing", "")}
        status = 200
        try:
            with transaction.atomic():
                party_log.check_version(campaign, request.POST.get("version"))
                view(request, campaign, **path)
        except (Refusal, BadInput) as problem:
            context |= {"problem": str(problem), "typed": request.POST, "typed_for": path.get("key")}
            status = 409 if isinstance(problem, party_log.Stale) else 422
        return render(request, "party/members.html", party_context(campaign) | context, status=status)

    return wrapper


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for errors in form.errors.values():
        raise BadInput(errors[0])
    return form.cleaned_data


@changes_party
def rest(request: HttpRequest, campaign: Campaign) -> None:
    party.rest(campaign, _cleaned(RestForm(request.POST))["healing"] or None)


@changes_party
def hit_points(request: HttpRequest, campaign: Campaign, key: int) -> None:
    character = get_object_or_404(campaign.party, key=key)
    sign, amount = _cleaned(HitPointsForm(request.POST, character))["hp"]
    party.change_hit_points(campaign, key, sign, amount)


@changes_party
def relieve(request: HttpRequest, campaign: Campaign, key: int) -> None:
    get_object_or_404(campaign.party, key=key)
    party.relieve(campaign, key, request.POST.get("burden", ""))


@changes_party
def award(request: HttpRequest, campaign: Campaign) -> None:
    form = AwardForm(request.POST, party.active(campaign))
    reason = _cleaned(form)["reason"]
    with party_log.step(campaign, reason):
        for key, xp in form.amounts().items():
            xp_totals.award(campaign, key, xp, reason)


@changes_party
def undo(request: HttpRequest, campaign: Campaign) -> None:
    party_log.undo(campaign)


@changes_party
def redo(request: HttpRequest, campaign: Campaign) -> None:
    party_log.redo(campaign)


def read(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    among = bestiary.of_campaign(campaign, corrects_slips=False)
    return previewed(request, among, lambda roster: PartyPreview(campaign=campaign, roster=roster))


@require_POST
@once
def add(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    with party_log.step(campaign):  # one undo takes back the whole paste
        return kept(request, PartyPreview(request.POST, campaign=campaign), campaign.get_absolute_url())


def edit(request: HttpRequest, pk: int, key: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    character = get_object_or_404(campaign.party, key=key)
    form = CharacterForm(request.POST.dict() if request.method == "POST" else None, character)
    if form.is_valid():
        form.save()
        return redirect(campaign)
    shares = campaign.shares.filter(member=key).order_by("encounter__ended_at")
    context = {
        "form": form,
        "campaign": campaign,
        "character": character,
        "starting_xp": xp_totals.starting_xp(character.sheet),
        "shares": shares.values("xp", "encounter__name"),
    }
    return render(request, "party/edit.html", context)


@require_POST
def retire(request: HttpRequest, pk: int, key: int, retired: bool) -> HttpResponse:
    campaign = own_campaign(request, pk)
    party.retire(campaign, key, retired)
    return redirect(campaign)


@dialog("party/join_dialog.html")
def join(request: HttpRequest, encounter: Encounter, given: dict[str, Any]) -> FightForm:
    return JoinPartyForm(**given, encounter=encounter, only=request.GET.get("only", ""))
