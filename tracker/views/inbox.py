"""The DM's answers to phones. None takes the page's revision: each names the very thing that it answers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods, require_POST

from grapple_rules.errors import Refusal

from ..fights import snapshots
from ..forms.phone import whole, wholes
from ..forms.proposal import ChangeForm
from ..models import Encounter
from ..pages import lost_seats
from ..pages.inbox import letter
from ..players import accepting, initiative, proposals, seats
from .access import own_encounter
from .table import unchanged, undisturbed

_MOST_AT_ONCE = 100


@require_POST
def accept(request: HttpRequest, pk: int) -> HttpResponse:
    """Each is an entry of its own, and one that cannot be played stops none of the rest."""
    encounter = own_encounter(request, pk)
    reasons = []
    for ticket in _tickets(request):
        try:
            accepting.accept(encounter, ticket, anyway="anyway" in request.GET)
        except Refusal as refusal:
            reasons.append(refusal.reason)
    if reasons:
        return unchanged(request, encounter, " ".join(dict.fromkeys(reasons)), 422)
    return undisturbed(request, encounter)


@require_POST
def decline(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    try:
        for ticket in _tickets(request):
            proposals.decline(encounter, ticket)
    except Refusal as refusal:
        return unchanged(request, encounter, refusal.reason, 422)
    return undisturbed(request, encounter)


@require_http_methods(["GET", "POST"])
def change(request: HttpRequest, pk: int, ticket: str) -> HttpResponse:
    encounter = own_encounter(request, pk)
    fight = snapshots.of(encounter)
    try:
        judged = accepting.find(encounter, fight, ticket)
    except Refusal as refusal:
        return HttpResponse(render_to_string("inbox/proposal_gone.html", {"why": refusal.reason}), status=422)
    form = ChangeForm(request.POST if request.method == "POST" else None, fight=fight, judged=judged)
    if form.is_valid() and _carry_out(request, encounter, ticket, form):
        return undisturbed(request, encounter)
    context = {"form": form, "url": request.path, "letter": letter(encounter, fight, judged)}
    return render(request, "inbox/change_proposal.html", context, status=422 if form.is_bound else 200)


@require_POST
def admit(request: HttpRequest, pk: int, admitted: bool) -> HttpResponse:
    encounter = own_encounter(request, pk)
    places = wholes(request.POST.get("ticket", "").split())
    if not admitted:
        seats.turn_away(encounter.campaign, places)
    elif not seats.admit(encounter.campaign, places, lost_seats.keys(encounter.campaign)):
        return unchanged(request, encounter, "That phone is no longer asking.", 422)
    return undisturbed(request, encounter)


@require_POST
def ask_again(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    initiative.ask_again(encounter, whole(request.POST.get("die_held")) or 0)
    return undisturbed(request, encounter)


def _tickets(request: HttpRequest) -> list[str]:
    tickets = request.POST.get("ticket", "").split()[:_MOST_AT_ONCE]
    return [ticket for ticket in tickets if ticket.isprintable()]


def _carry_out(request: HttpRequest, encounter: Encounter, ticket: str, form: ChangeForm) -> bool:
    given = form.cleaned_data
    try:
        # Enter, after typing a reason, must not accept the very thing that it is against.
        if "decline" in request.POST or given["reason"] or not form.may_change:
            proposals.decline(encounter, ticket, given["reason"])
        else:
            accepting.accept(encounter, ticket, form.change(), given["anyway"])
    except Refusal as refusal:
        form.add_error(None, refusal.reason)
    return not form.errors
