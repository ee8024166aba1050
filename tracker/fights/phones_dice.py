"""This module tells the DM which of a phone's dice were typed, and which were rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from grapple_rules.dice.rolls import Checked, Rolled
from grapple_rules.english import listed
from grapple_rules.fight.events import Event, Line


def dice_told(results: Mapping[str, Checked | Rolled]) -> str:
    """Returns which of the players' dice were real, and which were Wrastle's."""
    typed = []
    rolled = []
    for result in results.values():
        answer = result.answer
        if answer.from_phone and answer.typed:
            typed.append(str(sum(answer.numbers)))
        elif answer.from_phone:
            rolled.append(str(sum(answer.numbers)))
    parts = []
    if typed:
        parts.append(f"Typed on a phone: {listed(typed)}")
    if rolled:
        parts.append(f"Rolled by Wrastle: {listed(rolled)}")
    return " · ".join(parts)


def with_dice_told(
    lines: list[Line], events: Sequence[Event | Line], results: Mapping[str, Checked | Rolled]
) -> list[Line]:
    """It goes after the working of the last such die, or else after the last working of all."""
    told = dice_told(results)
    if not told:
        return lines
    worked = [place for place, line in enumerate(lines) if line.working]
    last = max(worked, key=lambda place: (_has_a_phones_die(events[place]), place), default=0)
    noted = replace(lines[last], working=" · ".join(filter(None, (lines[last].working, told))))
    return [*lines[:last], noted, *lines[last + 1 :]]


def _has_a_phones_die(event: Event | Line) -> bool:
    return isinstance(event, Event) and any(roll.answer.from_phone for roll in event.rolls)
