"""The DM's roster, and the DM's drawings of the grapples in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grapple_rules import advice, turns
from grapple_rules.english import figure
from grapple_rules.games import game_of
from grapple_rules.initiative import has_parting_blow, sides_in_play
from grapple_rules.state import Combatant, Fight, Side
from grapple_rules.statuses import can_act, is_out, statuses_of
from grapple_rules.variants import variant_of
from grapple_rules.variants.base import Tangle

from .drawing import Choice, Drawing, Figure, bar, itemised
from .odds import odds_in_brief
from .tags import Tag, tags


@dataclass(frozen=True)
class Row:
    who: Combatant
    ac: str
    hp: str
    tags: Sequence[Tag]
    acted: bool
    ready: bool  # "Select all" takes them
    out: bool
    selected: bool
    targeted: bool


@dataclass(frozen=True)
class Group:
    side: Side
    acting: bool
    rows: Sequence[Row]


def shown_ac(fight: Fight, ac: int, ascending: bool) -> int:
    """Also reads one back, since flipping twice changes nothing."""
    return game_of(fight.rules).flip_ac(ac) if ascending else ac


def groups(fight: Fight, selection: advice.Selection, ascending: bool) -> list[Group]:
    turn = turns.current(fight)

    def row(who: Combatant) -> Row:
        labels = list(tags(fight, who, for_players=False))
        if has_parting_blow(fight, who):
            labels.append(Tag("still strikes"))
        if turn and who.key in turn.keys:
            labels.append(Tag("acting"))
        if who.actions and not who.down and variant_of(fight.rules).acts_late(fight, who):
            labels.append(Tag("acts last", "quiet"))
        return Row(
            who,
            ac=figure(shown_ac(fight, who.ac, ascending)),
            hp=figure(who.hp),
            tags=labels + [Tag("hidden", "quiet")] * who.hidden,
            acted=not who.actions,
            ready=bool(who.actions) and can_act(fight, who) and not who.hidden,
            out=is_out(fight, who),
            selected=who.key in selection.by,
            targeted=who.key in selection.targets,
        )

    return [
        Group(side, bool(turn and side.key in turn.keys), [row(each) for each in fight.members(side.key)])
        for side in sides_in_play(fight)
    ]


def drawings(fight: Fight) -> list[Drawing]:
    return [_drawing(fight, tangle) for tangle in advice.tangles(fight)]


def _drawing(fight: Fight, tangle: Tangle) -> Drawing:
    def drawn(who: Combatant) -> Figure:
        return Figure(who.label, fight.in_party(who), who.hidden, reaching=who in tangle.reaching)

    return Drawing(
        victim=drawn(tangle.victim),
        state=", ".join(status.label for status in statuses_of(fight, tangle.victim)),
        around=[drawn(each) for each in (*tangle.holders, *tangle.reaching)],
        choices=[
            Choice(
                offer.action.label.lower(),
                f"({odds_in_brief(offer)})",
                itemised(offer.first_roll.modifiers if offer.first_roll else ()),
            )
            for offer in advice.open_to(fight, tangle)
        ],
        notes=[note.line(fight).text for note in tangle.notes],
        bar=bar(tangle.gauge),
    )
