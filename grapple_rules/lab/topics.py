"""This module lists everything that the lab answers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from . import boil_down, grapple_or_sword, takedown
from .answers import LabAnswer
from .question import Progress, Question

# Each draft is fuller than the last, and the last is the whole answer.
Drafts = Callable[[Question, Progress], Iterator[LabAnswer]]


@dataclass(frozen=True)
class Topic:
    key: str  # permanent: the command line takes it
    title: str
    drafts: Drafts

    def answer(self, question: Question, progress: Progress) -> LabAnswer:
        *_, whole = self.drafts(question, progress)
        return whole


def _at_one_go(answer: Callable[[Question, Progress], LabAnswer]) -> Drafts:
    def drafts(question: Question, progress: Progress) -> Iterator[LabAnswer]:
        yield answer(question, progress)

    return drafts


TOPICS = {
    topic.key: topic
    for topic in (
        Topic("takedown", "Takedown", takedown.takedown),
        Topic("crowd", "How many does it take?", takedown.crowd),
        Topic("sword", "Grapple or sword?", _at_one_go(grapple_or_sword.swords)),
        Topic("levels", "Grapple or sword, level by level", _at_one_go(grapple_or_sword.levels)),
        Topic("table", "Boil it down", _at_one_go(boil_down.one_roll)),
    )
}

# Each can be worked through beside the other. The two takedown topics share their exact work.
LANES = (("takedown", "crowd"), ("table", "sword", "levels"))
