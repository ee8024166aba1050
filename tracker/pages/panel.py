"""The action panel: what the selected combatants will probably do. The rest waits under More."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grapple_rules import advice
from grapple_rules.actions import Action, casting
from grapple_rules.advice import offering, targets
from grapple_rules.engine import actions_for
from grapple_rules.english import listed, sentence_case
from grapple_rules.fight.state import Combatant, Fight, keys_of
from grapple_rules.games import Scale
from grapple_rules.variants import variant_of

from . import subject
from .action_cards import ActionCard, Input, NamedGroup, Tile, Ways, Working, card, cast
from .actor_summary import ActorSummary, Dossier, brief, dossier
from .dangers import Danger, of_targets

Aimed = tuple[advice.Offer, advice.Selection]


@dataclass(frozen=True)
class Asked:
    """How the DM has left the panel, besides who is ticked."""

    action: str = ""
    meaning: str = ""
    more: bool = False
    loose: bool = True  # the targets are only proposed, so each action may have its own
    standing: tuple[int, ...] = ()  # those already proposed for `action`


class Aim(NamedTuple):
    """The end of the heading, and the warnings beneath it, for the actions that share these targets."""

    actions: str
    word: str
    target: NamedGroup
    dangers: tuple[Danger, ...]
    shown: bool


class Hotkey(NamedTuple):
    """Of an action that is under More."""

    action: str
    key: str


class Barred(NamedTuple):
    reason: str
    firm: bool
    actions: tuple[Action, ...]
    labels: str


@dataclass(frozen=True)
class More:
    tiles: Sequence[Tile]
    inputs: Sequence[Input]
    barred: Sequence[Barred]
    dossier: Dossier | None
    actors: Sequence[Combatant]

    @property
    def any_hidden(self) -> bool:
        return any(who.hidden for who in self.actors)

    @property
    def any_in_view(self) -> bool:
        return not all(who.hidden for who in self.actors)


@dataclass(frozen=True)
class Choosing:
    by: NamedGroup
    aims: Sequence[Aim]
    brief: ActorSummary
    tiles: Sequence[Tile]
    hotkeys: Sequence[Hotkey]
    keys_taken: Sequence[str]  # by the actions, whose claim comes first
    workings: Sequence[Working]
    ways: Sequence[Ways]
    chosen: Tile | None
    modified: str  # the actions that the DM's modifier applies to
    barred: Sequence[Barred]
    more: More | None
    loose: bool
    offers_chance: bool  # a random target is worth a button of its own
    swap: str  # whom the DM picked as a target, and may have meant as the actor
    selection: advice.Selection  # with the chosen action's targets
    subject: str


def choosing(fight: Fight, selection: advice.Selection, asked: Asked, scale: Scale) -> Choosing:
    offered, hotkeys, refused = _sorted_out(fight, selection, asked)
    group = [fight[key] for key in selection.by]
    chosen = _chosen(fight, offered, asked.action, group[0])
    cards: list[ActionCard] = []
    tiles = []
    rare_tiles = []
    for offer, aimed in offered:
        made = card(fight, offer, aimed, scale, chosen=offer is chosen, meaning=asked.meaning)
        cards.append(made)
        if offer is chosen:
            selection = aimed
        if offer.prominence == "rare" and asked.more:
            rare_tiles.append(made.tile)
        else:
            tiles.append(made.tile)

    barred, obviously_barred = _barred(fight, refused, all_of_them=asked.more or not tiles)
    if not (tiles or barred):
        barred, obviously_barred = obviously_barred, []
    named = [fight[key] for key in selection.targets]
    more = None
    if asked.more:
        seldom = [field for made in cards for field in made.seldom]
        more = More(rare_tiles, seldom, obviously_barred, dossier(fight, group), group)
    return Choosing(
        by=cast(fight, group),
        aims=_aims(fight, offered, chosen, selection),
        brief=brief(fight, group),
        tiles=tiles,
        hotkeys=hotkeys,
        keys_taken=[made.tile.hotkey for made in cards],
        workings=[made.working for made in cards],
        ways=[made.ways for made in cards if made.ways],
        chosen=next((made.tile for made in cards if made.tile.chosen), None),
        modified=" ".join(made.tile.key for made in cards if made.takes_modifier),
        barred=barred,
        more=more,
        loose=asked.loose,
        offers_chance=asked.loose and not fight.in_party(group[0]),
        swap="" if asked.loose or all(who.down for who in named) else cast(fight, named).name,
        selection=selection,
        subject=subject.of_action(fight, selection),
    )


def _sorted_out(
    fight: Fight, selection: advice.Selection, asked: Asked
) -> tuple[list[Aimed], list[Hotkey], list[advice.Offer]]:
    """Odds take a dry run, so a rare action gets only its hotkey until it is wanted."""
    offered = []
    hotkeys = []
    refused = []
    for action in actions_for(fight, selection.by):
        is_asked_for = asked.more or action.key == asked.action
        if action.odds_on_request and not (action.hotkey or is_asked_for):
            continue
        aimed = _aimed(fight, action, selection, asked)
        offer = offering.allowed(fight, action, aimed)
        is_wanted = offer.prominence != "rare" or is_asked_for
        if is_wanted:
            offer = offering.worked_out(fight, offer, aimed)
        if offer.refusal:
            refused.append(offer)
        elif is_wanted:
            offered.append((offer, aimed))
        else:
            hotkeys.append(Hotkey(action.key, action.hotkey))
    offered.sort(key=lambda pair: pair[0].rank)
    return offered, hotkeys, refused


def _aimed(fight: Fight, action: Action, selection: advice.Selection, asked: Asked) -> advice.Selection:
    if not asked.loose:
        return selection
    if asked.standing and action.key == asked.action:
        return replace(selection, targets=asked.standing)
    return targets.aimed(fight, action, selection)


def _chosen(fight: Fight, offered: Sequence[Aimed], asked_for: str, actor: Combatant) -> advice.Offer | None:
    for offer, _ in offered:
        if offer.action.key == asked_for:
            return offer
    for offer, _ in offered:
        # Letting go and the like are never one stray Enter away.
        if offer.prominence != "rare" and (offer.first_roll or offer.action.costs_action(fight, actor)):
            return offer
    return None


def _aims(
    fight: Fight, offered: Sequence[Aimed], chosen: advice.Offer | None, selection: advice.Selection
) -> list[Aim]:
    if not chosen:
        named = [fight[key] for key in selection.targets]
        return [Aim("", "against", cast(fight, named), of_targets(named), shown=True)] if named else []
    sharing: dict[tuple[str, tuple[int, ...], bool], list[str]] = {}
    for offer, _ in offered:
        move = offer.move
        if move and move.targets:
            is_a_kindness = not offer.action.violent and move.target.side == move.primary.side
            word = "for" if is_a_kindness else "against"
            by_a_power = isinstance(offer.action, (casting.CastSpell, casting.UsePower)) or bool(
                move.primary.sheet.powers
            )
            sharing.setdefault((word, keys_of(move.targets), by_a_power), []).append(offer.action.key)
    aims = []
    for (word, keys, by_a_power), actions in sharing.items():
        named = [fight[key] for key in keys]
        shown = chosen.action.key in actions
        dangers = of_targets(named, immunities=by_a_power)
        aims.append(Aim(" ".join(actions), word, cast(fight, named), dangers, shown))
    return aims


def _barred(
    fight: Fight, refused: Sequence[advice.Offer], all_of_them: bool
) -> tuple[list[Barred], list[Barred]]:
    """Those that the DM may wonder at, and those that go without saying."""
    own_actions = variant_of(fight.rules).actions
    puzzling = []
    obvious = []
    for offer in refused:
        assert offer.refusal
        if not offer.refusal.obvious and offer.action in own_actions:
            puzzling.append(offer)
        elif all_of_them:
            obvious.append(offer)
    return _by_reason(puzzling), _by_reason(obvious)


def _by_reason(refused: Sequence[advice.Offer]) -> list[Barred]:
    reasons: dict[tuple[str, bool], list[Action]] = {}
    for offer in refused:
        assert offer.refusal
        reasons.setdefault((offer.refusal.reason, offer.refusal.firm), []).append(offer.action)
    barred = []
    for (reason, firm), actions in reasons.items():
        labels = sentence_case(listed(action.label.lower() for action in actions))
        barred.append(Barred(reason, firm, tuple(actions), labels))
    return barred
