from datetime import timedelta

from django.db import models
from django.utils import timezone

from .campaign import Campaign

_SILENCE = timedelta(seconds=200)  # longer than a reading may take


class ModuleReading(models.Model):
    """This is a module on its way into a campaign. Any web worker can follow it here, or stop it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    title = models.CharField(max_length=100)
    doing = models.CharField(max_length=40, default="Opening it")
    percent = models.PositiveSmallIntegerField(default=0)
    plan = models.JSONField(null=True)  # as `modules.plans` writes it, once the reading is done
    problem = models.TextField(blank=True)
    started_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    @property
    def is_under_way(self) -> bool:
        """A server that was stopped in the middle never says so."""
        return self.plan is None and not self.problem and timezone.now() - self.started_at < _SILENCE
