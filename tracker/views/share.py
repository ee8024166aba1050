"""The share dialog: the players' link, and how phones reach it."""

import segno
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from .. import live, network
from ..models import Campaign, Host
from ..models.campaign import new_watch_token
from .access import dm, own_campaign


@require_GET
def share(request: HttpRequest, pk: int) -> HttpResponse:
    return _dialog(request, own_campaign(request, pk))


@require_POST
def phones(request: HttpRequest, pk: int) -> HttpResponse:
    campaign = own_campaign(request, pk)
    if not dm(request).is_superuser:
        raise PermissionDenied
    try:
        network.door.set("phones" in request.POST)
    except OSError:
        return _dialog(
            request, campaign, "Another program has this port on the network. Start with another --port."
        )
    host = Host.get()
    host.phones_let_in = network.door.open
    if request.POST.get("address", "") in (each.ip for each in network.lan_addresses()):
        host.address = request.POST["address"]
    host.save()
    return _dialog(request, campaign)


@require_POST
def health(request: HttpRequest, pk: int) -> HttpResponse:
    return _changed(request, own_campaign(request, pk), show_health="show_health" in request.POST)


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    return _changed(request, own_campaign(request, pk), watch_token=new_watch_token())


@require_POST
def blank(request: HttpRequest, pk: int) -> HttpResponse:
    return _changed(request, own_campaign(request, pk), running=None)


def _changed(request: HttpRequest, campaign: Campaign, **fields: object) -> HttpResponse:
    Campaign.objects.filter(pk=campaign.pk).update(**fields)
    live.announce(campaign.pk)
    return _dialog(request, own_campaign(request, campaign.pk))


def _dialog(request: HttpRequest, campaign: Campaign, problem: str = "") -> HttpResponse:
    path = reverse("watch", args=[campaign.watch_token])
    addresses = network.lan_addresses() if network.door.open else []
    remembered = Host.get().address
    address = next((each for each in addresses if each.ip == remembered), addresses[0] if addresses else None)
    link = f"http://{address.ip}:{request.get_port()}{path}" if address else request.build_absolute_uri(path)
    context = {
        "campaign": campaign,
        "is_host": dm(request).is_superuser,
        "phones": network.door.open,
        "addresses": addresses,
        "address": address,
        "link": link,
        "path": path,
        "qr": segno.make(link).svg_inline(omitsize=True, light="#fff", title="QR code of the players’ link"),
        "problem": problem,
    }
    return render(request, "share.html", context)
