"""This module keeps what each fight earned.

A fight's shares are always replaced whole, so none can count twice.
"""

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
from ..fights import snapshots
from ..fights.step import lock
from ..models import Encounter, Share


def reckoning_of(encounter: Encounter) -> Reckoning:
    return codec.read(Reckoning, encounter.reckoning or {})


@transaction.atomic
def reckon(encounter: Encounter, reckoning: Reckoning) -> None:
    Encounter.objects.filter(pk=encounter.pk).update(reckoning=codec.write(reckoning))
    encounter.refresh_from_db()
    _settle(encounter, snapshots.of(encounter))


def close(encounter: Encounter, *, just_ended: bool) -> None:
    """Settles its XP as the DM ends the fight."""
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
    lock(encounter.campaign_id)
    encounter.shares.all().delete()
    if not fight.ended or encounter.reckoning is None:
        return
    fight, everyone = ending.looked_back_on(fight)
    tally = ending.tally(fight, everyone, reckoning_of(encounter))
    earned = {}
    for share in tally.shares:
        if share.xp and share.who.member:
            earned[share.who.member] = min(share.xp, MOST_XP)
    Share.objects.bulk_create(
        Share(campaign=encounter.campaign, encounter=encounter, member=member, xp=xp)
        for member, xp in earned.items()
    )
