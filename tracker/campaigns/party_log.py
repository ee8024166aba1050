"""The one write path for the party. Each change is a step that can be undone, and reaches the encounters
that have not begun."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import transaction
from django.db.models import Max

from grapple_rules.commands.joining import CatchUp, ComeBack, StayHome, Together, Update, members_in
from grapple_rules.english import figure
from grapple_rules.errors import Refusal

from .. import fights
from ..fights import storage
from ..models import Campaign, Character, Combatant, Encounter, PartyStep
from . import removed_combatants

STEPS_KEPT = 100
RECORDED = (
    "lasting",
    "key",
    "name",
    "figures",
    "retired",
    "awards",
    "hp",
    "max_hp",
    "dead",
    "revision",
    "last_fight_id",
)

Party = Mapping[int, Character]  # by key
_in_a_step = ContextVar("in_a_step", default=False)


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The party had already changed, so that did nothing. Check, and try again.", firm=True
        )


@contextmanager
def step(campaign: Campaign, title: str = "", fight: Encounter | None = None) -> Iterator[None]:
    """Whatever is done to the members within it is one step. A step within another is part of that one.

    `fight` is where the changes come from, if not from the party's own page.
    """
    if _in_a_step.get():
        yield
        return
    with transaction.atomic():
        lock(campaign)
        before = _everyone(campaign)
        token = _in_a_step.set(True)
        try:
            yield
        finally:
            _in_a_step.reset(token)
        after = _everyone(campaign)
        _mark_revisions(campaign, before, after, fight)
        _record(campaign, title, before, after)
        _pass_on(campaign, before, after)


def lock(campaign: Campaign) -> None:
    Campaign.objects.select_for_update().get(pk=campaign.pk)


def next_to_undo(campaign: Campaign) -> PartyStep | None:
    return campaign.party_log.filter(undone=False).last()


def next_to_redo(campaign: Campaign) -> PartyStep | None:
    return campaign.party_log.filter(undone=True).first()


def version(newest: PartyStep | None) -> str:
    """What a page sends back, to say which party it showed."""
    return str(newest.pk) if newest else "0"


def check_version(campaign: Campaign, shown: str | None) -> None:
    """For use in a transaction, which then holds the party until it ends."""
    lock(campaign)
    if shown is not None and shown != version(next_to_undo(campaign)):
        raise Stale


@transaction.atomic
def undo(campaign: Campaign) -> PartyStep:
    lock(campaign)
    newest = next_to_undo(campaign)
    if newest is None:
        raise Refusal("There is nothing to undo.", firm=True)
    _go_to(campaign, newest, "before")
    return newest


@transaction.atomic
def redo(campaign: Campaign) -> PartyStep:
    lock(campaign)
    undone = next_to_redo(campaign)
    if undone is None:
        raise Refusal("There is nothing to redo.", firm=True)
    _go_to(campaign, undone, "after")
    return undone


def _go_to(campaign: Campaign, taken: PartyStep, end: str) -> None:
    before = _everyone(campaign)
    for change in taken.changes:
        record = change[end]
        if record is None:
            campaign.party.filter(key=change["after"]["key"]).delete()
            continue
        # The fight may have been deleted for good since.
        fight = campaign.encounters.filter(pk=record["last_fight_id"]).first()
        values = record | {"last_fight_id": fight and fight.pk}
        campaign.party.update_or_create(key=record["key"], defaults=values)
    taken.undone = end == "before"
    taken.save(update_fields=["undone"])
    _pass_on(campaign, before, _everyone(campaign))


def _everyone(campaign: Campaign) -> Party:
    return {character.key: character for character in campaign.party.all()}


def record_of(character: Character) -> dict[str, Any]:
    return {name: getattr(character, name) for name in RECORDED}


def _mark_revisions(campaign: Campaign, before: Party, after: Party, fight: Encounter | None) -> None:
    """So that a fight can tell whether it has the latest of what it would hand back."""
    changed = []
    for key, character in after.items():
        if key in before and character.member.carried != before[key].member.carried:
            changed.append(character)
    if not changed:
        return
    # Undo lowers a revision, and a fight may still hold the one that was undone.
    taken = Combatant.objects.filter(encounter__campaign=campaign).aggregate(Max("member_revision"))
    for character in changed:
        character.revision = max(character.revision, taken["member_revision__max"] or 0) + 1
        character.last_fight = fight
        character.save(update_fields=["revision", "last_fight"])


def _record(campaign: Campaign, title: str, before: Party, after: Party) -> None:
    changes = []
    told = []
    for key, character in after.items():
        was = before.get(key)
        change = {"before": was and record_of(was), "after": record_of(character)}
        if was is None or _differ(was, character):
            changes.append(change)
            told.append(_in_words(was, character))
    if not changes:
        return
    text = "; ".join(told)
    campaign.party_log.filter(undone=True).delete()
    campaign.party_log.create(text=f"{title}: {text}." if title else f"{text}.", changes=changes)
    too_old = campaign.party_log.reverse().values_list("pk", flat=True)[STEPS_KEPT:]
    campaign.party_log.filter(pk__in=list(too_old)).delete()


def _differ(was: Character, now: Character) -> bool:
    """Not by their records, since an old one gains today's fields whenever it is saved."""
    if was.member != now.member:
        return True
    return (was.retired, was.awards, was.last_fight_id) != (now.retired, now.awards, now.last_fight_id)


