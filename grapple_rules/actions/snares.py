"""Breaking free of a web or a net is the same under every variant."""

from collections.abc import Iterator

from ..errors import Refusal
from ..fight.state import Combatant, Fight
from ..fight.statuses import imposed_statuses, status_of
from ..play.attack import attack_check
from ..play.scene import Scene
from .base import Action, Move, Prominence
from .holds import BreakFree

SNARE_AC = 5


def is_snared(fight: Fight, who: Combatant) -> bool:
    return any(status_of(condition).snares for condition in fight.conditions_on(who))


class TearFree(Action):
    """It takes the place of the variant's own way to break free, for those who are snared."""

    key = BreakFree.key
    label = BreakFree.label
    hotkey = BreakFree.hotkey
    targeted = False

    def condition_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if not is_snared(fight, actor):
            yield Refusal(f"{actor.label} is in no web or net.", firm=True)
        for status in imposed_statuses(fight, actor):
            if status.stops_action:
                yield Refusal(f"{actor.label} {status.said}.")

    def while_held(self, fight: Fight, actor: Combatant) -> bool:
        return True

    def resolve(self, scene: Scene, move: Move) -> None:
        for actor in move.by:
            self._attempt(scene, actor, move)

    def _attempt(self, scene: Scene, actor: Combatant, move: Move) -> None:
        label = f"{actor.label} breaks free"
        result = scene.check(attack_check(scene.fight, actor, None, label, [move.dm_modifier], ac=SNARE_AC))
        scene.tell(
            "{by} breaks free." if result.success else "{by} cannot break free.", [actor], rolls=(result,)
        )
        if result.success:
            scene.end_conditions(
                lambda condition: condition.target == actor.key and status_of(condition).snares, quietly=True
            )

    def prominence(self, fight: Fight, move: Move) -> Prominence:
        return "first"


TEAR_FREE = TearFree()
