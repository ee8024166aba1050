"""A worker goes through some topics. It imports no Django, which would take longer than a first answer."""

import time
from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from grapple_rules.lab.question import Question
from grapple_rules.lab.topics import TOPICS, Topic

REPORT_SECONDS = 0.5

Report = dict[str, Any]  # a topic's key, with its `percent` done or its latest `answer`
Send = Callable[[Report], None]


def work(question: Question, topics: Iterable[str], send: Send) -> None:
    for key in topics:
        _answer(question, TOPICS[key], send)


def _answer(question: Question, topic: Topic, send: Send) -> None:
    due = 0.0

    def progress(done: float) -> None:
        nonlocal due
        if time.monotonic() >= due:
            send({"topic": topic.key, "percent": int(done * 100)})
            due = time.monotonic() + REPORT_SECONDS

    for draft in topic.drafts(question, progress):
        send({"topic": topic.key, "answer": asdict(draft)})
