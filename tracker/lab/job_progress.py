"""This module keeps a job's row up to date with what its processes report."""

from threading import Lock
from typing import Any

from django.utils import timezone

from grapple_rules.lab.topics import TOPICS

from ..models import LabJob
from .worker import Report


class Unwanted(Exception):
    """The job has been cancelled or replaced."""


def is_whole(answer: dict[str, Any] | None) -> bool:
    return answer is not None and not answer.get("awaited")


class JobProgress:
    def __init__(self, job: LabJob) -> None:
        self._row = LabJob.objects.filter(pk=job.pk, state=LabJob.State.RUNNING)
        self._answers = dict(job.answers)
        self._percents: dict[str, int] = {}
        self._lock = Lock()  # each process has a thread that listens to it

    def record(self, report: Report) -> None:
        with self._lock:
            if "answer" in report:
                self._answers[report["topic"]] = report["answer"]
                self._save(answers=self._answers)
            else:
                self._percents[report["topic"]] = report["percent"]
                self._save()

    def _save(self, **changes: Any) -> None:
        """The row shows the progress of the first topic on the page that is unfinished."""
        unfinished = [key for key in TOPICS if not is_whole(self._answers.get(key))]
        if unfinished:
            changes |= {"topic": unfinished[0], "percent": self._percents.get(unfinished[0], 0)}
        else:
            changes["state"] = LabJob.State.DONE
        # One statement and no transaction, so that a fight never waits long for the lock.
        if not self._row.update(heard_at=timezone.now(), **changes):
            raise Unwanted