def _in_words(was: Character | None, now: Character) -> str:
    if was is None:
        return f"{now.name} joins the party"
    if now.retired != was.retired:
        return f"{now.name} retires" if now.retired else f"{now.name} is brought back"
    if now.dead and not was.dead:
        return f"{now.name} dies"
    if now.sheet.character_class and now.sheet.level != was.sheet.level:
        return f"{now.name} is now level {now.sheet.level}"
    if now.hp != was.hp:
        return f"{now.name} from {figure(was.hp)} to {figure(now.hp)}"
    gain = now.xp_by_hand - was.xp_by_hand
    if gain:
        return f"{now.name} gains {gain:,} XP" if gain > 0 else f"{now.name} loses {-gain:,} XP"
    return f"{now.name} is updated"


def _pass_on(campaign: Campaign, before: Party, after: Party) -> None:
    changed = {}
    for key in before.keys() & after.keys():
        was, now = before[key], after[key]
        if (was.member, was.retired) != (now.member, now.retired):
            changed[key] = (was, now)
    catch_up = CatchUp(tuple(Update(was.member, now.member) for was, now in changed.values()))
    were_retired = [was for was, _ in changed.values() if was.retired]
    are_retired = [now for _, now in changed.values() if now.retired]
    waiting = campaign.encounters.filter(round=0, phase="", ended=False)
    # Even where they have been removed, since undo may bring them back.
    for encounter in waiting.filter(combatants__member__in=changed).distinct():
        # The retired look in for the change, so that their place is up to date if they are brought back.
        # These cannot be one amendment, since a row that is removed keeps only what was last stored in it.
        if were_retired:
            _bring_back(encounter, were_retired)
        fights.amend(encounter, lambda fight: catch_up)
        if are_retired:
            _send_home(encounter, are_retired)


def _bring_back(encounter: Encounter, characters: Sequence[Character]) -> None:
    encounter.refresh_from_db()
    places = removed_combatants.stayed_home(encounter, storage.snapshot(encounter))
    members = [character.member for character in characters if character.key in places]
    come_back = Together(tuple(ComeBack(places[member.key], member.lasting) for member in members))
    fights.amend(encounter, lambda fight: come_back)


def _send_home(encounter: Encounter, characters: Sequence[Character]) -> None:
    """Whoever the DM has removed already stays removed by that step."""
    encounter.refresh_from_db()
    here = members_in(storage.snapshot(encounter))
    stay_home = StayHome(tuple(character.key for character in characters if character.key in here))
    fights.amend(encounter, lambda fight: stay_home)
