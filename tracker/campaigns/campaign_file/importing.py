"""This module reads the file, an encounter at a time.

One transaction for it all would lock every table out of SQLite for minutes. So the encounters go into a
campaign that nobody can see, which appears only once the whole file has proved sound.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import IO, Any

from django.contrib.auth.models import User
from django.db import Error, transaction
from django.utils import timezone

from grapple_rules import codec
from grapple_rules.commands.conditions import Recipe
from grapple_rules.dice import read_dice
from grapple_rules.errors import BadInput
from grapple_rules.fight.powers import Power
from grapple_rules.fight.ruleset import House
from grapple_rules.fight.sheet import Sheet
from grapple_rules.fight.state import MEMBER_KEYS
from grapple_rules.formats.rules_file import DEFAULT_RULES, read_house, read_rules, write_rules
from grapple_rules.games import GAMES
from grapple_rules.json_fields import at, whole

from ...models import Campaign, Creature
from ...upgrades import old_sheets
from .. import bestiary, house_rules, own_powers
from . import encounters, members
from .exporting import FORMAT, SETTINGS
from .stream import Stream
from .values import Many, Read, Shape, Streamed, columns, count, or_none, stored_as


def _read_format(written: Any) -> int:
    """Wrastle writes it first, so a newer file is refused for that and not for a key that we do not know."""
    version = count(written)
    if version > FORMAT:
        raise BadInput(f"{version} is from a newer Wrastle. This one reads format {FORMAT}.")
    if version < 1:
        raise BadInput(f"Expected 1 to {FORMAT}.")
    return version


def _read_hit_points(written: Any) -> str:
    text: str = columns(Creature, "hit_points")["hit_points"](written)
    codec.blank_or(read_dice)(text)
    return text


_CREATURE = Shape(
    {**columns(Creature, "name"), "figures": partial(codec.read, Sheet), "hit_points": _read_hit_points}
)


def _file_for(campaign: Campaign) -> Shape:
    store_encounter = partial(encounters.add, campaign)
    readers: dict[str, Read | Streamed] = {
        "format": _read_format,
        **columns(Campaign, "name", "ascending_ac", "show_health", "players_may_act"),
        "rules": lambda written: write_rules(replace(read_rules(written), house=House())),
        "conditions": Many(stored_as(Recipe)),
        "house_rules": or_none(read_house),
        "between_fights": encounters.ENCOUNTER,
        "last_member": whole(0, MEMBER_KEYS),
        "party": Many(members.OLD_MEMBER, "member"),  # These two are in format 1, whose party does not undo.
        "party_log": Many(lambda step: None, "step"),
        "shares": Many(members.SHARE, "share"),
        "bestiary": Many(_CREATURE, "creature"),
        "powers": Many(partial(codec.read, Power), "power"),
        "encounters": Many(encounters.ENCOUNTER, "encounter", then=store_encounter),
    }
    optional = dict.fromkeys(("between_fights", "party", "party_log"))
    defaults = {"players_may_act": False, "last_member": 0, "shares": [], "powers": []}
    return Shape(readers, defaults=optional | defaults)


def add_campaign(
    owner: User, file: IO[bytes], finishing: Callable[[Campaign], None] | None = None
) -> Campaign:
    """Makes a new campaign, with a new link for the players. If anything is raised, nothing is left.

    `finishing` is called in the transaction that makes the campaign appear.
    """
    campaign = owner.campaigns.create(
        name="An import", rules=write_rules(DEFAULT_RULES), arriving=True, deleted_at=timezone.now()
    )
    try:
        read = _file_for(campaign).take(Stream(file))
        with transaction.atomic():
            if finishing:
                finishing(campaign)
            _finish(campaign, read)
    except Exception:
        with suppress(Error):  # then `maintenance` will see to it
            _discard(campaign)
        raise
    return campaign


def _finish(campaign: Campaign, read: dict[str, Any]) -> None:
    added: list[encounters.Added] = read["encounters"]
    primary_keys = {number: encounter.pk for number, encounter in enumerate(added, 1)}
    members.add_shares(campaign, read["shares"], primary_keys)
    if read["format"] == 1:
        game = GAMES[read["rules"]["game"]]
        for creature in read["bestiary"]:
            creature["figures"] = old_sheets.upgrade_creature(game, creature["name"], creature["figures"])
    _add_creatures(campaign.owner, read["bestiary"])
    own_powers.add_missing(campaign.owner, read["powers"])
    for name in SETTINGS:
        setattr(campaign, name, read[name])
    if read["house_rules"]:
        campaign.house_rules = house_rules.find_or_keep(campaign.owner, read["house_rules"])
    _add_party(campaign, read, added)
    campaign.arriving = False
    campaign.deleted_at = None
    campaign.save(force_update=True)


def _add_party(campaign: Campaign, read: dict[str, Any], added: list[encounters.Added]) -> None:
    if any(encounter.is_party for encounter in added):
        raise BadInput("encounters: One is marked as the party.")
    key = "party" if read["format"] == 1 else "between_fights"
    if read[key] is None:
        raise BadInput(f"“{key}” is missing.")
    if read["format"] == 1:
        members.add_old_party(campaign, read[key], added)
        return
    with at(key):
        party = encounters.add(campaign, read[key])
        if not party.is_party:
            raise BadInput("It is not marked as the party.")
    members.add_characters(campaign, party, added, read["last_member"])


def _add_creatures(owner: User, creatures: list[dict[str, Any]]) -> None:
    taken = {name.casefold() for name in owner.creatures.values_list("name", flat=True)}
    for read in creatures:
        if read["name"].casefold() not in taken:
            taken.add(read["name"].casefold())
            bestiary.keep(owner, read["name"], read["figures"], read["hit_points"], Creature(owner=owner))


def _discard(campaign: Campaign) -> None:
    """Deletes an encounter at a time, for the same reason as they were stored."""
    for encounter in campaign.encounters.only("pk"):
        encounter.delete()
    campaign.delete()
