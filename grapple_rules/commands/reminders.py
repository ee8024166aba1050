"""Reminders and reinforcements for a later round. The players learn of them only as they arrive."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..codec import Count
from ..engine import Command
from ..english import creatures, listed
from ..errors import Refusal
from ..fight.reminders import Reinforcement, Reminder
from ..fight.sheet import Prose
from ..fight.state import Fight
from ..play.scene import Scene
from .combatants import Join

MOST_REMINDERS = 50
MOST_GROUPS = 50  # each has a whole sheet, and all are one piece of a campaign's file


def as_reinforcements(arrivals: Iterable[Join]) -> tuple[Reinforcement, ...]:
    groups = []
    for join in arrivals:
        left = join.hit_points_left
        groups.append(Reinforcement(join.name, join.side, join.hit_points, join.figures, join.hidden, left))
    return tuple(groups)


def due(fight: Fight) -> list[Reminder]:
    """Each stays due from its round until it is brought in or dismissed."""
    return [reminder for reminder in fight.reminders if reminder.round <= fight.round]


def in_words(reminder: Reminder) -> str:
    coming = []
    for group in reminder.reinforcements:
        count = len(group.hit_points)
        coming.append(group.name if count == 1 else creatures(count, group.name))
    return ": ".join(part for part in (reminder.text, listed(coming)) if part)


@dataclass(frozen=True)
class SetReminder(Command):
    stored_as = "SetReminder"

    round: Count
    text: Prose = ""
    reinforcements: tuple[Reinforcement, ...] = ()

    def play(self, scene: Scene) -> None:
        fight = scene.fight
        if not (self.text.strip() or self.reinforcements):
            raise Refusal("Say what to be reminded of, or who is coming.", firm=True)
        if self.round <= fight.round:
            raise Refusal(f"Pick a round after round {fight.round}.", firm=True)
        if len(fight.reminders) >= MOST_REMINDERS:
            raise Refusal(f"A fight holds at most {MOST_REMINDERS} reminders.", firm=True)
        groups_waiting = sum(len(reminder.reinforcements) for reminder in fight.reminders)
        if groups_waiting + len(self.reinforcements) > MOST_GROUPS:
            raise Refusal(f"At most {MOST_GROUPS} groups of reinforcements can be waiting.", firm=True)
        reminder = Reminder(fight.next_key, self.round, self.text.strip(), self.reinforcements)
        in_order = sorted((*fight.reminders, reminder), key=lambda waiting: waiting.round)
        scene.change(reminders=tuple(in_order), next_key=reminder.key + 1)
        _tell(scene, f"Set for round {self.round}: {{what}}", reminder)


@dataclass(frozen=True)
class BringIn(Command):
    """It does not matter whether its round has come. For a plain reminder, this is "done"."""

    stored_as = "BringIn"

    reminder: int

    def play(self, scene: Scene) -> None:
        reminder = _take(scene, self.reminder)
        _tell(scene, "Now: {what}", reminder)
        for group in reminder.reinforcements:
            left = group.hit_points_left
            Join(
                group.name, group.side, group.hit_points, group.figures, group.hidden, hit_points_left=left
            ).play(scene)


@dataclass(frozen=True)
class Dismiss(Command):
    stored_as = "Dismiss"

    reminder: int

    def play(self, scene: Scene) -> None:
        _tell(scene, "Dismissed: {what}", _take(scene, self.reminder))


def _take(scene: Scene, key: int) -> Reminder:
    waiting = scene.fight.reminders
    for reminder in waiting:
        if reminder.key == key:
            scene.change(reminders=tuple(other for other in waiting if other is not reminder))
            return reminder
    raise Refusal("That reminder has been dealt with.", firm=True)


def _tell(scene: Scene, template: str, reminder: Reminder) -> None:
    scene.tell(template, facts={"what": in_words(reminder)}, public="", minor=True)
