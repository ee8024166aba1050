"""Storing house rules, and passing a change on to the campaigns that play by them."""

from dataclasses import replace
from itertools import count

from django.db import transaction

from grapple_rules.rules_file import write_house
from grapple_rules.ruleset import House
from grapple_rules.state import MAX_NAME

from . import fights
from .models import Campaign, HouseRules


@transaction.atomic
def use(campaign: Campaign, stored: HouseRules | None) -> None:
    were, campaign.house_rules = campaign.ruleset, stored
    campaign.save(update_fields=["house_rules"])
    fights.follow_campaign_rules(campaign, were)


@transaction.atomic
def add(campaign: Campaign, house: House) -> HouseRules:
    """A new set for this campaign. It never replaces another of the same name."""
    taken = {str(each).casefold() for each in campaign.owner.house_rules.all()}
    names = (house.name if n == 1 else f"{house.name[: MAX_NAME - 6]} ({n})" for n in count(1))
    house = replace(house, name=next(name for name in names if name.casefold() not in taken))
    stored = campaign.owner.house_rules.create(written=write_house(house))
    use(campaign, stored)
    return stored


@transaction.atomic
def change(stored: HouseRules, house: House) -> None:
    was, stored.written = stored.house, write_house(house)
    stored.save()
    for campaign in stored.campaigns.all():
        fights.follow_campaign_rules(campaign, replace(campaign.ruleset, house=was))
