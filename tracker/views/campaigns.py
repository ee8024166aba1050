"""The list of campaigns, a campaign's own page and settings, and its file."""

import tempfile

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET, require_POST

from grapple_rules.errors import BadInput, Refusal

from .. import fights, live
from ..campaigns import campaign_file
from ..forms.campaigns import CampaignFileForm, CampaignForm
from ..forms.module_import import ModuleForm, WanderingForm
from ..models import Campaign
from ..pages import rooms
from ..pages.members import party_context
from ..pages.table import rules_in_brief
from .access import dm, own_campaign
from .downloads import big_download
from .errors import plain
from .once import once


def campaigns(request: HttpRequest) -> HttpResponse:
    owned = (
        dm(request).campaigns.filter(arriving=False).select_related("running", "house_rules").order_by("name")
    )
    kept = []
    deleted = []
    for campaign in owned:
        if campaign.deleted_at:
            deleted.append(campaign)
        else:
            kept.append((campaign, rules_in_brief(campaign.ruleset)))
    return render(request, "campaigns/list.html", {"campaigns": kept, "deleted": deleted})


def campaign(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    everything = rooms.listed(campaign)
    current = []
    archived = []
    deleted = []
    for row in everything:
        encounter = row.encounter
        is_in_play = encounter.round and not encounter.ended
        if encounter.deleted_at:
            deleted.append(encounter)
        elif encounter.archived:
            archived.append(row)
        elif is_in_play or not rooms.is_keyed(encounter.name):
            current.append(row)
    context = party_context(campaign) | {
        "rules": rules_in_brief(campaign.ruleset),
        "encounters": sorted(current, key=lambda row: row.encounter.ended),
        "rooms": rooms.rooms_among(everything),
        "archived": archived,
        "deleted": deleted,
        "wandering": WanderingForm(campaign=campaign),
        "upload": ModuleForm(),
    }
    return render(request, "campaigns/detail.html", context)


@once
def edit(request: HttpRequest, pk: int | None = None) -> HttpResponse:
    campaign = Campaign(owner=dm(request)) if pk is None else own_campaign(request, pk)
    form = CampaignForm(request.POST if request.method == "POST" else None, instance=campaign)
    if not form.is_valid():
        return render(request, "campaigns/edit.html", {"form": form, "campaign": campaign})
    with fights.changing_rules(campaign):
        form.save()
    return redirect(campaign)


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk, even_deleted=True)
    campaign.deleted_at = campaign.deleted_at or timezone.now()
    campaign.save(update_fields=["deleted_at"])
    live.announce(campaign.pk)
    return redirect("campaigns")


@require_POST
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk, even_deleted=True)
    campaign.deleted_at = None
    campaign.save(update_fields=["deleted_at"])
    return redirect(campaign)


@require_GET
def export_file(request: HttpRequest, pk: int) -> FileResponse | HttpResponse:
    campaign = own_campaign(request, pk)
    # Whole before any is sent, so that a failure is an error and not half a file.
    file = tempfile.TemporaryFile()  # noqa: SIM115
    try:
        campaign_file.write_campaign(campaign, file)
    except Refusal as too_big:
        file.close()
        return plain(too_big.reason, 422)
    return big_download(file, "application/json; charset=utf-8", campaign.name, "json")


@once
def import_file(request: HttpRequest) -> HttpResponse:
    form = CampaignFileForm(request.POST, request.FILES) if request.method == "POST" else CampaignFileForm()
    if form.is_valid():
        try:
            return redirect(campaign_file.add_campaign(dm(request), form.cleaned_data["file"]))
        except BadInput as error:
            form.add_error("file", f"Nothing was imported. {error}")
    return render(request, "campaigns/import.html", {"form": form})
