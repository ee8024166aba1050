"""This module loads a DM's own spells.

A fight is given them as it is loaded, so that casting one costs no query.
"""

from django.db.models import F

from grapple_rules.fight.powers import Power

from .. import live
from ..models import Campaign, Encounter, OwnPower


def of_campaign(campaign: int) -> tuple[Power, ...]:
    powers = [kept.power for kept in OwnPower.objects.filter(owner__campaigns=campaign)]
    powers.sort(key=lambda power: power.name.casefold())
    return tuple(power for power in powers if power.when == "spell")


def announce_change(owner_id: int) -> None:
    """A new revision has every process load the DM's fights afresh."""
    Encounter.with_party.filter(campaign__owner_id=owner_id).update(revision=F("revision") + 1)
    for campaign in Campaign.objects.filter(owner_id=owner_id).values_list("pk", flat=True):
        live.announce(campaign)
