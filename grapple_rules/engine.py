"""The one entry point: a fight, a command and a source of dice go in, and a new fight comes out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from . import rounds
from .actions import Action, Move
from .errors import Refusal
from .events import Event, Line
from .rolls import Checked, DiceSource
from .scene import Scene
from .state import Combatant, Fight
from .variants import variant_of

MAX_MODIFIER = 99


class Command(Protocol):
    def play(self, scene: Scene) -> None: ...


@dataclass(frozen=True)
class Outcome:
    before: Fight
    fight: Fight
    events: list[Event | Line]
    checks: list[Checked]

    @cached_property
    def lines(self) -> list[Line]:
        return [each if isinstance(each, Line) else each.line(self.before) for each in self.events]

    def overruling(self) -> "Outcome":
        """The same outcome, told as taking the place of the one before."""
        text = "The DM overrules that."
        told = text if any(line.public_text for line in self.lines) else ""
        reveals = tuple(key for line in self.lines for key in line.reveals)
        return replace(
            self, events=[Line(text, public_text=told, reveals=reveals, ruling=True), *self.events]
        )


def run(fight: Fight, command: Command, dice: DiceSource) -> Outcome:
    """Raises `Refusal`, `BadInput`, or `NeedsRoll` from the dice. The fight passed in never changes."""
    scene = Scene(fight, dice)
    command.play(scene)
    variant_of(scene.fight.rules).settle(scene)
    return Outcome(fight, scene.fight, scene.events, scene.checks)


def find(fight: Fight, keys: Iterable[int]) -> list[Combatant]:
    try:
        return [fight[key] for key in keys]
    except KeyError:
        raise Refusal("That combatant is no longer in the fight.", firm=True) from None


@dataclass(frozen=True)
class Act:
    """Someone takes an action. With `anyway`, the DM overrules whatever would refuse it."""

    action: str
    by: tuple[int, ...]
    target: int | None = None
    modifier: int = 0
    inputs: Mapping[str, int] = field(default_factory=dict)
    anyway: bool = False

    def play(self, scene: Scene) -> None:
        fight = scene.fight
        action, move = self.read(fight)
        objections = list(action.objections(fight, move))
        if objections:
            refusal = next((each for each in objections if each.firm), objections[0])
            if refusal.firm or not self.anyway:
                raise refusal
            facts = {"reason": refusal.reason}
            public = "The DM allows it."
            scene.tell("Allowed anyway. {reason}", move.by, facts=facts, public=public, ruling=True)

        if action.costs_action:
            rounds.follow_actor(scene, move.primary)
            for left in {each.actions for each in move.by}:
                scene.update((each for each in move.by if each.actions == left), actions=max(0, left - 1))
        action.resolve(scene, move)
        variant_of(fight.rules).after_action(scene, action, move)
        rounds.deny_parting_blows(scene, [fight.sides[each.side] for each in move.by])

    def read(self, fight: Fight) -> tuple[Action, Move]:
        variant = variant_of(fight.rules)
        action = next((each for each in variant.actions if each.key == self.action), None)
        if not action:
            raise Refusal(f"{variant.name} has no {self.action.replace('_', ' ')}.", firm=True)
        if not self.by:
            raise Refusal("Pick who acts.", firm=True)
        if len(set(self.by)) < len(self.by):
            raise Refusal("Nobody can take part twice.", firm=True)
        target = None
        if action.targeted:
            if self.target is None:
                raise Refusal("Pick a target.", firm=True)
            if self.target in self.by:
                raise Refusal("Nobody can target themselves.", firm=True)
            [target] = find(fight, [self.target])
        inputs = {
            each.key: each.read(self.inputs[each.key]) for each in action.inputs if each.key in self.inputs
        }
        return action, Move(find(fight, self.by), target, self.modifier, inputs)


@dataclass(frozen=True)
class NextTurn:
    def play(self, scene: Scene) -> None:
        sides = rounds.next_sides(scene.fight)
        if not sides:
            raise Refusal("Everyone has had their turn. Roll initiative.", firm=True)
        rounds.pass_turn(scene, sides)
        scene.events.append(Line(rounds.sides_do(sides, "has", "have") + " the turn.", minor=True))


@dataclass(frozen=True)
class NewRound:
    """Closes the round and opens the next. Sides left out of `initiative` roll for it."""

    initiative: Mapping[int, int] = field(default_factory=dict)

    def play(self, scene: Scene) -> None:
        fight = scene.fight
        if not fight.combatants:
            raise Refusal("Add someone to the fight first.", firm=True)
        variant_of(fight.rules).close_round(scene)
        scene.end_conditions(lambda condition: condition.last_round <= fight.round)
        rounds.open_round(scene, self.initiative)
