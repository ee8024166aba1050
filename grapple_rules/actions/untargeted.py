"""These are actions with no target and no roll."""

from collections.abc import Iterator

from ..errors import Refusal
from ..fight.sequences import EVERYTHING, MELEE
from ..fight.state import Combatant, Fight
from ..fight.statuses import RETREATING, WITHDRAWING
from ..games import game_of
from ..play.initiative import unit_of
from ..play.scene import Scene
from .base import Action, Move, Prominence


class _Manoeuvre(Action):
    targeted = False
    violent = False
    rolls_dice = False

    def prominence(self, fight: Fight, move: Move) -> Prominence:
        return "rare"


class Pass(_Manoeuvre):
    """It stands for whatever was settled on the table."""

    key = "pass"
    label = "Mark as acted"
    hotkey = "v"

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if actor.down or not (actor.actions or actor.attacks_made):
            yield Refusal(f"{actor.label} has no action left.", firm=True)

    def resolve(self, scene: Scene, move: Move) -> None:
        scene.update(move.by, attacks_made=0, sweeping=False)  # gives up any extra attacks
        scene.tell("{by} {by:has|have} acted.", move.by, public="", minor=True)


class Withdraw(_Manoeuvre):
    key = "withdraw"
    label = "Withdraw"
    hotkey = "w"
    status = WITHDRAWING
    told = "{by} {by:makes|make} a fighting withdrawal."

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        yield from self.movement_objections(fight, actor)
        yield from super().actor_objections(fight, actor, move)

    def resolve(self, scene: Scene, move: Move) -> None:
        scene.tell(self.told, move.by)
        for actor in move.by:
            scene.inflict(actor, self.status, self.last_round(scene.fight, actor))

    def last_round(self, fight: Fight, actor: Combatant) -> int:
        return fight.round

    def outlook(self, fight: Fight, move: Move) -> str:
        return game_of(fight.rules).withdrawal_in_words


class Retreat(Withdraw):
    key = "retreat"
    label = "Retreat"
    hotkey = "x"
    status = RETREATING
    told = "{by} {by:retreats|retreat}."

    def last_round(self, fight: Fight, actor: Combatant) -> int:
        """Where the price is a bonus to attacks, foes who have begun their turn get it next round too."""
        melees = (EVERYTHING.key, MELEE.key)
        foes_have_gone = any(mark.startswith(melees) for mark in fight.turns_done)
        foes_are_going = fight.phase in melees and unit_of(fight, actor).key not in fight.acting
        if (foes_have_gone or foes_are_going) and game_of(fight.rules).retreat_bonus:
            return fight.round + 1
        return fight.round

    def outlook(self, fight: Fight, move: Move) -> str:
        return game_of(fight.rules).retreat_in_words
