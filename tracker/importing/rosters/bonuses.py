"""Bonuses that are written beside an attack's dice: "1d8, +1 to hit and damage"."""

import re
from dataclasses import dataclass, replace

from grapple_rules.dice import read_dice
from grapple_rules.fight.weapons import is_missile

from .blows import without_dice
from .creature import Routine
from .gear import weapon_named
from .notation import DICE, RANGE, Figures, short

# These are compiled when first used, so that starting is no slower.
_TO_HIT = r"(?:to[- ]hit|(?:to|on) (?:attack|hit) rolls?|(?:to|on) attacks?)"
_TO_DAMAGE = r"(?:to |on )?(?:damage|dmg|dam)(?: rolls?)?"
_EITHER = rf"(?:{_TO_HIT}|{_TO_DAMAGE})"
_STRENGTH = r"(?:(?:for|from|due to) (?:\w+ ){0,2})?str(?:ength)?\b"
_BONUS = (
    rf"(?i)(?P<plus>[+-] ?\d\d?) ?(?:bonus |penalty )?(?P<what>{_EITHER}(?:(?: and | ?[&/] ?){_EITHER})?)\b"
    rf"(?: {_STRENGTH}| \({_STRENGTH}\))?"
)
# In a Damage field, "1d8 (+1)" and "1d8 plus 1" can be nothing but damage.
_AFTER_DICE = rf"(?i)(?<=\d) ?\(([+-]\d)(?: {_STRENGTH})?\)|(?<=\d) plus (\d)(?=$|[,/])"
_A_PLUS = r"(?i)(?:\b(?P<weapon>[a-z]{3,12}) ?)?(?<![\d/])(?P<plus>[+-]\d)\b(?![-+]\d)"
_ONLY_SOMETIMES = (
    r"(?i)\b(?:if|when\w*|while|unless|after|during|vs|versus|against|in|with|on|from|for|per|only|first"
    r"|charg\w+|enraged|berserk|victims?|foes?|opponents?|attackers?|allies)\b"
)
_MOST = 6  # in one text


@dataclass(frozen=True)
class Bonus:
    written: str
    to_hit: int = 0
    damage: int = 0
    is_magic: bool = False
    is_constant: bool = True
    stands_apart: bool = True  # after all the attacks, and not beside one of them


def bonuses_in(text: str) -> list[re.Match[str]]:
    found = [said for said in re.finditer(_BONUS, text) if not _is_part_of_dice(said)]
    return found[:_MOST]


def _is_part_of_dice(said: re.Match[str]) -> bool:
    """As in "1d8 + 1 damage" and "1-4 damage"."""
    before = said.string[max(0, said.start() - 12) : said.start()]
    if said["plus"][0] == "-" and re.search(r"\d$" if said["plus"][1] != " " else r"\d ?$", before):
        return True
    return bool(re.search(rf"(?:{DICE}|{RANGE}) ?$", before)) and not re.search(_TO_HIT, said["what"], re.I)


def take_bonuses(text: str, *, is_damage: bool = False) -> tuple[str, list[Bonus]]:
    """The text without them, and each of them."""
    if is_damage:
        text = re.sub(_AFTER_DICE, lambda bare: f" ({bare[1] or '+' + bare[2]} damage)", text)
    found = bonuses_in(text)
    if not found:
        return text, []
    rest = text
    for said in reversed(found):
        rest = rest[: said.start()] + rest[said.end() :]
    last_words = rest[found[0].start() :].replace("and", "")
    is_constant = not re.search(_ONLY_SOMETIMES, rest) and not re.match(r"[ (]*[^\W\d]", last_words)
    before = text[: found[0].start()]
    is_after_a_comma = before.rstrip()[-1:] in ("", ",") and before.count("(") == before.count(")")
    stands_apart = is_after_a_comma and not re.search(r"\w", last_words)
    if " or " in rest and not stands_apart:  # it may be for a way of attacking that has no dice
        is_constant = False
    bonuses = []
    for said in found:
        plus = int(said["plus"].replace(" ", ""))
        to_hit, damage = (plus if re.search(to, said["what"], re.I) else 0 for to in (_TO_HIT, _TO_DAMAGE))
        bonuses.append(Bonus(said[0], to_hit, damage, is_constant=is_constant, stands_apart=stands_apart))
    return re.sub(r" ?\((?:[ ,;/]|and){0,20}\)", "", rest).strip(" ,;/").removesuffix(" and"), bonuses


