"""These views say what a line on the command line would do, and do it."""

from contextlib import suppress
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from grapple_rules import advice, engine
from grapple_rules.actions import Pick
from grapple_rules.advice.handfuls import handful
from grapple_rules.commands.reminders import SetReminder
from grapple_rules.dice.sources import NeedsRoll, TableDice
from grapple_rules.english import sentence_case
from grapple_rules.errors import BadInput, Refusal
from grapple_rules.fight.events import names
from grapple_rules.fight.state import Fight
from grapple_rules.games import Scale
from grapple_rules.play.ambiguous_dice import check_one_reading
from grapple_rules.play.die_box import Calls

from .. import fights
from ..campaigns import reinforcements
from ..fights import snapshots
from ..fights.command_line import Order, Ruling, Summons, completions, read_command
from ..models import Encounter
from ..pages import subject
from ..pages.odds import odds_in_brief
from .access import own_encounter
from .play import changes_fight


@require_GET
def preview(request: HttpRequest, pk: int) -> HttpResponse:
    encounter = own_encounter(request, pk)
    fight = snapshots.of(encounter)
    line = request.GET.get("line", "")
    if not line.strip():
        return HttpResponse()
    completion = next(completions(fight, line), "")
    is_whole = completion.lower().split() == line.lower().split()
    context: dict[str, object] = {"completion": completion, "is_whole": is_whole}
    try:
        command = _read(encounter, fight, line)
        context["meaning"] = _in_words(fight, encounter.campaign.scale(fight.rules), command)
        context["understood"] = True
        context["revision"] = encounter.revision
        context["subject"] = subject.of_line(fight, command)
    except (BadInput, Refusal) as error:
        context["meaning"] = str(error)
    return render(request, "table/command_preview.html", context)


def _the_line(request: HttpRequest, encounter: Encounter, fight: Fight) -> str:
    try:
        return subject.of_line(fight, _read(encounter, fight, request.POST.get("line", "")))
    except BadInput as error:
        raise Refusal(str(error)) from None


@changes_fight(_the_line)
def run(request: HttpRequest, encounter: Encounter) -> None:
    line = request.POST.get("line", "")
    try:
        command = _read(encounter, snapshots.of(encounter), line)
        throw = fights.Throw(command.dice) if command.dice else fights.Throw(roll="all", leaves_saves=True)
        if isinstance(command, Order):
            fights.act(encounter, command.action.key, command.selection, throw)
        else:
            fights.perform(encounter, command.command, replace(throw, leaves_saves=False))
    except BadInput as error:
        raise Refusal(str(error)) from None


def _read(encounter: Encounter, fight: Fight, line: str) -> Order | Ruling:
    read = read_command(fight, line)
    if not isinstance(read, Summons):
        return read
    coming = reinforcements.read(encounter.campaign, fight, read.coming)
    groups = reinforcements.mustered(fight, coming, read.side)
    words = f"Reinforcements for round {read.round}: {reinforcements.in_words(coming, groups)}"
    return Ruling(SetReminder(read.round, reinforcements=groups), words)


def _in_words(fight: Fight, scale: Scale, command: Order | Ruling) -> str:
    if isinstance(command, Order):
        return _order_in_words(fight, scale, command)
    _try_out(fight, scale, command.command, command.dice)
    return f"{command.words}, with {command.dice}" if command.dice else command.words


def _try_out(fight: Fight, scale: Scale, command: engine.Command, dice: str) -> None:
    """Whatever Enter would refuse, or do nothing for, is refused here."""
    calls = Calls(dice, scale, handful(fight, command, {}) if dice else {})

    def dry_run(reading: Calls) -> None:
        if not engine.run(fight, command, TableDice(reading.attack_rolls, reading)).events:
            raise Refusal("That would change nothing.")

    with suppress(NeedsRoll):
        dry_run(calls)
    calls.check_all_used()
    check_one_reading(fight, calls, dry_run)


def _order_in_words(fight: Fight, scale: Scale, order: Order) -> str:
    offer = advice.offer(fight, order.action, order.selection)
    if offer.refusal:
        raise offer.refusal
    move = offer.move
    assert move
    _try_out(fight, scale, offer.command, order.dice)

    deed = order.action.label
    if order.action.aims_freely:
        deed = order.action.name(fight, move)
    using = ""
    for asked in order.action.inputs:
        given = order.selection.inputs.get(asked.key)
        if isinstance(asked, Pick) and given is not None:
            using = f" with {order.action.choices(fight, move, asked)[given].lower()}"
        elif given:
            deed = asked.label
    at = "on " if order.action.aims_freely and move.targets else ""
    what = f"{deed.lower()} {at}{names(move.targets)}".strip() + using
    words = sentence_case(f"{names(move.by)}: {what} ({odds_in_brief(offer)})")
    if order.dice:
        return f"{words}, with {order.dice}"
    if offer.first_roll:
        return f"{words}, rolled for you"
    return words
