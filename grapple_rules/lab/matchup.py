"""A matchup is some attackers against one defender, and the fight that they make."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..commands.rounds import turn_the_round
from ..dice.sources import ScriptedDice
from ..engine import Command, run
from ..errors import BadInput
from ..fight.events import names
from ..fight.ruleset import Ruleset
from ..fight.sequences import EVERYTHING
from ..fight.state import Combatant, Fight, Side
from ..fight.statuses import statuses_of
from ..games import game_of
from ..play.initiative import roll_initiative
from ..play.scene import Scene
from ..variants import variant_of
from ..variants.tactics import Tactics

MAX_ATTACKERS = 40
MAX_ROUNDS = 50

# The keys of the two sides and the defender. The attackers' follow.
ATTACKING = 1
DEFENDING = 2
DEFENDER = 3

ENDLESS = 10**9


class _NextRound(Command):
    """It rolls no dice. Turn order refuses nothing, so the lab picks who goes first, and rules out a tie.

    It is both sides' turn all round, which spares the engine from following whose it is.
    """

    def play(self, scene: Scene) -> None:
        turn_the_round(scene)
        roll_initiative(scene, entered={ATTACKING: 2, DEFENDING: 1})
        scene.change(phase=EVERYTHING.key, acting=(ATTACKING, DEFENDING))


NEW_ROUND = _NextRound()


@dataclass(frozen=True)
class Matchup:
    rules: Ruleset
    attackers: Sequence[Combatant]  # the primary first
    defender: Combatant

    def __post_init__(self) -> None:
        if not 1 <= len(self.attackers) <= MAX_ATTACKERS:
            raise BadInput(f"The lab takes one defender and from 1 to {MAX_ATTACKERS} attackers.")

    @property
    def tactics(self) -> Tactics:
        return variant_of(self.rules).tactics_under(self.rules)

    @property
    def attackers_named(self) -> str:
        return names(self.attackers)

    def under(self, rules: Ruleset) -> "Matchup":
        return replace(self, rules=rules)

    def at_level(self, level: int) -> "Matchup":
        """The defender keeps their hit points a level, and any gap between a typed THAC0 and the book's."""
        game = game_of(self.rules)
        was = self.defender
        hp = max(1, round(was.max_hp * level / was.sheet.dice_or_level))
        gap = game.thac0(was.sheet) - game.thac0(replace(was.sheet, thac0=None))
        by_the_book = replace(was.sheet, level=level, hit_dice=str(level), thac0=None)
        sheet = replace(by_the_book, thac0=game.thac0(by_the_book) + gap)
        return replace(self, defender=replace(was, hp=hp, max_hp=hp, sheet=sheet))

    def with_attackers(self, count: int) -> "Matchup":
        """Returns it with the first so many. If there are too few, the last is repeated."""
        attackers = list(self.attackers[:count])
        while len(attackers) < count:
            attackers.append(self.attackers[-1])
        return replace(self, attackers=attackers)

    def fight(self, *, harmless: bool = False) -> Fight:
        """Returns the fight as round 1 opens. In a `harmless` one, no damage can bring anyone down."""
        everyone = {}
        for key, who in enumerate((self.defender, *self.attackers), DEFENDER):
            side = DEFENDING if key == DEFENDER else ATTACKING
            hp = ENDLESS if harmless else who.max_hp
            sheet = replace(who.sheet, powers=())
            # They start as having fought, or each one's first action would make a new position.
            everyone[key] = Combatant(key, who.name, side, hp, hp, sheet, who.number, fought=True)
        sides = {ATTACKING: Side(ATTACKING, "Attackers"), DEFENDING: Side(DEFENDING, "Defender")}
        fight = Fight(self.rules, sides=sides, combatants=everyone, next_key=max(everyone) + 1)
        return run(fight, NEW_ROUND, ScriptedDice()).fight


def attackers_in(fight: Fight) -> list[Combatant]:
    return fight.members(ATTACKING)


def tactics_in(fight: Fight) -> Tactics:
    return variant_of(fight.rules).tactics_under(fight.rules)


def taken_down(fight: Fight) -> bool:
    return tactics_in(fight).goal in statuses_of(fight, fight[DEFENDER])
