"""The campaign's party, and what the DM does to it between fights."""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from django.db.models import Max

from grapple_rules.commands.joining import Member
from grapple_rules.commands.lasting_effects import between_fights, relieved, rested
from grapple_rules.dice import Dice
from grapple_rules.fight.sheet import MAX_STORED_NAME, Sheet

from ..models import Campaign, Character, Combatant
from . import party_log, xp_totals


def active(campaign: Campaign) -> list[Character]:
    return list(campaign.party.filter(retired=False))


def called(name: str, among: Iterable[Character]) -> Character | None:
    for character in among:
        if character.name.casefold() == name.casefold():
            return character
    return None


def enrol(campaign: Campaign, name: str, max_hp: int, sheet: Sheet) -> Character:
    """Takes the place of any member of that name, who keeps their wounds."""
    with party_log.step(campaign):
        character = called(name, active(campaign))
        if character is None:
            return recruit(campaign, name, max_hp, sheet)
        hp = character.hp
        if hp > 0:
            wounds = character.max_hp - character.hp
            hp = max(1, max_hp - wounds)
        # A new XP on their sheet is their whole total, fights and all, and not a new start to add those to.
        same_start = replace(sheet, xp=character.sheet.xp)
        character.become(replace(character.member.with_sheet(same_start), name=name, hp=hp, max_hp=max_hp))
        if sheet != same_start and xp_totals.starting_xp(sheet):
            xp_totals.correct(campaign, character.key, sheet.xp)
    character.refresh_from_db()
    return character


def recruit(campaign: Campaign, name: str, max_hp: int, sheet: Sheet, key: int | None = None) -> Character:
    """Always a new member, unhurt."""
    with party_log.step(campaign):
        character = Character(campaign=campaign, key=key or unused_key(campaign))
        name = _unused_name(campaign, name)
        character.become(Member(character.key, 0, name, max_hp, max_hp, False, sheet))
    return character


def change(campaign: Campaign, member: Member) -> None:
    with party_log.step(campaign):
        campaign.party.get(key=member.key).become(member)


def change_hit_points(campaign: Campaign, key: int, sign: str, amount: str) -> None:
    """`sign` is + to heal, - to hurt, or = to set."""
    with party_log.step(campaign):
        character = campaign.party.get(key=key)
        character.become(between_fights(character.member, campaign.ruleset, sign, amount))


def rest(campaign: Campaign, healing: Dice | None) -> None:
    with party_log.step(campaign, "Rested"):
        for character in active(campaign):
            character.become(rested(character.member, campaign.ruleset, healing, Random()))


def relieve(campaign: Campaign, key: int, burden: str) -> None:
    with party_log.step(campaign):
        character = campaign.party.get(key=key)
        character.become(relieved(character.member, burden))


def retire(campaign: Campaign, key: int, retired: bool) -> None:
    with party_log.step(campaign):
        campaign.party.filter(key=key).update(retired=retired)


def unused_key(campaign: Campaign) -> int:
    """A fight may still name someone whose joining the party was undone."""
    in_the_party = campaign.party.aggregate(last=Max("key"))["last"]
    in_a_fight = Combatant.objects.filter(encounter__campaign=campaign).aggregate(last=Max("member"))["last"]
    in_a_share = campaign.shares.aggregate(last=Max("member"))["last"]
    return int(max(in_the_party or 0, in_a_fight or 0, in_a_share or 0)) + 1


def _unused_name(campaign: Campaign, wanted: str) -> str:
    members = active(campaign)
    name = wanted[:MAX_STORED_NAME]
    number = 1
    while called(name, members):
        number += 1
        name = f"{wanted[: MAX_STORED_NAME - 5]} {number}"
    return name
