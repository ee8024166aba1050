"""These views serve the players' page.

Its templates get `public.View` and `phone.Phone`, and never a model or the request.
"""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from .. import live
from ..campaigns import party, xp_totals
from ..models import Campaign, Seat
from ..players import phone, public, seats
from ..players.own_sheet import Experience

COOKIE = "wrastle_seat"


def watched(token: str) -> Campaign | None:
    try:
        campaign = Campaign.objects.select_related("running").get(watch_token=token, owner__is_active=True)
    except Campaign.DoesNotExist:
        return None
    return None if campaign.deleted_at else campaign


def seat_of(request: HttpRequest, campaign: Campaign) -> Seat | None:
    return seats.find(campaign, request.COOKIES.get(COOKIE, ""))


def gone() -> HttpResponse:
    return HttpResponse(render_to_string("watch/dead_link.html"), status=404)


def own_part(campaign: Campaign, seat: int | None, in_hand: phone.InHand) -> str:
    every_place = seats.places_in(campaign) if seat or campaign.has_seats else []
    places = [place for place in every_place if place.seat_id == seat]
    taken = {place.role for place in every_place if place.granted and place.seat_id != seat}
    members = party.active(campaign) if any(place.granted and place.character for place in places) else []
    totals = xp_totals.of_party(campaign, members) if members else {}
    by_role = {str(member.key): member for member in members}
    experience = {str(key): Experience(total.xp, total.next_level_at) for key, total in totals.items()}
    context = {
        "phone": phone.view(campaign, places, taken, by_role, experience, in_hand),
        "freed": seat and not places,
    }
    return render_to_string("watch/phone.html", context)


def _has_own_part(request: HttpRequest, campaign: Campaign) -> bool:
    return campaign.players_may_act and "tv" not in request.GET


@login_not_required
@require_safe
@gzip_page
def watch(request: HttpRequest, token: str) -> HttpResponse:
    if not (campaign := watched(token)):
        return gone()
    context: dict[str, object] = {
        "view": public.view(campaign),
        "may_act": campaign.players_may_act,
        "tv": "tv" in request.GET,
    }
    if _has_own_part(request, campaign):
        seat = seat_of(request, campaign)
        context["own_part"] = own_part(campaign, seat.pk if seat else None, {})
    return HttpResponse(render_to_string("watch/page.html", context))


@login_not_required
@require_safe
def rules(request: HttpRequest, token: str) -> HttpResponse:
    if not (campaign := watched(token)):
        return gone()
    return HttpResponse(render_to_string("rules_card.html", {"card": public.rules_card(campaign)}))


@login_not_required
@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponseBase:
    if not (campaign := watched(token)):
        return gone()

    def fight() -> str | None:
        now = watched(token)
        if not now:
            return None
        return render_to_string(
            "watch/fight.html", {"view": public.view(now), "may_act": now.players_may_act}
        )

    if not _has_own_part(request, campaign):
        return live.stream(campaign.pk, (live.PLAYERS, token), fight)
    seat = seat_of(request, campaign)
    number = seat.pk if seat else None

    def own() -> str | None:
        now = watched(token)
        return own_part(now, number, {}) if now and now.players_may_act else None

    return live.stream(
        campaign.pk, (live.PLAYERS, token), fight, live.Feed((live.SEATS, (token, number)), own)
    )
