"""This module holds the headings and notices of the DM's table."""

from dataclasses import dataclass

from grapple_rules.fight.ruleset import Ruleset
from grapple_rules.games import game_of
from grapple_rules.variants import variant_of


@dataclass(frozen=True)
class Notice:
    text: str
    problem: bool = False


def rules_in_brief(rules: Ruleset) -> str:
    return " · ".join(filter(None, (game_of(rules).name, variant_of(rules).name, rules.house.name)))
