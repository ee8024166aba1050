from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models
from django.utils import timezone

from .campaign import Campaign

_SILENCE = timedelta(seconds=60)  # long, since the job's process gives way to every other


class LabJob(models.Model):
    """This is a DM's latest question to the lab. Any web worker can follow it here, or stop it."""

    class State(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    owner = models.OneToOneField(User, models.CASCADE, related_name="lab_job")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    query = models.TextField()  # as in the page's address
    fingerprint = models.CharField(max_length=64)  # of what the query meant when it was asked
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    topic = models.CharField(max_length=20, blank=True)  # being worked on
    percent = models.PositiveSmallIntegerField(default=0)  # of that topic
    answers = models.JSONField(default=dict)  # by topic
    heard_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.owner}: {self.state}"

    @property
    def running(self) -> bool:
        """A process that was killed never says so."""
        return self.state == self.State.RUNNING and timezone.now() - self.heard_at < _SILENCE
