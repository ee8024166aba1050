"""How the rules lab should wrestle under a variant."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from ..state import Combatant, Fight
from ..statuses import Status


@dataclass(frozen=True)
class Tactics:
    """Attackers with no hold grapple. Actions are named by key, and one that is refused is passed over."""

    words: str
    goal: Status  # what counts as taken down
    defence: str  # the defender's answer
    follow_up: str | None = None  # what holders do
    pile_on: bool = False  # otherwise only the holders take part in a round that opens with a hold
    defender_first: bool = False  # whatever the initiative

    # These two let exact odds skip cases that come to the same thing.
    # A contest is an attack roll each, or none, and then dice added up against the defender's. Only the
    # number of hits and the margin count, and any win for the attackers is as good as another.
    contest: bool = False
    # All that still matters of an attacker in `variant_state`, given the defender. Falsy for nothing.
    gist: Callable[[Fight, Combatant, Combatant], Hashable] = lambda fight, attacker, defender: None
