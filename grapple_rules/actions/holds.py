"""These are the actions of a grapple, as far as variants agree on them."""

from collections.abc import Iterator

from ..dice.rolls import Check
from ..errors import Refusal
from ..fight.state import Combatant, Fight
from ..fight.statuses import statuses_of
from ..play.scene import Scene
from .base import Action, Move


class Stand(Action):
    key = "stand"
    label = "Stand up"
    hotkey = "s"
    violent = False
    rolls_dice = False
    targeted = False

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if not actor.prone:
            yield Refusal(f"{actor.label} is not prone.", firm=True)
        yield from super().actor_objections(fight, actor, move)
        for status in statuses_of(fight, actor):
            if status.stops_standing:
                yield Refusal(f"{actor.label} {status.said}.")

    def resolve(self, scene: Scene, move: Move) -> None:
        scene.update(move.by, prone=False, pinned=False)
        scene.tell("{by} {by:stands|stand} up.", move.by)


class Release(Action):
    key = "release"
    label = "Let go"
    hotkey = "l"
    targeted = False
    rolls_dice = False

    def costs_action(self, fight: Fight, actor: Combatant) -> bool:
        return False

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if not fight.hold_by(actor) and not fight.conditions_kept_by(actor):
            yield Refusal(f"{actor.label} is holding nobody.", firm=True)

    def resolve(self, scene: Scene, move: Move) -> None:
        scene.tell("{by} {by:lets|let} go.", move.by)
        scene.let_go(move.by)


class OnOwnVictim(Action):
    """Holders do this to their victim, from the round after they took hold."""

    while_holding = True

    def needs_hold(self, fight: Fight, actor: Combatant, victim: Combatant) -> bool:
        return True

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        hold = fight.hold_by(actor)
        if not hold and self.needs_hold(fight, actor, move.target):
            yield Refusal(f"{actor.label} has no hold on {move.target.label}.", obvious=True)
        yield from super().actor_objections(fight, actor, move)
        if hold and hold.since_round >= fight.round:
            yield Refusal(f"{actor.label} took hold only this round.")


class Pin(OnOwnVictim):
    key = "pin"
    label = "Pin"
    hotkey = "p"

    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        yield from super().objections(fight, move)
        if move.target.pinned:
            yield Refusal(f"{move.target.label} is already pinned.", firm=True)


class Grapple(Action):
    key = "grapple"
    label = "Grapple"
    hotkey = "g"
    grabs = True


class BreakFree(Action):
    key = "break_free"
    label = "Break free"
    hotkey = "b"
    targeted = False

    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        if not fight.holders_of(move.primary):
            yield Refusal(f"{move.primary.label} is not held.", firm=True)
        if len(move.by) > 1:
            yield Refusal("Each breaks free alone.", firm=True)
        yield from super().objections(fight, move)

    def while_held(self, fight: Fight, actor: Combatant) -> bool:
        return True

    def attempt(self, scene: Scene, check: Check) -> None:
        result = scene.check(check)
        who = scene.fight[check.who]
        template = "{by} breaks free." if result.success else "{by} cannot break free."
        scene.tell(template, [who], rolls=(result,))
        if result.success:
            scene.end_holds(lambda hold: hold.target == who.key, quietly=True)
