"""A roll laid out for the DM: what it needs, why, and what each way of answering it still adds."""

from dataclasses import dataclass

from grapple_rules.advice import Offer
from grapple_rules.dice import Dice
from grapple_rules.dice.rolls import Check, Modifier, Modifiers, Request, Roll, added
from grapple_rules.english import percent, signed
from grapple_rules.games import Scale

from ..players.drawing import itemised


@dataclass(frozen=True)
class Meaning:
    """One thing that a number in the die box can be."""

    key: str
    label: str
    hint: str


@dataclass(frozen=True)
class Sums:
    label: str
    dice: str
    lines: tuple[tuple[str, str], ...]
    on_the_die: str  # blank unless the roll can fail
    meanings: tuple[Meaning, ...]
    is_attack: bool
    how: str
    several: bool  # more than one number may be typed


def faces_needed(check: Check) -> str:
    faces = check.winning_faces
    if not faces or len(faces) == check.sides:
        return "any roll" if faces else "out of reach"
    return f"{faces[-1]} or less" if check.under else f"{faces[0]}+"


def odds_in_brief(offer: Offer) -> str:
    if offer.odds:
        return offer.odds
    roll = offer.first_roll
    if not roll:
        return "no roll"
    if isinstance(roll, Check):
        return _odds(roll) if roll.chance else "cannot succeed"
    if offer.action.aims_freely:
        return f"roll {roll.dice}"
    if roll.takes_total:
        return f"no roll to hit · {roll.dice}"
    return offer.outlook or str(roll.dice)


def sums(request: Request, scale: Scale, handful: int = 1) -> Sums:
    """`handful` is how many attack rolls may be typed on one line."""
    return _check_sums(request, scale, handful) if isinstance(request, Check) else _roll_sums(request)


def _check_sums(check: Check, scale: Scale, handful: int) -> Sums:
    lines = _lines(check.parts + check.modifiers)
    meanings = [Meaning("face", "Die", f"The number on the die.{_adds(check.modifiers)}")]
    if check.thac0_and_ac:
        # The total that it needs would be a second number, beside the face.
        lines.insert(0, (scale.matchup(*check.thac0_and_ac), ""))
        still = _adds(check.situation)
        natural = " For a natural 20 or 1, give the die." if check.naturals else ""
        meanings += [
            Meaning("total", "Total", f"The die plus the player’s own bonuses.{still}{natural}"),
            Meaning("ac", "AC hit", f"The best AC that they hit with their own bonuses.{still}{natural}"),
            Meaning("final", "Final total", f"The total with every modifier already in it.{natural}"),
        ]
    return Sums(
        check.label,
        f"d{check.sides}",
        tuple(lines),
        _odds(check),
        tuple(meanings),
        is_attack=bool(check.thac0_and_ac),
        how=f"Type all {handful}" if handful > 1 else "Type it",
        several=handful > 1,
    )


def _roll_sums(roll: Roll) -> Sums:
    dice = roll.dice
    one_die = len(dice.sides) == 1
    on_top = (Modifier(dice.plus, ""), *roll.modifiers) if dice.plus else roll.modifiers
    if one_die:
        meanings = [Meaning("face", "Die", f"The number on the die.{_adds(on_top)}")]
    else:
        meanings = [Meaning("face", "Dice", f"Each die, or their sum.{_adds(on_top)}")]
    if roll.takes_total:
        meanings.append(Meaning("final", "Total", "The damage with every bonus already in it."))
    return Sums(
        f"{roll.label}: {dice}",
        f"d{dice.sides[0]}" if one_die else str(Dice(dice.sides)),
        tuple(_lines(roll.modifiers)),
        "",
        tuple(meanings),
        is_attack=False,
        how="Type it" if one_die else "Type the dice or their sum",
        several=not one_die,
    )


def _odds(check: Check) -> str:
    return f"{faces_needed(check)} · {percent(check.chance)}"


def _lines(modifiers: Modifiers) -> list[tuple[str, str]]:
    return [(modifier.reason, signed(modifier.value)) for modifier in modifiers]


def _adds(modifiers: Modifiers) -> str:
    """A sentence to follow another, or nothing."""
    if len(modifiers) > 1:
        return f" Wrastle adds {signed(added(modifiers))}: {itemised(modifiers)}."
    return f" Wrastle adds {itemised(modifiers)}." if modifiers else ""
