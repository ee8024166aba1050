"""This module counts the uses of a power that has so many a day."""

from ..fight.powers import Power
from ..fight.spell_list import times_in
from ..fight.state import Combatant
from ..play.scene import Scene


def uses_left(owner: Combatant, power: Power) -> int | None:
    """Returns none where there is no limit. Powers of one name share their uses."""
    if power.uses is None:
        return None
    return max(0, power.uses - times_in(owner.powers_used, power.name))


def spend(scene: Scene, owner: Combatant, power: Power) -> None:
    if uses_left(scene.now(owner), power):
        scene.update([owner], powers_used=(*scene.now(owner).powers_used, power.name))
