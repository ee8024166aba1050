"""A fight has its own copy of each member. This hands back how they are doing, once it has ended."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from django.dispatch import receiver

from grapple_rules.commands.ending import Enlisting, is_ally
from grapple_rules.commands.joining import Member
from grapple_rules.commands.lasting_effects import Burden, burdens_from, home_from, left_behind, tended_as
from grapple_rules.fight.state import Combatant, Fight

from .. import fights
from ..models import Character, Encounter
from ..players import seats
from . import party, party_log, removed_combatants

RidOf = Mapping[int, Collection[str]]  # the burdens that each combatant leaves behind


@dataclass(frozen=True)
class Returning:
    fight: Fight
    who: Combatant
    character: Character | None  # None for a guest who is new to the party
    moved_on: bool  # another fight, a rest or an edit has changed them since this fight took them

    @property
    def is_here(self) -> bool:
        return self.who.key in self.fight.combatants

    @property
    def member(self) -> Member:
        """As the party has them, or as it would take a guest."""
        if self.character:
            return self.character.member
        who = self.who
        return Member(0, 0, who.label, who.hp, who.max_hp, who.dead, who.sheet)

    @property
    def burdens(self) -> list[Burden]:
        return burdens_from(self.fight, self.who, self.member)

    @property
    def may_have_risen(self) -> bool:
        """If the party has them at a higher level, that may be one gained since, and not one lost here."""
        return self.moved_on and self.who.levels_lost <= self.member.lasting.levels_lost


def returning(encounter: Encounter, fight: Fight) -> list[Returning]:
    """Everyone on the party's side, and the members who were removed from the roster."""
    characters = {character.key: character for character in encounter.campaign.party.all()}
    past = removed_combatants.look_back(encounter, fight)
    fight = past.fight
    here = {who.member for who in past.everyone}
    absent = [character for key, character in characters.items() if key not in here and not character.retired]
    found = []
    for who in past.everyone:
        character = characters.get(who.member or 0)
        if character is None and not is_ally(fight, who):
            continue
        character = character or party.called(who.label, absent)  # a guest may be known by name
        back = Returning(fight, who, character, _has_moved_on(character, encounter, who))
        if back.is_here or _is_missed(past, back):
            found.append(back)
    return found


def _has_moved_on(character: Character | None, encounter: Encounter, who: Combatant) -> bool:
    if character is None or character.last_fight_id == encounter.pk:
        return False
    return who.member != character.key or who.member_revision != character.revision


def _is_missed(past: removed_combatants.LookBack, removed: Returning) -> bool:
    """A member who took part, or who has something to take home."""
    if removed.character is None:
        return False
    if past.took_part(removed.who):
        return True
    member = removed.character.member
    return not removed.moved_on and home_from(past.fight, removed.who, member) != member


def rejoining(encounter: Encounter, fight: Fight) -> list[Member]:
    """The members who are not in the fight. Whoever was removed from it comes back as they left."""
    past = removed_combatants.look_back(encounter, fight)
    fight = past.fight
    left_as = {who.member: who for who in past.everyone}
    characters = party.active(encounter.campaign)
    guests = [who for who in fight.combatants.values() if who.member is None and is_ally(fight, who)]
    here_as_guests = [party.called(who.label, characters) for who in guests]
    members = []
    for character in characters:
        who = left_as.get(character.key)
        if character in here_as_guests or (who and who.key in fight.combatants):
            continue
        if who and not _has_moved_on(character, encounter, who):
            members.append(home_from(fight, who, character.member))
        else:
            members.append(character.member)
    return members


def enlisting(encounter: Encounter, carried: Sequence[Returning]) -> tuple[Enlisting, ...]:
    """Ties each guest to their place in the party, so that a new name or a retirement cannot part them."""
    new_keys = count(party.unused_key(encounter.campaign))
    guests = []
    for back in carried:
        if back.character is None:
            guests.append(Enlisting(back.who.key, next(new_keys)))
        elif back.who.member != back.character.key and back.is_here:
            guests.append(Enlisting(back.who.key, back.character.key, back.character.revision))
    return tuple(guests)


def carry(
    encounter: Encounter,
    fight: Fight,
    keys: Collection[int],
    rid_of: RidOf | None = None,
    guests: Sequence[Enlisting] = (),
) -> None:
    """From these combatants to the party, which any guests among them join."""
    rid_of = rid_of or {}
    member_keys = {guest.who: guest.member for guest in guests}
    campaign = encounter.campaign
    with party_log.step(campaign, f"After “{encounter.name}”", encounter):
        for back in returning(encounter, fight):
            who = back.who
            if who.key not in keys:
                continue
            character = back.character or party.recruit(
                campaign, who.label, who.max_hp, who.sheet, member_keys.get(who.key)
            )
            if who.member != character.key:  # this still ties a guest to the fight if End is undone
                character.last_fight = encounter
                seats.guest_joins(campaign, who.label, character.key)
            character.become(home_from(back.fight, who, character.member, rid_of.get(who.key, ())))


@receiver(fights.written)
def follow_the_aftermath(encounter: Encounter, before: Fight, after: Fight, **_: Any) -> None:
    """Healing after the end, or its undoing, reaches those members who were hurt as the fight had them."""
    if not (before.ended and after.ended):
        return
    party_log.lock(encounter.campaign)
    in_step = {}
    tended = []
    for back in returning(encounter, after):
        was = before.combatants.get(back.who.key)
        if was is None or back.character is None:
            continue
        member = back.character.member
        if back.moved_on:
            now = tended_as(member, before, after, was.key) if back.is_here else member
            if now != member and not _has_fought_since(back.character, encounter):
                tended.append(now)
            continue
        unticked = left_behind(before, was, member)
        if home_from(before, was, member, unticked) == member:
            in_step[was.key] = unticked
    carry(encounter, after, in_step.keys(), in_step)
    if tended:  # not as from the fight, whose copies of them are still out of date
        with party_log.step(encounter.campaign, f"After “{encounter.name}”"):
            for member in tended:
                party.change(encounter.campaign, member)


def _has_fought_since(character: Character, encounter: Encounter) -> bool:
    if encounter.ended_at is None:  # an earlier Wrastle did not note when
        return True
    later = character.campaign.encounters.filter(ended_at__gt=encounter.ended_at)
    return later.filter(combatants__member=character.key, combatants__removed=False).exists()


@receiver(fights.written)
def keep_guests_seated(encounter: Encounter, before: Fight, after: Fight, **_: Any) -> None:
    """Undoing End makes guests of those who joined the party by it, and redoing it makes members of them."""
    if not (before.ended or after.ended) or encounter.campaign.running_id != encounter.pk:
        return
    for key in before.combatants.keys() & after.combatants.keys():
        was, now = before[key].member, after[key].member
        if was is None and now is not None:
            seats.guest_joins(encounter.campaign, after[key].label, now)
        elif was is not None and now is None:
            seats.guest_again(encounter.campaign, after[key].label, was)
