"""What someone takes away from a fight besides wounds, and what a night's rest gives back."""

from dataclasses import dataclass, replace

from ..codec import Count
from ..fight.measures import read_hit_dice
from ..fight.sheet import Sheet
from ..fight.state import Combatant, Condition, Fight
from ..fight.statuses import AFFLICTIONS, NETTED, TURNED, WEBBED, status_of
from ..games import Game, game_of
from ..play.scene import Scene
from .conditions import impose

TURNS_IN_A_NIGHT = 48  # eight hours

_LEFT_BEHIND = (TURNED, WEBBED, NETTED)


@dataclass(frozen=True)
class Lingering:
    """A condition, apart from any fight."""

    condition: Condition  # with no key, bearer or last round
    rounds: Count | None = None  # still to run; None until someone ends it

    @property
    def label(self) -> str:
        return status_of(self.condition).label


@dataclass(frozen=True)
class Lasting:
    conditions: tuple[Lingering, ...] = ()
    levels_lost: Count = 0
    spells_cast: tuple[str, ...] = ()
    powers_used: tuple[str, ...] = ()
    max_hp_lost: Count = 0  # with those levels; 0 if it was not noted


def what_lasts(fight: Fight, who: Combatant) -> Lasting:
    """A timed condition lasts if it has a turn or more to run, since a fight is reckoned to take one."""
    a_turn = game_of(fight.rules).rounds_in_a_turn
    conditions = []
    for condition in fight.conditions_on(who):
        rounds = None if condition.last_round is None else condition.last_round - fight.round
        if can_outlast(condition) and (rounds is None or rounds >= a_turn):
            conditions.append(Lingering(replace(condition, key=0, target=0, last_round=None), rounds))
    return Lasting(tuple(conditions), who.levels_lost, who.spells_cast, who.powers_used)


def can_outlast(condition: Condition) -> bool:
    if condition.source is not None or condition.each_round:
        return False
    if not condition.status:
        return True
    return condition.status in AFFLICTIONS and AFFLICTIONS[condition.status] not in _LEFT_BEHIND


def after_a_night(lasting: Lasting, game: Game, nights: int = 1) -> Lasting:
    """Spells and uses come back, and time runs on. Lost levels stay lost."""
    passed = nights * TURNS_IN_A_NIGHT * game.rounds_in_a_turn
    conditions = []
    for lingering in lasting.conditions:
        if lingering.rounds is None:
            conditions.append(lingering)
        elif lingering.rounds > passed:
            conditions.append(replace(lingering, rounds=lingering.rounds - passed))
    return replace(lasting, conditions=tuple(conditions), spells_cast=(), powers_used=())


def bring_along(scene: Scene, who: Combatant, lasting: Lasting) -> None:
    """For someone who joins a fight. The caller tells of it."""
    scene.update(
        [who],
        levels_lost=lasting.levels_lost,
        spells_cast=lasting.spells_cast,
        powers_used=lasting.powers_used,
    )
    conditions = []
    for lingering in lasting.conditions:
        last_round = None if lingering.rounds is None else scene.fight.round + lingering.rounds
        conditions.append(replace(lingering.condition, target=who.key, last_round=last_round))
    if not scene.now(who).down:
        impose(scene, conditions)


def with_levels_made_up(lasting: Lasting, levels: int) -> Lasting:
    """Each takes its part of the lost hit points off the account."""
    if not levels or not lasting.levels_lost:
        return lasting
    still_lost = max(0, lasting.levels_lost - levels)
    max_hp_lost = lasting.max_hp_lost * still_lost // lasting.levels_lost
    return replace(lasting, levels_lost=still_lost, max_hp_lost=max_hp_lost)


def with_a_level_back(sheet: Sheet, max_hp: int, lasting: Lasting) -> tuple[Sheet, int]:
    """The sheet and full hit points. The level brings what it took, or else as many as each other has."""
    taken = lasting.max_hp_lost - with_levels_made_up(lasting, 1).max_hp_lost
    max_hp += taken or max_hp // sheet.dice_or_level
    if sheet.character_class:
        return replace(sheet, level=sheet.level + 1), max_hp
    dice = read_hit_dice(sheet.hit_dice)
    plus = f"{dice.plus:+}" if dice.plus else ""
    return replace(sheet, hit_dice=f"{dice.whole + 1}{plus}"), max_hp
