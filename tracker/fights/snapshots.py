"""This module reads a fight as pages show it, and finds each member of the party wherever they live."""

from dataclasses import dataclass, replace

from django.db import IntegrityError, transaction

from grapple_rules.commands import prepared
from grapple_rules.commands.members import member_of, members_in
from grapple_rules.commands.party import new_party
from grapple_rules.fight.state import Combatant, Fight, Member

from ..models import Campaign, Encounter
from . import cache, storage


@dataclass(frozen=True)
class Located:
    """This holds a member, and the fight or the party that has them."""

    member: Member
    encounter: Encounter
    who: Combatant
    retired: bool = False


def of(encounter: Encounter) -> Fight:
    return as_shown(encounter, stored(encounter))


def stored(encounter: Encounter) -> Fight:
    """Takes no lock. If a write lands between its queries, it refreshes `encounter` and reads again."""
    while not (fight := cache.get(encounter)):
        fight = storage.load(encounter)
        if Encounter.with_party.filter(pk=encounter.pk, revision=encounter.revision).exists():
            cache.put(encounter, fight)
            break
        encounter.refresh_from_db()
    return fight


def as_shown(encounter: Encounter, fight: Fight) -> Fight:
    """The party follows the campaign's rules. An encounter that is only prepared follows both."""
    if fight.is_party:
        return replace(fight, rules=encounter.campaign.ruleset)
    if not fight.only_prepared:
        return fight
    campaign = encounter.campaign
    party = []
    for found in members(campaign).values():
        # Only overruling a fight's first action looks back to before it took its members.
        came_as = found.who.arrived if found.encounter.pk == encounter.pk else None
        if not found.retired:
            party.append(came_as or found.member)
    return prepared.with_party(prepared.following_rules(fight, campaign.ruleset), party)


def party_of(campaign: Campaign) -> Encounter:
    """Returns the row that holds the party between fights, and makes it when it is first wanted."""
    parties = Encounter.with_party.filter(campaign=campaign, is_party=True)
    party = parties.first()
    if party is None:
        try:
            with transaction.atomic():
                party = storage.create(
                    Encounter(campaign=campaign, name="The party"), new_party(campaign.ruleset)
                )
        except IntegrityError:  # Another request has just made it.
            party = parties.get()
    party.campaign = campaign
    return party


def members(campaign: Campaign) -> dict[int, Located]:
    """Returns them in the order of their keys, the retired included."""
    party = party_of(campaign)
    at_home = stored(party)
    found = {key: Located(member_of(at_home, who), party, who) for key, who in members_in(at_home).items()}
    for who in at_home.removed.values():
        if who.arrived:
            found[who.arrived.key] = Located(who.arrived, party, who, retired=True)
    fights: dict[int, Encounter] = {}
    for character in campaign.characters.exclude(fight=None).select_related("fight"):
        assert character.fight
        encounter = fights.setdefault(character.fight.pk, character.fight)
        encounter.campaign = campaign
        fight = stored(encounter)
        if away := members_in(fight).get(character.key):
            found[character.key] = Located(member_of(fight, away), encounter, away)
    return dict(sorted(found.items()))
