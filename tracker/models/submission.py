from datetime import timedelta

from django.db import models

KEEP_SUBMISSIONS = timedelta(days=2)  # then `maintenance` forgets them


class Submission(models.Model):
    """A form that was sent, remembered so that sending it again makes nothing more."""

    fingerprint = models.CharField(max_length=64, unique=True)
    led_to = models.TextField(blank=True)  # blank while the first sending is still at work
    sent_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.led_to
