"""Playing: actions, dice, turns, undo."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from grapple_rules.advice import proposal
from grapple_rules.commands.changing_rules import ChangeRules
from grapple_rules.commands.combatants import Hide, Remove
from grapple_rules.commands.morale import SkipMorale
from grapple_rules.commands.rounds import NextTurn
from grapple_rules.errors import BadInput, Refusal
from grapple_rules.fight.state import keys_of

from .. import fights
from ..fights import snapshots
from ..forms.table import ActionForm, InitiativeForm
from ..models import Encounter
from ..pages.table import Notice
from ..players import accepting, initiative
from .access import own_encounter
from .overtaking import StillHolds, despite_phones, never, same_subject
from .table import unchanged, undisturbed, updated

_CANCELLED = Notice("The roll is cancelled.")


def changes_fight(
    view: Callable[..., HttpResponse | Notice | None], still_holds: StillHolds = same_subject
) -> Callable[..., HttpResponse]:
    """Hands the view its encounter and the page's revision, and answers with the fresh table."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, pk: int, **path: Any) -> HttpResponse:
        encounter = own_encounter(request, pk)

        def write(revision: int) -> HttpResponse | Notice | None:
            return view(request, encounter, revision, **path)

        try:
            result = despite_phones(request, encounter, _revision(request), write, still_holds)
        except Refusal as refusal:
            return _refused(request, encounter, refusal)
        if isinstance(result, HttpResponse):
            return result
        if still_holds is not never:  # play has moved on, perhaps to someone whose action is waiting
            accepting.accept_automatic(encounter)
        return updated(request, encounter, notice=result, finished=True)

    return wrapper


takes_back = partial(changes_fight, still_holds=never)


def _revision(request: HttpRequest) -> int:
    """One that cannot be read matches no fight, so it is refused as stale."""
    sent = request.POST.get("revision", "")
    if sent.isdecimal() and len(sent) < 10:
        return int(sent)
    return -1


def _check_up_to_date(encounter: Encounter, revision: int) -> None:
    """A form that is shown again gets the newest revision, so it must have been meant for that one."""
    if revision != encounter.revision:
        raise fights.Stale


def _refused(request: HttpRequest, encounter: Encounter, refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, fights.Stale):
        return unchanged(request, encounter, refusal.reason, 409)
    if "by" not in request.POST:
        return unchanged(request, encounter, refusal.reason, 422)
    notice = Notice(refusal.reason, problem=True)
    return updated(request, encounter, form=ActionForm(request.POST), notice=notice, status=422)


def _with_dice(
    request: HttpRequest, encounter: Encounter, revision: int, play: Callable[[ActionForm], None]
) -> HttpResponse | None:
    form = ActionForm(request.POST)
    if not form.is_valid():
        _check_up_to_date(encounter, revision)
    else:
        try:
            play(form)
            return None
        except BadInput as error:
            form.refuse_die(error)
    return updated(request, encounter, form=form, status=422)


@changes_fight
def act(request: HttpRequest, encounter: Encounter, revision: int) -> HttpResponse | None:
    def play(form: ActionForm) -> None:
        selection = form.selection_in(snapshots.of(encounter))
        fights.act(encounter, revision, form.action, selection, form.throw())

    return _with_dice(request, encounter, revision, play)


@changes_fight
def answer(request: HttpRequest, encounter: Encounter, revision: int) -> HttpResponse | None:
    def play(form: ActionForm) -> None:
        fights.answer(encounter, revision, form.throw())

    return _with_dice(request, encounter, revision, play)


@takes_back
def overrule(request: HttpRequest, encounter: Encounter, revision: int) -> None:
    fights.overrule(encounter, revision, request.POST.get("overrule", ""))


@changes_fight
def next_turn(request: HttpRequest, encounter: Encounter, revision: int) -> None:
    fights.perform(encounter, revision, NextTurn(to_melee="to_melee" in request.POST))


@changes_fight
def new_round(request: HttpRequest, encounter: Encounter, revision: int) -> HttpResponse | Notice | None:
    form = InitiativeForm(request.POST, fight=snapshots.of(encounter))
    if not form.is_valid():
        _check_up_to_date(encounter, revision)
        return updated(request, encounter, initiative=form, status=422)
    throw, set_aside = initiative.with_the_phones_dice(encounter, form.throw())
    fights.perform(encounter, revision, accepting.after_declarations(encounter, form.command()), throw)
    return Notice(set_aside) if set_aside else None


@takes_back
def undo(request: HttpRequest, encounter: Encounter, revision: int) -> Notice:
    if entry := fights.undo(encounter, revision):
        return Notice(f"Undone: {entry}")
    return Notice("The last dice are taken back.") if encounter.pending else _CANCELLED


@takes_back
def cancel(request: HttpRequest, encounter: Encounter, revision: int) -> Notice:
    fights.cancel(encounter, revision)
    return _CANCELLED


@takes_back
def redo(request: HttpRequest, encounter: Encounter, revision: int) -> Notice:
    return Notice(f"Redone: {fights.redo(encounter, revision)}")


@changes_fight
def hide(request: HttpRequest, encounter: Encounter, revision: int, key: int, hidden: bool) -> None:
    fights.perform(encounter, revision, Hide((key,), hidden))


@changes_fight
def reveal_those_who_acted(request: HttpRequest, encounter: Encounter, revision: int) -> HttpResponse:
    lurkers = proposal.worth_revealing(snapshots.of(encounter))
    fights.perform(encounter, revision, Hide(keys_of(lurkers), hidden=False))
    return undisturbed(request, encounter)


@changes_fight
def remove(request: HttpRequest, encounter: Encounter, revision: int, key: int) -> None:
    fights.perform(encounter, revision, Remove(key))


@changes_fight
def resume(request: HttpRequest, encounter: Encounter, revision: int) -> None:
    fights.resume(encounter, revision)


@changes_fight
def adopt_rules(request: HttpRequest, encounter: Encounter, revision: int) -> None:
    fights.perform(encounter, revision, ChangeRules(encounter.campaign.ruleset))


@changes_fight
def show(request: HttpRequest, encounter: Encounter, revision: int) -> Notice:
    fights.show(encounter, revision)
    return Notice("The players now see this fight.")


@changes_fight
def skip_morale(request: HttpRequest, encounter: Encounter, revision: int, key: int) -> HttpResponse:
    fights.perform(encounter, revision, SkipMorale(key))
    return undisturbed(request, encounter)
