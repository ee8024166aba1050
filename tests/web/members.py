"""The party's members, wherever they live."""

from grapple_rules.fight.state import Member
from tracker.campaigns import party
from tracker.fights import snapshots
from tracker.models import Campaign


def located(campaign, name):
    everyone = snapshots.members(Campaign.objects.get(pk=campaign.pk)).values()
    return next(found for found in everyone if found.member.name == name)


def member(campaign, name):
    return located(campaign, name).member


def sheet_url(campaign, name):
    return f"/campaigns/{campaign.pk}/party/{member(campaign, name).key}/"


def enlist(campaign, name, hp, sheet):
    party.change(campaign, new=[Member(0, name, hp, hp, False, sheet)])
