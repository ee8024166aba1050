"""What a member takes home from a fight, and what becomes of it between fights."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from ..dice import Dice
from ..dice.sources import TableDice
from ..engine import Command, run
from ..english import counted, listed
from ..fight.ruleset import Ruleset
from ..fight.spell_list import write_spell_list
from ..fight.state import Combatant, Fight
from ..fight.statuses import status_of
from ..games import game_of
from ..powers.conditions import time_in_words
from ..powers.lasting import Lasting, Lingering, after_a_night, what_lasts, with_a_level_back
from .combatants import Edit, new_fight
from .joining import JoinParty, Member, after_rest, lasting_figures, levels_between, members_in
from .wounds import Damage, Heal

LEVELS = "levels"
SPELLS = "spells"
POWERS = "powers"
_NIGHTS_IN_A_FULL_REST = 365


@dataclass(frozen=True)
class Burden:
    """One thing that lasts, besides wounds. The DM can be rid of each by itself."""

    key: str
    words: str


def burdens(rules: Ruleset, lasting: Lasting) -> list[Burden]:
    found = {}
    for lingering in lasting.conditions:
        words = f"secretly {lingering.label}" if lingering.condition.secret else lingering.label
        if lingering.rounds:
            words += f" for {time_in_words(Fight(rules), lingering.rounds)}"
        found[_key_of(lingering)] = words
    if lasting.levels_lost:
        found[LEVELS] = f"lost {counted(lasting.levels_lost, 'level')}"
    if lasting.spells_cast:
        found[SPELLS] = f"has cast {write_spell_list(lasting.spells_cast)}"
    if lasting.powers_used:
        found[POWERS] = f"has used {listed(dict.fromkeys(lasting.powers_used))}"
    return [Burden(key, words) for key, words in found.items()]


def burdens_from(fight: Fight, who: Combatant, member: Member) -> list[Burden]:
    """What they would take home. A level that the party already knows to be lost is not asked about again."""
    if who.dead:
        return []
    newly_lost = levels_between(who.sheet, member.sheet)
    return burdens(fight.rules, replace(what_lasts(fight, who), levels_lost=newly_lost))


def home_from(fight: Fight, who: Combatant, member: Member, rid_of: Collection[str] = ()) -> Member:
    """The member as the fight has left them, but for the burdens with these keys."""
    known = member.lasting
    lasting = _without(what_lasts(fight, who), rid_of)
    lasting = replace(lasting, levels_lost=known.levels_lost, max_hp_lost=known.max_hp_lost)
    hp = _hit_points_at_home(who)
    home = replace(member, hp=hp, max_hp=who.max_hp, dead=who.dead, lasting=lasting)
    taken = max(0, member.max_hp - who.max_hp)
    if LEVELS in rid_of:  # the hit points that went with the level come back with it
        return replace(home, hp=hp + taken, max_hp=who.max_hp + taken)
    home = home.with_sheet(member.sheet.with_figures(lasting_figures(who.sheet)))
    newly_lost = levels_between(who.sheet, member.sheet)
    if not newly_lost:
        return home
    levels_lost = known.levels_lost + newly_lost
    lasting = replace(lasting, levels_lost=levels_lost, max_hp_lost=known.max_hp_lost + taken)
    return replace(home, lasting=lasting)


def tended_as(member: Member, before: Fight, after: Fight, key: int) -> Member:
    """For a member who has changed since the fight, as by a new level. Their wounds and their conditions
    each follow what is done there, so long as those are still as the fight had them."""
    was, now = before[key], after[key]
    hp_was, hp_now = _hit_points_at_home(was), _hit_points_at_home(now)
    as_hurt = member.hp == hp_was or member.max_hp - member.hp == was.max_hp - hp_was
    if as_hurt and member.dead == was.dead:
        hp = hp_now if was.down or now.down else member.hp + hp_now - hp_was
        if (hp_now, now.dead) != (hp_was, was.dead):
            member = replace(member, hp=min(hp, member.max_hp), dead=now.dead)
    if member.lasting.conditions == what_lasts(before, was).conditions:
        lasting = replace(member.lasting, conditions=what_lasts(after, now).conditions)
        member = replace(member, lasting=lasting)
    return member


def _hit_points_at_home(who: Combatant) -> int:
    return who.hp if who.dead else who.hp + who.temporary


def left_behind(fight: Fight, who: Combatant, member: Member) -> set[str]:
    """The keys of the burdens that they have in the fight, and not in the party."""
    taken_home = {burden.key for burden in burdens(fight.rules, member.lasting)} - {LEVELS}
    return {burden.key for burden in burdens_from(fight, who, member)} - taken_home


def relieved(member: Member, key: str) -> Member:
    """Lost levels come back one at a time."""
    if key != LEVELS or not member.lasting.levels_lost:
        return replace(member, lasting=_without(member.lasting, [key]))
    sheet, max_hp = with_a_level_back(member.sheet, member.max_hp, member.lasting)
    hp = member.hp + max_hp - member.max_hp if member.hp > 0 else member.hp
    return replace(member.with_sheet(sheet), hp=hp, max_hp=max_hp)


def rested(member: Member, rules: Ruleset, healing: Dice | None, random: Random) -> Member:
    """A night passes. With no `healing`, as many pass as it takes."""
    if member.dead:
        return member
    nights = _NIGHTS_IN_A_FULL_REST if healing is None else 1
    lasting = after_a_night(member.lasting, game_of(rules), nights)
    return replace(member, hp=after_rest(member, healing, random), lasting=lasting)


def between_fights(member: Member, rules: Ruleset, sign: str, amount: str) -> Member:
    """Healed (+), hurt (-) or set (=). It is played as a fight, so the same rules decide death."""
    dice = TableDice(roll="all")
    fight = run(new_fight(rules), JoinParty((member,)), dice).fight
    key = members_in(fight)[member.key].key
    command: Command
    if sign == "+":
        command = Heal((key,), amount)
    elif sign == "-":
        command = Damage((key,), amount)
    else:
        command = Edit(key, None, None, standing={"hp": int(amount)})
    who = run(fight, command, dice).fight[key]
    return replace(member, hp=who.hp, dead=who.dead)


def _key_of(lingering: Lingering) -> str:
    return f"condition {status_of(lingering.condition).key}"


def _without(lasting: Lasting, keys: Collection[str]) -> Lasting:
    return replace(
        lasting,
        conditions=tuple(lingering for lingering in lasting.conditions if _key_of(lingering) not in keys),
        spells_cast=() if SPELLS in keys else lasting.spells_cast,
        powers_used=() if POWERS in keys else lasting.powers_used,
    )
