"""The DM's roster has a row for each combatant, with like creatures folded together."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grapple_rules import advice
from grapple_rules.english import figure, plural, spans
from grapple_rules.fight.events import by_kind
from grapple_rules.fight.state import Combatant, Fight, Side
from grapple_rules.fight.statuses import AFFLICTIONS, CASTING, STATUSES, can_act, is_helpless, status_of
from grapple_rules.games import Scale
from grapple_rules.play.attack import armour_class
from grapple_rules.play.initiative import has_parting_blow, sides_in_play
from grapple_rules.variants import variant_of

from ..players.tags import Tag, running, tags
from .dangers import danger_tags, standing

ALWAYS_FOLDED = 6  # like creatures, however short the roster
LONG_ROSTER = 12  # beyond this, any three alike are folded


class Badge(NamedTuple):
    text: str
    kind: str
    ends: str = ""  # the key of the status that its cross ends
    bearers: tuple[int, ...] = ()


class RosterRow(NamedTuple):
    key: int
    label: str
    number: int | None
    standing: str
    dangers: tuple[Tag, ...]
    initiative: int | None
    ac: str
    hp: int
    max_hp: int
    notes: str
    badges: tuple[Badge, ...]
    state: str  # classes for the stylesheet and the arrow keys
    gone: str  # how, for those who are folded away
    ready: bool  # a second press of "Select all" leaves them
    selected: bool
    targeted: bool


class FallenRow(NamedTuple):
    """This row keeps the slain and the fled behind one word."""

    words: str
    rows: tuple[RosterRow, ...]
    open: bool


class MobRow(NamedTuple):
    """This row holds like creatures, with their badges gathered up."""

    name: str
    first: RosterRow
    up: str
    ac: str
    chips: tuple[RosterRow, ...]
    gone: FallenRow | None
    badges: tuple[Badge, ...]


class RosterSide(NamedTuple):
    side: Side
    acting: bool
    lines: Sequence[RosterRow | MobRow]
    gone: FallenRow | None


def groups(fight: Fight, selection: advice.Selection, scale: Scale) -> list[RosterSide]:
    least_folded = 3 if len(fight.combatants) > LONG_ROSTER else ALWAYS_FOLDED
    shown = []
    for side in sides_in_play(fight):
        lines: list[RosterRow | MobRow] = []
        gone = []
        for like in by_kind(fight.members(side.key)):
            rows = [_row(fight, who, selection, scale) for who in like]
            if len(rows) >= least_folded:
                lines.append(_fold(like[0].name, rows))
            else:
                lines += [row for row in rows if not row.gone]
                gone += [row for row in rows if row.gone]
        shown.append(RosterSide(side, side.key in fight.acting, lines, _folded_away(gone)))
    return shown


def _row(fight: Fight, who: Combatant, selection: advice.Selection, scale: Scale) -> RosterRow:
    able = can_act(fight, who)
    in_party = fight.in_party(who)
    return RosterRow(
        key=who.key,
        label=who.label,
        number=who.number,
        standing="" if in_party else standing(who.sheet),
        dangers=() if in_party else danger_tags(who.sheet),
        initiative=who.initiative,
        ac=figure(scale.shown(armour_class(fight, who))),
        hp=who.hp,
        max_hp=who.max_hp,
        notes=who.sheet.notes,
        badges=tuple(_badges(fight, who, able)),
        state=" ".join(_states(fight, who, able)),
        gone="" if in_party else _how_gone(who),
        ready=bool(who.actions) and able and not who.hidden,
        selected=who.key in selection.by,
        targeted=who.key in selection.targets,
    )


def _how_gone(who: Combatant) -> str:
    if who.dead:
        return "slain"
    return STATUSES[who.fate].label if who.gone else ""


def _badges(fight: Fight, who: Combatant, able: bool) -> Iterator[Badge]:
    statuses = {running(fight, condition): status_of(condition) for condition in fight.conditions_on(who)}
    for tag in tags(fight, who, for_players=False):
        status = statuses.get(tag.text)
        if not status:
            yield Badge(tag.text, tag.kind)
            continue
        is_magical = status.key in AFFLICTIONS or status.key == CASTING.key
        yield Badge(tag.text, "power" if is_magical else tag.kind, status.key, (who.key,))
    if who.key in fight.acting:
        yield Badge("acting", "hold")
    if has_parting_blow(fight, who):
        yield Badge("still strikes", "hold")
    if who.actions and able and variant_of(fight.rules).acts_late(fight, who):
        yield Badge("acts last", "quiet")
    if who.hidden:
        yield Badge("hidden", "quiet")


def _states(fight: Fight, who: Combatant, able: bool) -> Iterator[str]:
    if who.down or who.gone:
        yield "down"
    elif not who.actions:
        yield "acted"
    elif not able:
        yield "out"
    if (who.down and not who.dead) or is_helpless(fight, who):
        yield "stricken"
    if who.hidden:
        yield "unseen"
    if who.hp * 2 <= who.max_hp:
        yield "low"


def _folded_away(rows: Sequence[RosterRow]) -> FallenRow | None:
    if not rows:
        return None
    counts = Counter(row.gone for row in rows)
    words = ", ".join(f"{count} {how}" for how, count in counts.items())
    in_play = any(row.selected or row.targeted for row in rows)
    return FallenRow(words, tuple(rows), open=in_play)


def _fold(name: str, rows: Sequence[RosterRow]) -> MobRow:
    """One of the slain who still has a blow to strike keeps their badge."""
    bearers: dict[Badge, list[RosterRow]] = {}
    for row in rows:
        for badge in row.badges:
            if badge.text not in ("dead", row.gone):
                bearers.setdefault(badge._replace(bearers=()), []).append(row)
    badges = []
    for badge, like in bearers.items():
        numbers = ", ".join(spans(row.number or 1 for row in like))
        keys = tuple(row.key for row in like)
        badges.append(badge._replace(text=f"#{numbers} {badge.text}", bearers=keys))
    up = sum("down" not in row.state for row in rows)
    return MobRow(
        plural(name),
        first=rows[0],
        up=str(up) if up == len(rows) else f"{up} of {len(rows)}",
        ac="/".join(dict.fromkeys(row.ac for row in rows)),
        chips=tuple(row for row in rows if not row.gone),
        gone=_folded_away([row for row in rows if row.gone]),
        badges=tuple(badges),
    )
