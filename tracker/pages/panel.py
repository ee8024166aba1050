"""The action panel: what the selected combatants may do, or the die that an action is waiting for."""

from collections.abc import Sequence
from dataclasses import dataclass

from grapple_rules import advice
from grapple_rules.actions import Action
from grapple_rules.english import listed, sentence_case
from grapple_rules.events import names
from grapple_rules.rolls import Checked
from grapple_rules.state import Combatant, Fight

from ..fights import Progress
from .odds import Sums, odds_in_brief, sums


@dataclass(frozen=True)
class Cast:
    name: str
    party: bool


@dataclass(frozen=True)
class Input:
    html_name: str
    label: str
    proposed: str
    typed: str


@dataclass(frozen=True)
class Card:
    action: Action
    odds: str
    outlook: str
    sums: Sums | None
    inputs: Sequence[Input]
    led_by: str
    singly: bool  # several act, and each rolls in turn
    ruling: bool


@dataclass(frozen=True)
class Barred:
    reason: str
    firm: bool
    actions: Sequence[Action]

    @property
    def labels(self) -> str:
        return sentence_case(listed(each.label.lower() for each in self.actions))


@dataclass(frozen=True)
class Choosing:
    by: Cast
    target: Cast | None
    cards: Sequence[Card]
    chosen: Card | None
    leaders: Sequence[Combatant]
    barred: Sequence[Barred]
    obviously_barred: Sequence[Barred]

    @property
    def rolls(self) -> list[tuple[str, Sums]]:
        return [(card.action.key, card.sums) for card in self.cards if card.sums]

    @property
    def attack_rolls(self) -> str:
        """The actions that the DM's modifier applies to."""
        return " ".join(key for key, sums in self.rolls if sums.is_attack)


@dataclass(frozen=True)
class Step:
    label: str
    working: str
    roll: str
    success: bool | None  # None for damage and the like


@dataclass(frozen=True)
class Rolling:
    action: str
    by: Cast
    target: Cast | None
    steps: Sequence[Step]
    sums: Sums

    @property
    def rolls(self) -> list[tuple[str, Sums]]:
        return [("", self.sums)]


def choosing(fight: Fight, selection: advice.Selection, action: str, ascending: bool) -> Choosing:
    offers = advice.offers(fight, selection)
    cards = [_card(fight, each, selection, ascending) for each in offers if not each.refusal]
    aimed = not cards or any(card.action.targeted for card in cards)
    return Choosing(
        by=_cast(fight, selection.by),
        target=_cast(fight, [selection.target]) if selection.target and aimed else None,
        cards=cards,
        chosen=next((card for card in cards if card.action.key == action), cards[0] if cards else None),
        leaders=[fight[key] for key in selection.by] if any(card.led_by for card in cards) else (),
        barred=_barred(offers, obvious=False),
        obviously_barred=_barred(offers, obvious=True),
    )


def rolling(progress: Progress, ascending: bool) -> Rolling:
    fight, command = progress.fight, progress.pending.command
    steps = [
        Step(each.check.label, each.working, roll, each.success)
        if isinstance(each, Checked)
        else Step(each.roll.label, each.working, roll, None)
        for roll, each in progress.results.items()
    ]
    return Rolling(
        action=command.read(fight)[0].label,
        by=_cast(fight, command.by),
        target=_cast(fight, [command.target]) if command.target else None,
        steps=steps,
        sums=sums(fight, progress.request, ascending),
    )


def _cast(fight: Fight, keys: Sequence[int]) -> Cast:
    return Cast(names(fight[key] for key in keys), fight.in_party(fight[keys[0]]))


def _card(fight: Fight, offer: advice.Offer, selection: advice.Selection, ascending: bool) -> Card:
    action, command, roll = offer.action, offer.command, offer.first_roll
    several = bool(command.by[1:])
    odds = odds_in_brief(offer)
    return Card(
        action,
        odds=odds + " each" * (offer.alike and not action.one_roll),
        outlook=offer.outlook if offer.outlook != odds else "",
        sums=sums(fight, roll, ascending) if roll else None,
        inputs=[
            Input(
                each.key,
                each.label,
                str(command.inputs.get(each.key, "")),
                str(selection.inputs.get(each.key, "")),
            )
            for each in action.inputs
        ],
        led_by=fight[command.by[0]].label if several and action.one_roll and not offer.alike else "",
        singly=several and not action.one_roll,
        ruling=command.anyway,
    )


def _barred(offers: Sequence[advice.Offer], obvious: bool) -> list[Barred]:
    reasons: dict[tuple[str, bool], list[Action]] = {}
    for offer in offers:
        if offer.refusal and offer.refusal.obvious == obvious:
            reasons.setdefault((offer.refusal.reason, offer.refusal.firm), []).append(offer.action)
    return [Barred(reason, firm, actions) for (reason, firm), actions in reasons.items()]
