"""A variant that is not shipped, written as by an author who knows nothing of the lab or of exports.

Every miss makes that grappler's next try easier. A hold is wrenched up a grade, and then trusses its victim.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grapple_rules import actions
from grapple_rules.dice.rolls import Check, Modifier
from grapple_rules.fight.ruleset import Number
from grapple_rules.fight.statuses import Status
from grapple_rules.variants.base import Rule, Variant
from grapple_rules.variants.tactics import Tactics
from grapple_rules.variants.variant_state import VariantState

TRUSSED = Status("trussed", "trussed", "is trussed up", stops_attack=True, stops_movement=True)
SLEEVE, COLLAR = 1, 2
NEEDED = Number("scratch.needed", "Needed on the d6", 6, low=1, high=6)
LUNGE = actions.Toggle("lunge", "Lunge")


@dataclass(frozen=True)
class Grudges:
    misses: Mapping[int, int] = field(default_factory=dict)


GRUDGES = VariantState(Grudges)


class Grapple(actions.Grapple):
    inputs = (LUNGE,)

    def resolve(self, scene, move):
        for grappler in move.by:
            misses = GRUDGES.read(scene.fight).misses
            grudge = misses.get(grappler.key, 0)
            bonuses = (Modifier(grudge, "grudge"), Modifier(move.given(LUNGE), "lunge"))
            result = scene.check(Check(grappler.key, "Grab", scene.fight.rules[NEEDED], bonuses, sides=6))
            scene.tell("{by} snatches at {target}.", [grappler], move.target, rolls=[result])
            if result.success:
                scene.take_hold([grappler], move.target)
                scene.grade_holds([grappler], SLEEVE)
            else:
                GRUDGES.write(scene, Grudges({**misses, grappler.key: grudge + 1}))


class Wrench(actions.OnOwnVictim):
    key, label, hotkey = "wrench", "Wrench", "p"
    rolls_dice = False

    def resolve(self, scene, move):
        scene.tell("{by} {by:wrenches|wrench} {target}.", move.by, move.target)
        if any(hold.grade == COLLAR and hold.holder == move.primary.key for hold in scene.fight.holds):
            scene.inflict(move.target, TRUSSED, scene.last_round_of(move.target, 2))
        scene.grade_holds(move.by, COLLAR)


class Scratch(Variant):
    key = "scratch"
    name = "Grudge wrestling"
    explanation = "Miss until you hit, then wrench."
    credit = "Made up for the tests."
    actions = (Wrench(), actions.Stand(), actions.Attack(), Grapple(), actions.Release())
    settings = (NEEDED,)
    timed_statuses = (TRUSSED,)
    grades = {SLEEVE: "by the sleeve", COLLAR: "by the collar"}
    state = GRUDGES
    tactics = Tactics("All grab, then wrench.", goal=TRUSSED, defences=(), follow_up="wrench", pile_on=True)
    rules = (Rule("Grapple", "Roll {needed} on a d6, adding 1 for each earlier miss."),)
