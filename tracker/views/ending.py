"""Ending a fight, its summary and its log as a file, and the recap of an evening."""

import json
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from grapple_rules import codec
from grapple_rules.commands import ending
from grapple_rules.commands.ending import Reckoning

from ..campaigns import log_export, recap, xp_awards
from ..fights import snapshots
from ..forms.base import FightForm
from ..forms.ending import EndForm
from ..forms.experience import ReckoningForm
from ..models import Encounter
from ..pages.summary import earnings, how_they_fared
from .access import own_campaign, own_encounter
from .dialogs import dialog
from .downloads import download
from .errors import from_script

_STALE = (
    "Nothing is saved yet. This was changed in another window, where the treasure is “{}”. "
    "Press Share it out to put this page in its place."
)


@dialog("encounters/end_dialog.html")
def _end_dialog(request: HttpRequest, encounter: Encounter, given: dict[str, Any]) -> FightForm:
    return EndForm(**given, encounter=encounter)


@transaction.atomic  # the fight ends and the party takes its wounds and its XP, or none of that
def end(request: HttpRequest, pk: int) -> HttpResponse:
    response = _end_dialog(request, pk=pk)
    if request.method == "POST" and response.status_code == 200:
        return HttpResponseClientRedirect(reverse("summary", args=[pk]))
    return response


@require_http_methods(["GET", "POST"])
def summary(request: HttpRequest, pk: int) -> HttpResponse:
    """The page saves each change as it is made, and gets back only the sums."""
    encounter = own_encounter(request, pk)
    fight, everyone = ending.looked_back_on(snapshots.of(encounter))
    reckoning = xp_awards.reckoning_of(encounter)
    if request.method == "POST":
        form = ReckoningForm(request.POST, fight, everyone, reckoning)
        _save(form, encounter, request.POST.get("opened"))
        if not (form.errors or from_script(request)):
            return redirect("summary", pk)
        reckoning = xp_awards.reckoning_of(encounter)
    else:
        asked = ReckoningForm(request.GET, fight, everyone, reckoning)
        if asked.is_valid() and asked.cleaned_data["extra"]:  # an address may try a sum, which is not saved
            reckoning = replace(reckoning, extra=asked.cleaned_data["extra"])
        form = ReckoningForm(None, fight, everyone, reckoning)
    tally = ending.tally(fight, everyone, reckoning)
    context = {
        "encounter": encounter,
        "campaign": encounter.campaign,
        "base": encounter.get_absolute_url(),
        "form": form,
        "opened": _version(xp_awards.reckoning_of(encounter)),
        "is_saved": encounter.reckoning == codec.write(reckoning),
        "sides": how_they_fared(fight, everyone),
        "tally": tally,
        "for_foes": tally.total - tally.treasure - tally.extra,
        "earnings": earnings(encounter, tally),
    }
    template = "encounters/shares.html" if from_script(request) else "encounters/summary.html"
    return render(request, template, context, status=422 if form.errors else 200)


def _save(form: ReckoningForm, encounter: Encounter, opened: str | None) -> None:
    stored = xp_awards.reckoning_of(encounter)
    if not form.is_valid():
        return
    unchanged_since = opened in (None, _version(stored))
    if unchanged_since or form.reckoning() == stored:
        xp_awards.reckon(encounter, form.reckoning())
    else:
        form.add_error(None, _STALE.format(stored.treasure or "none"))


def _version(reckoning: Reckoning) -> str:
    return json.dumps(codec.write(reckoning))


@require_GET
def evening(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    offered = recap.latest_fights(campaign)
    if "chosen" in request.GET:
        chosen = [encounter for encounter in offered if str(encounter.pk) in request.GET.getlist("fight")]
    else:
        chosen = recap.the_evening(offered)
    context = {
        "campaign": campaign,
        "offered": offered,
        "chosen": chosen,
        "recap": recap.write(campaign, chosen[::-1]),
    }
    return render(request, "campaigns/recap.html", context)


@require_GET
def download_log(request: HttpRequest, pk: int, form: str) -> HttpResponse:
    encounter = own_encounter(request, pk)
    if form == "players":
        return download(log_export.players_markdown(encounter), "text/markdown", "the fight", "md")
    if form == "csv":
        return download(log_export.as_csv(encounter), "text/csv", encounter.name, "csv")
    return download(log_export.markdown(encounter), "text/markdown", encounter.name, "md")
