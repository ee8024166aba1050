"""The party, its log and its shares of XP in the file, out and in. The file numbers its encounters from 1."""

from collections.abc import Mapping
from typing import Any

from grapple_rules import codec
from grapple_rules.codec import LARGEST
from grapple_rules.errors import BadInput
from grapple_rules.fight.sheet import Sheet
from grapple_rules.json_fields import Fields, at, list_of, whole
from grapple_rules.powers.lasting import Lasting, can_outlast

from ...models import Campaign, Character, PartyStep, Share
from ...models.character import Award
from .. import party_log
from .values import Many, Read, Shape, columns, count, or_none, stored_as

Record = dict[str, Any]
Renumbering = Mapping[int, int]  # from an encounter's primary key to its number in the file, or back


def _read_lasting(written: Any) -> Record:
    lasting = codec.read(Lasting, written)
    for lingering in lasting.conditions:
        if not can_outlast(lingering.condition):
            raise BadInput("One of these conditions cannot outlast a fight.")
    record: Record = codec.write(lasting)
    return record


_READERS: dict[str, Read] = {
    **columns(Character, "name", "retired", "hp", "dead", "revision"),
    "key": whole(1, LARGEST),
    "max_hp": whole(1, LARGEST),
    "figures": stored_as(Sheet),
    "last_fight": or_none(count),
    "awards": list_of(stored_as(Award), "award"),
    "lasting": _read_lasting,
}
_ADDED_SINCE: Record = {"awards": [], "lasting": {}}  # what an older file lacks


def read_member(written: Any) -> Record:
    given = _ADDED_SINCE | Fields(written, _READERS).data
    member = {}
    for name, read in _READERS.items():
        if name not in given:
            raise BadInput(f"“{name}” is missing.")
        with at(name):
            member[name] = read(given[name])
    return member


_CHANGE = Shape({"before": or_none(read_member), "after": read_member})
STEP = Shape({**columns(PartyStep, "text", "undone"), "changes": Many(_CHANGE, "change")})
SHARE = Shape({**columns(Share, "member", "xp"), "encounter": or_none(count)})


def write_party(campaign: Campaign, numbers: Renumbering) -> list[Record]:
    return [_written(party_log.record_of(character), numbers) for character in campaign.party.all()]


def write_log(campaign: Campaign, numbers: Renumbering) -> list[Record]:
    log = []
    for step in campaign.party_log.all():
        changes = []
        for change in step.changes:
            before = change["before"] and _written(change["before"], numbers)
            changes.append({"before": before, "after": _written(change["after"], numbers)})
        log.append({"text": step.text, "undone": step.undone, "changes": changes})
    return log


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


def add_party(campaign: Campaign, party: list[Record], primary_keys: Renumbering) -> None:
    if len({member["key"] for member in party}) < len(party):
        raise BadInput("party: Two have the same key.")
    characters = [Character(campaign=campaign, **_stored(member, primary_keys)) for member in party]
    Character.objects.bulk_create(characters)


def add_log(campaign: Campaign, log: list[Record], primary_keys: Renumbering) -> None:
    """Each record is a whole member, checked as any other, so undo is safe in whatever order they come."""
    for step in log[-party_log.STEPS_KEPT :]:
        changes = []
        for change in step["changes"]:
            before = change["before"] and _stored(change["before"], primary_keys)
            changes.append({"before": before, "after": _stored(change["after"], primary_keys)})
        campaign.party_log.create(text=step["text"], undone=step["undone"], changes=changes)


def _written(record: Record, numbers: Renumbering) -> Record:
    member = dict(record)
    member["last_fight"] = numbers.get(member.pop("last_fight_id"))
    return member


def _stored(member: Record, primary_keys: Renumbering) -> Record:
    record = dict(member)
    record["last_fight_id"] = primary_keys.get(record.pop("last_fight"))
    return record
