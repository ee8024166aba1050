"""These are actions and notes that several variants share, most of them the three published systems."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from .. import actions
from ..actions import Move
from ..codec import Count
from ..dice.rolls import Checked
from ..errors import Refusal
from ..fight.events import names
from ..fight.state import Combatant, Fight, keys_of
from ..fight.statuses import STUNNED
from ..play.scene import Scene
from .base import Rule
from .variant_state import VariantState

DERIVED_FIGURES = Rule(
    "Figures",
    "Whatever you have not typed is derived. Strength is 9, 12 or 18 by size, and then gives no bonus. "
    "Dexterity is 10. Weight is 175 lb at six feet, and goes by the cube of height. There are two legs. "
    "Armour goes by its points of AC: leather at 2, mail at 3 to 5 and plate at 6 or more, but none for a "
    "creature with natural weapons.",
    ruling=True,
)


@dataclass(frozen=True)
class _Marks:
    marked: frozenset[Count] = frozenset()


class RoundMarks(VariantState[_Marks]):
    """It marks those to whom something has happened this round. The variant clears it as the round closes."""

    def __init__(self) -> None:
        super().__init__(_Marks)

    def has(self, fight: Fight, who: Combatant) -> bool:
        return who.key in self.read(fight).marked

    def mark(self, scene: Scene, group: Iterable[Combatant]) -> None:
        self.write(scene, _Marks(self.read(scene.fight).marked.union(keys_of(group))))

    def gists(self, fight: Fight, defender: int) -> dict[int, bool]:
        return dict.fromkeys(self.read(fight).marked, True)


def stun(scene: Scene, who: Combatant, rolls: Sequence[Checked] = ()) -> None:
    """Stuns them for one round. Nobody keeps it up, and the stunned let go."""
    if not scene.now(who).down:
        scene.tell("{target} is stunned.", target=who, rolls=rolls)
        scene.inflict(who, STUNNED, scene.last_round_of(who, 1))
        scene.let_go([who])


class DieByDie(actions.Action):
    """Which die comes next depends on the last, so a handful of attack rolls cannot be typed ahead."""

    takes_modifier = True

    def attack_rolls(self, fight: Fight, move: Move) -> int:
        return 1


class WithOrWithoutHold(actions.Action):
    """It is open to the free against anyone, and to a holder against their victim from the next round."""

    while_holding = True

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        yield from super().actor_objections(fight, actor, move)
        hold = fight.hold_by(actor)
        if hold and hold.since_round >= fight.round:
            yield Refusal(f"{actor.label} took hold only this round.")


class Pummel(WithOrWithoutHold, DieByDie):
    key = "pummel"
    label = "Pummel"
    hotkey = "m"


class Overbear(actions.Action):
    key = "overbear"
    label = "Overbear"
    hotkey = "o"
    grabs = True

    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        yield from super().objections(fight, move)
        for who in (move.target, *move.by):
            if who.prone:
                yield Refusal(f"{who.label} is prone.")


class AttackOnHolder(actions.Attack):
    """The held may attack, but only a holder."""

    def while_held(self, fight: Fight, actor: Combatant) -> bool:
        return not actor.pinned

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        yield from super().actor_objections(fight, actor, move)
        holders = fight.holders_of(actor)
        at_holders = all(target in holders for target in move.targets)
        if self.hindered(fight, actor) and not at_holders:
            yield Refusal(f"{actor.label} is held, and can strike only at {names(holders)}.")

    def manner(self, fight: Fight, move: Move) -> str:
        return "a holder" if self.hindered(fight, move.primary) else ""
