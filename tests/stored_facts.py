"""Says of a fight and of a member what `stored/3/facts.json` says, which the release itself wrote."""

from grapple_rules.commands.lasting_effects import effects_of
from grapple_rules.fight.statuses import statuses_of
from grapple_rules.games import game_of
from grapple_rules.games.saves import saves_of
from tracker.campaigns import xp_totals


def state_of(fight):
    who = {}
    for one in fight.combatants.values():
        statuses = sorted(status.key for status in statuses_of(fight, one))
        who[one.label] = [one.hp, one.max_hp, one.sheet.ac, statuses, one.hidden]
    return {
        "round": fight.round,
        "ended": fight.ended,
        "grappling": fight.rules.grappling,
        "who": who,
        "holds": [[fight[hold.holder].label, fight[hold.target].label] for hold in fight.holds],
    }


def member_facts(campaign, found):
    member = found.member
    game = game_of(campaign.ruleset)
    return {
        "retired": found.retired,
        "dead": member.dead,
        "hp": member.hp,
        "max_hp": member.max_hp,
        "level": member.sheet.level,
        "ac": member.sheet.ac,
        "thac0": game.thac0(member.sheet),
        "saves": list(saves_of(game, member.sheet)),
        "weapon": member.sheet.weapon_name,
        "xp": xp_totals.of_member(campaign, member),
        "tags": list(effects_of(campaign.ruleset, member.lasting).values()),
    }
