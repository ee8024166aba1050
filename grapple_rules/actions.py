"""What an action is, who may take one, and the actions that variants share or build on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .attack import attack_check, routine, strike
from .dice import Dice
from .errors import Refusal
from .rolls import Check, Modifier
from .rounds import has_parting_blow
from .ruleset import Number
from .scene import Scene
from .state import Combatant, Fight
from .statuses import STATUSES, statuses_of, timed_statuses


@dataclass(frozen=True)
class Move:
    """Who is trying an action, on whom. The first of `by` is the primary."""

    by: list[Combatant]
    aimed_at: Combatant | None = None
    modifier: int = 0
    inputs: Mapping[str, int] = field(default_factory=dict)

    @property
    def primary(self) -> Combatant:
        return self.by[0]

    @property
    def target(self) -> Combatant:
        assert self.aimed_at, "the engine refuses a targeted action that has no target"
        return self.aimed_at

    @property
    def dm_modifier(self) -> Modifier:
        return Modifier(self.modifier, "DM’s modifier")

    def check(self, fight: Fight, attacker: Combatant, label: str, *modifiers: Modifier) -> Check:
        """An attack roll on the target as it stands now."""
        return attack_check(fight, attacker, fight[self.target.key], label, (*modifiers, self.dm_modifier))

    def in_turn(self, scene: Scene) -> Iterator[Combatant]:
        """Each actor, for as long as the target is up."""
        for actor in self.by:
            yield actor
            if scene.now(self.target).down:
                return


class Action:
    key: str
    label: str
    hotkey: str
    targeted = True  # every targeted action counts as fighting, for effects that forbid it
    costs_action = True
    one_roll = False  # the primary rolls for the whole group
    while_holding = False  # open to a holder, against their own victim
    inputs: tuple[Number, ...] = ()  # numbers that the DM may give, besides a modifier

    def resolve(self, scene: Scene, move: Move) -> None:
        raise NotImplementedError

    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        """Every reason to refuse, the plainest first."""
        for actor in move.by:
            yield from self.actor_objections(fight, actor, move)
        if self.targeted and move.target.down:
            yield Refusal(f"{move.target.label} is down.")

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if actor.down:
            yield Refusal(f"{actor.label} is down.")
        if not actor.actions:
            yield Refusal(f"{actor.label} has already acted this round.")
        yield from self.condition_objections(fight, actor, move)
        if fight.is_held(actor) and not self.while_held(fight, move):
            yield Refusal(f"{actor.label} is held.")
        victim = fight.victim_of(actor)
        if victim and not (self.while_holding and victim == move.aimed_at):
            yield Refusal(f"{actor.label} is holding {victim.label}.")

    def condition_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        for status in timed_statuses(fight, actor):
            if status.stops_action or (status.stops_attack and self.targeted):
                yield Refusal(f"{actor.label} {status.said}.")
        grapplers = [
            each.source
            for each in fight.conditions_on(actor)
            if each.source and STATUSES[each.status].only_against_source
        ]
        if self.targeted and grapplers and move.target.key not in grapplers:
            yield Refusal(f"{actor.label} may fight only the grappler.")

    def while_held(self, fight: Fight, move: Move) -> bool:
        return False

    def proposed_inputs(self, fight: Fight, move: Move) -> Mapping[str, int]:
        """What the page fills in for `inputs`."""
        return {}

    def outlook(self, fight: Fight, move: Move) -> str:
        """What the first roll's odds leave unsaid, for the DM."""
        return ""


class Attack(Action):
    key, label, hotkey = "attack", "Attack", "a"

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if has_parting_blow(fight, actor):
            return self.condition_objections(fight, actor, move)
        return super().actor_objections(fight, actor, move)

    def resolve(self, scene: Scene, move: Move) -> None:
        for attacker in move.in_turn(scene):
            fight = scene.before
            hindered = self.hindered(fight, attacker)
            blows = self.held_routine(fight, attacker) if hindered else routine(fight, attacker)
            modifiers = self.held_modifiers(fight, attacker) if hindered else []
            for number, dice in enumerate(blows, 1):
                label = f"{attacker.label} attacks" + f", {number} of {len(blows)}" * (len(blows) > 1)
                strike(scene, move.check(scene.fight, attacker, label, *modifiers), dice, move.target)
                if scene.now(move.target).down:
                    break

    def hindered(self, fight: Fight, attacker: Combatant) -> bool:
        return fight.is_held(attacker) and not has_parting_blow(fight, attacker)

    def held_routine(self, fight: Fight, attacker: Combatant) -> list[Dice]:
        return routine(fight, attacker)

    def held_modifiers(self, fight: Fight, attacker: Combatant) -> list[Modifier]:
        return []


class Stand(Action):
    key, label, hotkey = "stand", "Stand up", "s"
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
    key, label, hotkey = "release", "Let go", "l"
    targeted = False
    costs_action = False

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        if not fight.hold_by(actor) and not fight.conditions_kept_by(actor):
            yield Refusal(f"{actor.label} is holding nobody.", firm=True)

    def resolve(self, scene: Scene, move: Move) -> None:
        keys = {each.key for each in move.by}
        scene.tell("{by} {by:lets|let} go.", move.by)
        scene.end_holds(lambda hold: hold.holder in keys)
        scene.end_conditions(lambda condition: condition.source in keys)


class OnOwnVictim(Action):
    """Something that holders do to their victim, from the round after they took hold."""

    while_holding = True

    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        hold = fight.hold_by(actor)
        if not hold:
            yield Refusal(f"{actor.label} has no hold on {move.target.label}.", obvious=True)
        yield from super().actor_objections(fight, actor, move)
        if hold and hold.since_round >= fight.round:
            yield Refusal(f"{actor.label} took hold only this round.")


class Pin(OnOwnVictim):
    key, label, hotkey = "pin", "Pin", "p"

    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        yield from super().objections(fight, move)
        if move.target.pinned:
            yield Refusal(f"{move.target.label} is already pinned.", firm=True)


class Grapple(Action):
    key, label, hotkey = "grapple", "Grapple", "g"


class BreakFree(Action):
    key, label, hotkey = "break_free", "Break free", "b"
    targeted = False

    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        if not fight.holders_of(move.primary):
            yield Refusal(f"{move.primary.label} is not held.", firm=True)
        if move.by[1:]:
            yield Refusal("Each breaks free alone.", firm=True)
        yield from super().objections(fight, move)

    def while_held(self, fight: Fight, move: Move) -> bool:
        return True

    def attempt(self, scene: Scene, check: Check) -> None:
        result, who = scene.check(check), scene.fight[check.who]
        scene.tell(
            "{by} breaks free." if result.success else "{by} cannot break free.", [who], rolls=(result,)
        )
        if result.success:
            scene.end_holds(lambda hold: hold.target == who.key, quietly=True)
