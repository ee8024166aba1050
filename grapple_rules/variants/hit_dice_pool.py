"""This is the 1975 hit-dice pool: everyone who has a grip rolls their hit dice against the victim's."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from .. import actions
from ..actions import Move
from ..dice import MAX_DICE, Dice
from ..dice.rolls import Defence, Roll, Rolled
from ..english import counted, listed, percent
from ..errors import NewRefusal, Refusal
from ..fight.ruleset import Number
from ..fight.state import Combatant, Fight, keys_of
from ..fight.statuses import PINNED, STUNNED, is_helpless
from ..play.scene import Scene
from .base import Rule, Variant
from .summary import Family, Summary
from .tactics import Tactics

DIE = Number("hit_dice_pool.die", "Sides of each hit die rolled", 6, low=2, high=20)


def _pool(fight: Fight, group: Sequence[Combatant]) -> Dice:
    count = sum(who.sheet.dice_or_level for who in group)
    return Dice((fight.rules[DIE],) * count)


def _wrestlers(fight: Fight, first: Sequence[Combatant], victim: Combatant) -> list[Combatant]:
    """Returns those named, and then anyone else who is holding, oldest hold first."""
    named = keys_of(first)
    others = [holder for holder in fight.holders_of(victim) if holder.key not in named]
    return [*first, *others]


def _roll_pool(scene: Scene, move: Move, who: Combatant, opponent: Combatant) -> Rolled:
    defence = None if who.key in keys_of(move.by) else Defence("Hit dice", opponent.key)
    pool = _pool(scene.fight, [who])
    return scene.roll(Roll(who.key, f"Hit dice of {who.label}", pool, purpose="contest", defence=defence))


def _contest(scene: Scene, move: Move, first: Sequence[Combatant], victim: Combatant) -> None:
    attackers = _wrestlers(scene.fight, first, victim)
    if is_helpless(scene.fight, victim):
        pins = "{by} {by:pins|pin} {target}"
        scene.tell(pins + ", who is helpless.", attackers, victim, felt=True, public=pins + ".")
        scene.pin(attackers, victim)
        return

    their_rolls = [_roll_pool(scene, move, attacker, victim) for attacker in attackers]
    own_roll = _roll_pool(scene, move, victim, move.primary)
    theirs = sum(roll.value for roll in their_rolls)
    own = own_roll.value

    def tell(outcome: str) -> None:
        # The totals would give away hit dice, so the players hear only the outcome.
        told = f"{outcome}, {theirs} to {own}."
        scene.tell(told, attackers, victim, rolls=[*their_rolls, own_roll], public=outcome + ".", felt=True)

    if theirs > own:
        tell("{by} {by:pins|pin} {target}")
        scene.pin(attackers, victim)
    elif theirs == own:
        tell("{by} {by:holds|hold} {target}")
        scene.take_hold(attackers, victim)
    else:
        tell("{by} {by:is|are} thrown off by {target}")
        scene.end_holds(lambda hold: hold.target == victim.key, quietly=True)
        _share_stun(scene, attackers, own - theirs)


def _share_stun(scene: Scene, thrown: Sequence[Combatant], margin: int) -> None:
    share, remainder = divmod(margin, len(thrown))
    first, *others = thrown
    _stun(scene, first, share + remainder)
    for other in others:
        _stun(scene, other, share)


def _stun(scene: Scene, who: Combatant, rounds: int) -> None:
    if rounds:
        scene.tell("{by} is stunned for {rounds}.", [who], facts={"rounds": counted(rounds, "round")})
        scene.inflict(who, STUNNED, scene.last_round_of(who, rounds))


def _chance_to_beat(pool: Dice, other: Dice) -> Fraction:
    other_chances = other.chances()
    chance = Fraction()
    other_is_lower = Fraction()
    own_chances = pool.chances()
    for total in range(min(pool.lowest, other.lowest), pool.highest + 1):
        chance += own_chances.get(total, 0) * other_is_lower
        other_is_lower += other_chances.get(total, 0)
    return chance


def _prospect(pool: Dice, other: Dice) -> str:
    too_many_to_count = max(len(pool.sides), len(other.sides)) > MAX_DICE  # while people wait
    if too_many_to_count:
        return f"{pool} against {other}"
    return f"{pool} against {other} · {percent(_chance_to_beat(pool, other))}"


def _prospect_of_pin(fight: Fight, move: Move) -> str:
    attackers = _wrestlers(fight, move.by, move.target)
    return _prospect(_pool(fight, attackers), _pool(fight, [move.target]))


def _order_of_dice(fight: Fight, first: Sequence[Combatant], victim: Combatant) -> str:
    pools = [f"{_pool(fight, [who])} for {who.label}" for who in _wrestlers(fight, first, victim)]
    return f"Hit dice, in order: {listed(pools)}, then {_pool(fight, [victim])} for {victim.label}."


class Grapple(actions.Grapple):
    def objections(self, fight: Fight, move: Move) -> Iterator[Refusal]:
        yield from super().objections(fight, move)
        if move.target.pinned:
            yield NewRefusal(f"{move.target.label} is already pinned.")

    def outlook(self, fight: Fight, move: Move) -> str:
        order = _order_of_dice(fight, move.by, move.target)
        return f"To pin, if all hit: {_prospect_of_pin(fight, move)}. {order}"

    def resolve(self, scene: Scene, move: Move) -> None:
        hitters = []
        for attacker in move.by:
            result = scene.check(move.check(scene.fight, attacker, f"{attacker.label} grapples"))
            template = "{by} gets a grip on {target}." if result.success else "{by} fails to grab {target}."
            scene.tell(template, [attacker], move.target, rolls=(result,))
            if result.success:
                hitters.append(attacker)
        if hitters:
            _contest(scene, move, hitters, move.target)


class Pin(actions.Pin):
    def odds(self, fight: Fight, move: Move) -> str:
        return _prospect_of_pin(fight, move)

    def outlook(self, fight: Fight, move: Move) -> str:
        return _order_of_dice(fight, move.by, move.target)

    def resolve(self, scene: Scene, move: Move) -> None:
        _contest(scene, move, move.by, move.target)


class BreakFree(actions.BreakFree):
    def actor_objections(self, fight: Fight, actor: Combatant, move: Move) -> Iterator[Refusal]:
        yield from super().actor_objections(fight, actor, move)
        if actor.pinned:
            yield Refusal(f"{actor.label} is pinned.")

    def odds(self, fight: Fight, move: Move) -> str:
        return _prospect(_pool(fight, move.by), _pool(fight, fight.holders_of(move.primary)))

    def outlook(self, fight: Fight, move: Move) -> str:
        return _order_of_dice(fight, (), move.primary)

    def resolve(self, scene: Scene, move: Move) -> None:
        _contest(scene, move, (), move.primary)


class HitDicePool(Variant):
    key = "hit_dice_pool"
    name = "The 1975 hit-dice pool"
    explanation = "Those who hit roll their hit dice against the victim’s. The losers are pinned, or stunned."
    summary = Summary(
        Family.ROLL_EACH, "All or nothing, with fistfuls of dice. Heroes fling mobs off.", takedown=12
    )
    credit = "From the worked example in The Strategic Review, volume 1, number 2 (TSR, 1975)."
    actions = (Pin(), BreakFree(), actions.Stand(), actions.Attack(), Grapple(), actions.Release())
    settings = (DIE,)
    has_pins = True
    timed_statuses = (STUNNED,)
    tactics = Tactics(
        "All who are not stunned grapple together. After a tie the holders try to pin while the rest stand "
        "by, and the defender tries to break free.",
        goal=PINNED,
        defences=(BreakFree.key,),
        follow_up=Pin.key,
        interchangeable=True,
        contest=True,
    )
    rules = (
        Rule(
            "Grapple",
            "Each attacker makes an attack roll. Those who hit, and anyone already holding, roll their hit "
            "dice and add them up. The target rolls against that total.",
        ),
        Rule("Grapple", "Each hit die is a d{die}, and everyone rolls at least one.", ruling=True),
        Rule("Grapple", "The helpless are pinned with no contest.", ruling=True),
        Rule(
            "Results",
            "If the attackers are higher, the target is pinned. On a tie, the target is held. If the target "
            "is higher, all are thrown off, and share the margin between them as rounds of being stunned.",
        ),
        Rule(
            "Afterwards",
            "Holders may try to pin from the next round, and the held may only try to break free. Each is "
            "the same contest, without attack rolls. The pinned cannot be grappled again, and stay pinned "
            "until released or ruled free.",
            ruling=True,
        ),
    )
