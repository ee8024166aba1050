"""These views take what a player's phone sends.

A refusal comes back as plain words, and a change by the page's stream.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.http.request import split_domain_port
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_POST

from grapple_rules.errors import BadInput, Refusal

from ..fights.step import lock
from ..forms.phone import read_dice, read_picks
from ..models import Campaign, Encounter, Place, Proposal, Repeated, Seat
from ..players import accepting, initiative, out_of_turn, proposals, rate_limit, seats
from . import once
from .errors import plain
from .watch import COOKIE, own_part, seat_of, watched

# Another site can make a browser post a form, but not with a header of its choosing.
HEADER = "X-Wrastle-Phone"
_A_YEAR = 365 * 24 * 60 * 60
_MOST_IN_HAND = 20
_GONE = "This link is not in use. Ask the DM for the current one."
_ONLY_WATCHING = "The DM has not let players act."

View = Callable[..., HttpResponse]


def from_a_phone(view: Callable[[HttpRequest, Campaign, Seat | None], HttpResponse | None]) -> View:
    @login_not_required
    @csrf_exempt
    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, token: str) -> HttpResponse:
        campaign = watched(token)
        if not campaign:
            return plain(_GONE, 404)
        if HEADER not in request.headers:
            return plain("Send that from the players’ page.", 403)
        if not campaign.players_may_act:
            return plain(_ONLY_WATCHING, 403)
        seat = seat_of(request, campaign)
        if not rate_limit.allows(seat.secret if seat else token):
            return plain(f"That is too many at once. Wait {rate_limit.SECONDS} seconds, and try again.", 429)
        try:
            return view(request, campaign, seat) or HttpResponse(status=204)
        except (Refusal, BadInput) as refusal:
            return plain(str(refusal), 422)

    return wrapper


def for_own_character(play: Callable[[QueryDict, Encounter, Place], None]) -> View:
    @from_a_phone
    @wraps(play)
    def view(request: HttpRequest, campaign: Campaign, seat: Seat | None) -> HttpResponse | None:
        encounter = seats.shown_fight(campaign)
        with suppress(Repeated), once.first_time(request):
            lock(campaign.pk)  # The seat cannot now be freed before this is done.
            place = seats.own_place(campaign, seat, request.POST.get("role", ""))
            if not place:
                once.release(request)
                return plain("This phone does not play that character.", 403)
            if not encounter:
                raise Refusal("There is no fight just now.")
            play(request.POST, encounter, place)
        return None

    return view


@from_a_phone
def sit(request: HttpRequest, campaign: Campaign, seat: Seat | None) -> HttpResponse:
    address, _port = split_domain_port(request.get_host())
    seat = seats.claim(campaign, seat, set(request.POST.getlist("role")), address)
    response = HttpResponse(status=204)
    path = reverse("watch", args=[campaign.watch_token])
    if seat:
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            COOKIE, seat.secret, _A_YEAR, path=path, secure=secure, httponly=True, samesite="Lax"
        )
    else:
        response.delete_cookie(COOKIE, path, samesite="Lax")
    return response


@login_not_required
@require_GET
@gzip_page
def own(request: HttpRequest, token: str) -> HttpResponse:
    """Returns the seat's part of the page, with whatever the player has picked and not yet sent."""
    campaign = watched(token)
    if not campaign:
        return plain(_GONE, 404)
    if not campaign.players_may_act:
        return plain(_ONLY_WATCHING, 403)
    forms = [QueryDict(form) for form in request.GET.getlist("form")[:_MOST_IN_HAND]]
    in_hand = {form.get("moment", ""): read_picks(form) for form in forms}
    seat = seat_of(request, campaign)
    return HttpResponse(own_part(campaign, seat.pk if seat else None, in_hand))


@for_own_character
def act(data: QueryDict, encounter: Encounter, place: Place) -> None:
    proposals.send_action(encounter, place, data.get("moment", ""), read_picks(data), read_dice(data))
    if place.seat.automatic:
        accepting.accept_automatic(encounter)


@for_own_character
def say(data: QueryDict, encounter: Encounter, place: Place) -> None:
    proposals.send_words(encounter, place, data.get("words", ""))


@for_own_character
def withdraw(data: QueryDict, encounter: Encounter, place: Place) -> None:
    kind = Proposal.Kind.WORDS if data.get("kind") == Proposal.Kind.WORDS else Proposal.Kind.ACTION
    proposals.withdraw(encounter, place, kind)


@for_own_character
def roll_out_of_turn(data: QueryDict, encounter: Encounter, place: Place) -> None:
    out_of_turn.throw(encounter, place, data.get("question", ""), data.get("die", ""))
    accepting.accept_automatic(encounter)


@for_own_character
def roll_initiative(data: QueryDict, encounter: Encounter, place: Place) -> None:
    initiative.throw(encounter, place, data.get("question", ""), data.get("die", ""))
