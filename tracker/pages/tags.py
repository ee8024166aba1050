"""The little labels beside a name in a roster."""

from collections.abc import Iterator
from dataclasses import dataclass

from grapple_rules.english import counted
from grapple_rules.events import UNSEEN
from grapple_rules.games import is_dead
from grapple_rules.state import Combatant, Fight
from grapple_rules.statuses import ANCHORED, HELD, STATUSES, lasting_statuses


@dataclass(frozen=True)
class Tag:
    text: str
    kind: str = "hold"


def tags(fight: Fight, who: Combatant, *, for_players: bool) -> Iterator[Tag]:
    if who.down:
        yield Tag("dead" if is_dead(fight.rules, who) else "down", "down")
        return
    holders = fight.holders_of(who)
    countable = not (for_players and any(each.hidden for each in holders))
    for status in lasting_statuses(fight, who):
        yield Tag(status.label + f" by {len(holders)}" * (countable and status in (HELD, ANCHORED)))
    if victim := fight.victim_of(who):
        yield Tag(f"holding {UNSEEN if for_players and victim.hidden else victim.label}")
    longest_last = sorted(fight.conditions_on(who), key=lambda each: each.last_round)
    for key, last_round in {each.status: each.last_round for each in longest_last}.items():
        left = last_round - fight.round
        yield Tag(f"{STATUSES[key].label}, {counted(left, 'more round') if left > 0 else 'this round'}")
