"""The damage of a monster's hold, entered in its own turn."""

from collections.abc import Iterator

from ..errors import Refusal
from ..fight.state import Combatant, Fight
from ..play.scene import Scene
from ..powers.grips import is_due_to_squeeze, may_attack_while_gripping, squeeze
from .base import Action, Move, Prominence


class Squeeze(Action):
    key = "squeeze"
    label = "Squeeze"
    hotkey = "q"
    targeted = False

    def costs_action(self, fight: Fight, actor: Combatant) -> bool:
        return not may_attack_while_gripping(fight, actor)

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if not is_due_to_squeeze(fight, actor):
            yield Refusal(f"{actor.label} has nobody to squeeze this round.", firm=True)

    def resolve(self, scene: Scene, move: Move) -> None:
        for holder in move.by:
            squeeze(scene, holder)

    def prominence(self, fight: Fight, move: Move) -> Prominence:
        return "first"