def only_sometimes(text: str) -> bool:
    return bool(re.search(_ONLY_SOMETIMES, text))


def other_plusses(text: str, figures: Figures) -> tuple[list[Bonus], list[str]]:
    """The magic of "sword +1", and a doubt for each plus that does not say what it is for."""
    bonuses, doubts = [], []
    routines = figures["routines"]
    plusses = {read_dice(part).plus for routine in routines for part in routine.damage} - {0}
    is_by_name = any(routine.by_name for routine in routines)
    for said in list(re.finditer(_A_PLUS, without_dice(text)))[:_MOST]:
        is_in_the_dice = is_by_name and int(said["plus"]) in plusses  # as for "+1 sword"
        is_magic = is_in_the_dice or (plusses and weapon_named(said["weapon"] or ""))
        if not is_magic:
            doubts.append(not_added(said[0]))
        elif not figures.keys() & {"thac0", "attack_bonus"}:  # which are printed with the magic in
            bonuses.append(Bonus(said[0], to_hit=int(said["plus"]), is_magic=True, stands_apart=False))
    return bonuses, doubts


def with_bonuses(figures: Figures, bonuses: list[Bonus]) -> tuple[Figures, list[str]]:
    """The figures that change, and a doubt for each bonus that is not sure to belong in them."""
    routines: tuple[Routine, ...] = figures.get("routines", ())
    changes: Figures = {}
    doubts = []
    for bonus in bonuses:
        if not (bonus.is_constant and _is_for_every_attack(bonus, routines)):
            doubts.append(not_added(bonus.written))
            continue
        both = figures | changes
        unsure = []
        if bonus.is_magic:
            changes["magic_to_hit"] = bonus.to_hit
        elif bonus.to_hit and (counted_in := _may_hold_to_hit(both)):
            unsure.append(counted_in)
        elif bonus.to_hit:
            changes["to_hit"] = bonus.to_hit
        if bonus.damage and (counted_in := _may_hold_damage(both)):
            unsure.append(counted_in)
        elif bonus.damage:
            changes["routines"] = tuple(_with_damage(routine, bonus.damage) for routine in routines)
        doubts += [
            f"{short(bonus.written)} is taken as already counted in {figure}."
            for figure in dict.fromkeys(unsure)
        ]
    return changes, doubts


def not_added(written: str) -> str:
    return f"{short(written)} is not added to its attacks. Add it where it applies."


def _is_for_every_attack(bonus: Bonus, routines: tuple[Routine, ...]) -> bool:
    if not routines or (bonus.damage and any("0" in routine.damage for routine in routines)):
        return False
    if len(routines) > 1:
        return bonus.stands_apart and not any(is_missile(routine.name) for routine in routines)
    return bonus.stands_apart or (len(set(routines[0].damage)) == 1 and "," not in routines[0].name)


def _may_hold_to_hit(figures: Figures) -> str:
    if figures.keys() & {"thac0", "attack_bonus", "to_hit"}:
        return "its roll to hit"
    if figures.get("ac_scale") == "ascending":  # where "+2 to hit" is often the whole attack bonus
        return "its hit dice or level"
    return "its Strength" if "strength" in figures else ""


def _may_hold_damage(figures: Figures) -> str:
    if any(read_dice(part).plus for routine in figures["routines"] for part in routine.damage):
        return "its dice"
    return "its Strength" if figures.keys() & {"strength", "damage_bonus"} else ""


def _with_damage(routine: Routine, bonus: int) -> Routine:
    rolls = map(read_dice, routine.damage)
    return replace(routine, damage=tuple(str(replace(roll, plus=bonus)) for roll in rolls), by_name=False)
