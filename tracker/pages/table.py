"""The DM's table: everything that its regions show."""

from dataclasses import dataclass, replace
from typing import Any

from grapple_rules import advice, rounds
from grapple_rules.english import listed
from grapple_rules.games import game_of
from grapple_rules.ruleset import Ruleset
from grapple_rules.state import Fight
from grapple_rules.variants import variant_of

from .. import fights
from ..forms.table import ActionForm, InitiativeForm
from ..models import Encounter
from . import panel, roster
from .log import log


@dataclass(frozen=True)
class Notice:
    text: str
    problem: bool = False


def rules_in_brief(rules: Ruleset) -> str:
    return " · ".join(filter(None, (game_of(rules).name, variant_of(rules).name, rules.house.name)))


def panel_context(
    encounter: Encounter,
    fight: Fight,
    form: ActionForm | None = None,
    initiative: InitiativeForm | None = None,
) -> dict[str, Any]:
    """`form` holds what the DM picked or typed. Without one, the page proposes the next step."""
    ascending = encounter.campaign.ascending_ac
    coming = rounds.next_sides(fight)
    selection = _still_there(fight, form.selection()) if form else advice.propose(fight)
    context: dict[str, Any] = {
        "encounter": encounter,
        "base": encounter.get_absolute_url(),
        "fight": fight,
        "form": form or ActionForm(),
        "on_screen": encounter.campaign.running_id == encounter.pk,
        "next_turn": listed(side.name for side in coming),
    }
    if progress := fights.progress(encounter, fight):
        selection = advice.Selection(progress.pending.command.by, progress.pending.command.target)
        context["rolling"] = panel.rolling(progress, ascending)
    elif selection.by and not initiative:
        context["choosing"] = panel.choosing(fight, selection, form.action if form else "", ascending)
    elif fight.combatants and (initiative or not coming):
        context["initiative"] = initiative or InitiativeForm(fight=fight)
    return context | {"selection": selection}


def table_context(
    encounter: Encounter,
    fight: Fight,
    form: ActionForm | None = None,
    initiative: InitiativeForm | None = None,
) -> dict[str, Any]:
    context, campaign = panel_context(encounter, fight, form, initiative), encounter.campaign
    return context | {
        "rules": rules_in_brief(fight.rules),
        "campaign_rules": rules_in_brief(campaign.ruleset) if campaign.ruleset != fight.rules else "",
        "order": rounds.in_order(rounds.sides_in_play(fight)),
        "groups": roster.groups(fight, context["selection"], campaign.ascending_ac),
        "drawings": roster.drawings(fight),
        "log": log(encounter),
        "can_redo": fights.undone(encounter).exists(),
    }


def _still_there(fight: Fight, selection: advice.Selection) -> advice.Selection:
    by = [fight[key] for key in dict.fromkeys(selection.by) if key in fight.combatants]
    keys, target = tuple(each.key for each in by), selection.target
    if target not in fight.combatants or target in keys:
        target = advice.likely_target(fight, by)
    return replace(selection, by=keys, target=target)
