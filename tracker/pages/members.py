"""The party, as the campaign's page shows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from grapple_rules.commands.lasting_effects import Burden, burdens, rested

from ..campaigns import party_log, xp_totals
from ..models import Campaign, Character
from .creatures import CreatureSummary, brief


@dataclass(frozen=True)
class MemberRow:
    character: Character
    brief: CreatureSummary
    total: xp_totals.Total
    burdens: Sequence[Burden]


def party_context(campaign: Campaign) -> dict[str, Any]:
    rules = campaign.ruleset
    scale = campaign.scale()
    characters = list(campaign.party.all())
    totals = xp_totals.of_party(campaign, characters)
    rows = []
    retired = []
    needs_rest = False
    for character in characters:
        if character.retired:
            retired.append(character)
            continue
        member = character.member
        in_brief = brief(member.name, member.sheet, scale)
        rows.append(MemberRow(character, in_brief, totals[member.key], burdens(rules, member.lasting)))
        if rested(member, rules, None, Random()) != member:
            needs_rest = True
    to_undo = party_log.next_to_undo(campaign)
    return {
        "campaign": campaign,
        "members": rows,
        "retired": retired,
        "needs_rest": needs_rest,
        "to_undo": to_undo,
        "to_redo": party_log.next_to_redo(campaign),
        "version": party_log.version(to_undo),
    }
