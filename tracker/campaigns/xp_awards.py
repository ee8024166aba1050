"""What each fight earned. A fight's shares are always replaced whole, so none can count twice."""

from typing import Any

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone

from grapple_rules import codec
from grapple_rules.commands import ending
from grapple_rules.commands.ending import Reckoning
from grapple_rules.fight.state import Fight
from grapple_rules.games.experience import MOST_XP

from .. import fights
from ..fights import storage
from ..models import Character, Encounter, Share
from . import aftermath, party_log, party_return


def reckoning_of(encounter: Encounter) -> Reckoning:
    return codec.read(Reckoning, encounter.reckoning or {})


def characters_in(encounter: Encounter, fight: Fight) -> dict[int, Character]:
    """By the key of the combatant who stands for each."""
    found = {}
    for back in party_return.returning(encounter, fight):
        if back.character:
            found[back.who.key] = back.character
    return found


@transaction.atomic
def reckon(encounter: Encounter, reckoning: Reckoning) -> None:
    Encounter.objects.filter(pk=encounter.pk).update(reckoning=codec.write(reckoning))
    encounter.refresh_from_db()
    _settle(encounter, storage.snapshot(encounter))


def close(encounter: Encounter, *, just_ended: bool) -> None:
    """As the DM ends the fight."""
    if just_ended or encounter.ended_at is None:
        Encounter.objects.filter(pk=encounter.pk).update(ended_at=timezone.now())
    encounter.refresh_from_db(fields=["reckoning"])
    reckon(encounter, reckoning_of(encounter))


@receiver(fights.written)
def follow_the_fight(encounter: Encounter, before: Fight, after: Fight, **_: Any) -> None:
    if before.ended or after.ended:
        encounter.refresh_from_db(fields=["reckoning"])
        _settle(encounter, after)


def _settle(encounter: Encounter, fight: Fight) -> None:
    """A fight's XP counts only while it stands ended.

    One that an earlier Wrastle ended has no reckoning. Its XP was kept on paper, so it waits to be asked.
    """
    party_log.lock(encounter.campaign)
    encounter.shares.all().delete()
    if not fight.ended or encounter.reckoning is None:
        return
    fight, everyone = aftermath.on_record(encounter, fight)
    tally = ending.tally(fight, everyone, reckoning_of(encounter))
    characters = characters_in(encounter, fight)
    earned = {}
    for share in tally.shares:
        if share.xp and share.who.key in characters:
            earned[characters[share.who.key].key] = min(share.xp, MOST_XP)
    Share.objects.bulk_create(
        Share(campaign=encounter.campaign, encounter=encounter, member=member, xp=xp)
        for member, xp in earned.items()
    )
