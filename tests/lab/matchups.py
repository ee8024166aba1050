from grapple_rules.lab.exact import Chain
from grapple_rules.lab.matchup import Matchup
from grapple_rules.lab.question import Question, rulesets_beside

from ..rules.table import Table, aramin, goblins


def unwatched(*done):
    pass


def matchup(*arrivals, **rules):
    """The last to arrive defends. Four goblins and Aramin, unless others are given."""
    fight = Table(*arrivals or (goblins(), aramin()), initiative=None, **rules).fight
    *attackers, defender = fight.combatants.values()
    return Matchup(fight.rules, attackers, defender)


def chain(matchup, **options):
    return Chain(matchup, 10**6, unwatched, **options)


def question(matchup, **details):
    return Question(matchup, tuple(rulesets_beside(matchup.rules).values()), **details)
