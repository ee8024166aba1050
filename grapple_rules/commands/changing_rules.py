"""A fight's rules can be changed while it runs."""

from dataclasses import dataclass, replace

from .. import turns
from ..engine import Command
from ..fight.ruleset import Ruleset
from ..fight.sequences import sequence_of
from ..fight.state import Combatant
from ..fight.statuses import GRAPPLING_EFFECTS, status_of
from ..games import game_of
from ..play.scene import Scene
from ..variants import variant_of


@dataclass(frozen=True)
class ChangeRules(Command):
    """Whatever the new variant has no place for ends, and the log says what did."""

    stored_as = "ChangeRules"

    rules: Ruleset

    def play(self, scene: Scene) -> None:
        old = scene.fight.rules
        if self.rules == old:
            return
        variant = variant_of(self.rules)
        scene.change(rules=self.rules)
        if replace(self.rules, sequence=old.sequence) != old:
            facts = {"game": game_of(self.rules).name, "variant": variant.name}
            scene.tell("New rules: {game} · {variant}.", facts=facts)
        holds_come_or_go = variant.holds_under(self.rules) != variant_of(old).holds_under(old)
        if self.rules.grappling != old.grappling or holds_come_or_go:
            self._carry_over(scene)
        if self.rules.sequence != old.sequence:
            turns.change_sequence(scene, scene.before)
            scene.tell("New sequence: {name}.", facts={"name": sequence_of(self.rules).name})

    def _carry_over(self, scene: Scene) -> None:
        variant = variant_of(self.rules)
        plain_holds = [replace(hold, firm=True, grade=0) for hold in scene.fight.holds]
        scene.change(variant_state={}, holds=tuple(plain_holds))
        for victim in scene.fight.victims:
            self._carry_holds(scene, victim)
        obsolete = set(GRAPPLING_EFFECTS) - set(variant.timed_statuses)
        scene.end_conditions(lambda condition: status_of(condition) in obsolete)
        variant.adopt_holds(scene)

    def _carry_holds(self, scene: Scene, victim: Combatant) -> None:
        """A monster's hug or coils hold under any variant."""
        variant = variant_of(self.rules)
        fight = scene.fight
        if not variant.holds_under(self.rules):
            wrestlers = [fight[hold.holder] for hold in fight.holds_on(victim) if not hold.by_power]
            if wrestlers:
                scene.tell("{by} {by:lets|let} go of {target}: there are no holds now.", wrestlers, victim)
                scene.end_holds(lambda hold: hold.target == victim.key and not hold.by_power)
        if holders := scene.fight.holders_of(victim):
            scene.tell("{by} still {by:holds|hold} {target}.", holders, victim)
        if scene.now(victim).pinned and not variant.has_pins:
            scene.update([victim], pinned=False)
            scene.tell("{target} is no longer pinned: there are no pins now.", target=victim)
