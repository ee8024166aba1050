"""This module writes and reads where the members live, and their shares of XP.

The file numbers its encounters from 1.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.apps import apps

from grapple_rules import codec
from grapple_rules.codec import LARGEST
from grapple_rules.errors import BadInput
from grapple_rules.fight.awards import Award
from grapple_rules.fight.sheet import Name, Sheet
from grapple_rules.fight.state import MEMBER_KEYS, Lasting
from grapple_rules.json_fields import Fields, flag, whole
from grapple_rules.powers.lasting import can_outlast

from ...models import Campaign, Character, Combatant, Share
from ...upgrades import old_party
from .encounters import Added
from .values import Many, Shape, columns, count, or_none, stored_as

Record = dict[str, Any]
Renumbering = Mapping[int, int]  # from an encounter's primary key to its number in the file, or back


def _read_lasting(written: Any) -> Record:
    lasting = codec.read(Lasting, written)
    for lingering in lasting.conditions:
        if not can_outlast(lingering.condition):
            raise BadInput("One of these conditions cannot outlast a fight.")
    record: Record = codec.write(lasting)
    return record


def _read_award(written: Any) -> Record:
    given = Fields(written, ("xp", "reason", "at")).data
    codec.read(Award, given | {"key": 0, "member": 0})
    return dict(given)


# A member in format 1, where the party was a list apart from any fight.
OLD_MEMBER = Shape(
    {
        "key": whole(1, MEMBER_KEYS),
        "name": partial(codec.read, Name),
        "figures": stored_as(Sheet),
        "retired": flag,
        "hp": whole(-LARGEST, LARGEST),
        "max_hp": whole(1, LARGEST),
        "dead": flag,
        "revision": count,
        "last_fight": or_none(count),
        "awards": Many(_read_award, "award"),
        "lasting": _read_lasting,
    },
    defaults={"awards": [], "lasting": {}},
)
SHARE = Shape({**columns(Share, "member", "xp"), "encounter": or_none(count)})


def write_shares(campaign: Campaign, numbers: Renumbering) -> list[Record]:
    shares = []
    for share in campaign.shares.order_by("pk"):
        number = numbers.get(share.encounter_id or 0)
        shares.append({"member": share.member, "xp": share.xp, "encounter": number})
    return shares


def add_shares(campaign: Campaign, shares: list[Record], primary_keys: Renumbering) -> None:
    rows = []
    counted = set()
    for share in shares:
        encounter = primary_keys.get(share["encounter"])
        if encounter and (encounter, share["member"]) in counted:
            raise BadInput("shares: A fight counts twice for one member.")
        counted.add((encounter, share["member"]))
        rows.append(Share(campaign=campaign, encounter_id=encounter, member=share["member"], xp=share["xp"]))
    Share.objects.bulk_create(rows)


def add_old_party(campaign: Campaign, party: list[Record], encounters: Sequence[Added]) -> None:
    if len({member["key"] for member in party}) < len(party):
        raise BadInput("party: Two have the same key.")
    primary_keys = {number: encounter.pk for number, encounter in enumerate(encounters, 1)}
    party = [member | {"last_fight": primary_keys.get(member["last_fight"])} for member in party]
    old_party.settle(apps, campaign, party, {encounter.pk: encounter.revisions for encounter in encounters})


def add_characters(campaign: Campaign, party: Added, encounters: Sequence[Added], last_key: int) -> None:
    homes: dict[int, int | None] = dict.fromkeys(party.members)
    for encounter in encounters:
        for key in encounter.has_members:
            if key in homes:
                raise BadInput("A member of the party lives in two places.")
            homes[key] = encounter.pk
    named = Combatant.objects.filter(encounter__campaign=campaign).values_list("member", flat=True)
    keys = set(filter(None, (*named.distinct(), last_key)))
    Character.objects.bulk_create(
        Character(campaign=campaign, key=key, fight_id=homes.get(key)) for key in keys
    )
