"""This module makes the DM's drawings of the grapples."""

from grapple_rules import advice
from grapple_rules.fight.state import Combatant, Fight
from grapple_rules.fight.statuses import statuses_of
from grapple_rules.variants import hold_name
from grapple_rules.variants.base import Tangle

from ..players.drawing import Drawing, Figure, VictimChoice, bar, itemised
from .odds import odds_in_brief


def drawings(fight: Fight) -> list[Drawing]:
    return [_drawing(fight, tangle) for tangle in advice.tangles(fight)]


def _drawing(fight: Fight, tangle: Tangle) -> Drawing:
    def drawn(who: Combatant) -> Figure:
        reaching = who in tangle.reaching
        return Figure(who.label, fight.in_party(who), who.hidden, reaching, hold_name(fight, who))

    return Drawing(
        victim=drawn(tangle.victim),
        state=", ".join(status.label for status in statuses_of(fight, tangle.victim)),
        around=tuple(drawn(who) for who in (*tangle.holders, *tangle.reaching)),
        choices=tuple(_choice(fight, offer) for offer in advice.open_to(fight, tangle)),
        notes=tuple(note.line(fight).text for note in tangle.notes),
        bar=bar(tangle.gauge),
    )


def _choice(fight: Fight, offer: advice.Offer) -> VictimChoice:
    modifiers = offer.first_roll.modifiers if offer.first_roll else ()
    return VictimChoice(offer.in_words(fight), f"({odds_in_brief(offer)})", itemised(modifiers))
