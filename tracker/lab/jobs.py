"""This module starts and stops a DM's one job. Two other processes do the work itself, in `worker`."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from threading import Thread

from django.contrib.auth.models import User
from django.db import connection, transaction

from grapple_rules.formats.rules_file import write_rules
from grapple_rules.lab.question import Question
from grapple_rules.lab.takedown import first_glance
from grapple_rules.lab.topics import LANES

from ..models import Campaign, LabJob
from .job_progress import JobProgress, Unwanted

_PACKAGES = Path(__file__).resolve().parents[2]  # a checkout, or site-packages


def fingerprint(question: Question) -> str:
    """Returns a hash, which changes when the rules or the people behind an address do."""
    matchup = question.matchup
    rulesets = [write_rules(rules) for rules in (matchup.rules, *question.rulesets)]
    meaning = (rulesets, matchup.attackers, matchup.defender, question.rounds, question.fights, question.die)
    return hashlib.sha256(repr(meaning).encode()).hexdigest()


def find(campaign: Campaign, question: Question) -> LabJob | None:
    return LabJob.objects.filter(campaign=campaign, fingerprint=fingerprint(question)).first()


def start(campaign: Campaign, query: str, question: Question) -> LabJob:
    """Takes the place of the DM's last job, whose processes are ended once its row is found gone."""
    glance = first_glance(question)  # before the lock is taken
    answers = {"takedown": asdict(glance)} if glance else {}
    with transaction.atomic():
        owner = User.objects.select_for_update().get(pk=campaign.owner_id)
        same = find(campaign, question)
        if same and same.running:
            return same
        LabJob.objects.filter(owner=owner).delete()
        job = LabJob.objects.create(
            owner=owner, campaign=campaign, query=query, fingerprint=fingerprint(question), answers=answers
        )
        transaction.on_commit(lambda: _launch(job, question))
    return job


def stop(pk: int, state: LabJob.State) -> None:
    LabJob.objects.filter(pk=pk, state=LabJob.State.RUNNING).update(state=state)


def _launch(job: LabJob, question: Question) -> None:
    progress = JobProgress(job)
    for topics in LANES:
        Thread(target=_oversee, args=(job.pk, progress, question, topics), daemon=True).start()


def _oversee(pk: int, progress: JobProgress, question: Question, topics: Sequence[str]) -> None:
    try:
        with suppress(Unwanted):
            _run_process(progress, question, topics)
    except BaseException:
        stop(pk, LabJob.State.FAILED)
        raise
    finally:
        connection.close()  # this thread's own


def _run_process(progress: JobProgress, question: Question, topics: Sequence[str]) -> None:
    path = os.pathsep.join(filter(None, (str(_PACKAGES), os.environ.get("PYTHONPATH"))))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __package__, *topics],
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows; elsewhere it nices itself
    ) as process:
        assert process.stdin, "it is a pipe"
        assert process.stdout, "so is this"
        try:
            with process.stdin:
                pickle.dump(question, process.stdin)
            for line in process.stdout:
                progress.record(json.loads(line))
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
