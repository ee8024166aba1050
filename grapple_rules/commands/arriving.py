"""Newcomers who may already be hurt, like a beaten prisoner."""

from dataclasses import dataclass

from ..play.scene import Scene
from .combatants import Join


@dataclass(frozen=True)
class Arrive(Join):
    stored_as = "Arrive"

    hit_points_left: tuple[int | None, ...] = ()  # for each in turn; None for one who is whole

    def play(self, scene: Scene) -> None:
        earlier = set(scene.fight.combatants)
        super().play(scene)
        newcomers = [who for who in scene.fight.combatants.values() if who.key not in earlier]
        for who, left in zip(newcomers, self.hit_points_left, strict=False):
            if left is not None:
                scene.update([who], hp=min(left, who.max_hp), fate="stable" if left <= 0 else "")
