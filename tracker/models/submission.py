from datetime import timedelta

from django.db import IntegrityError, models

KEEP_SUBMISSIONS = timedelta(days=2)  # After that, `maintenance` forgets them.


class Repeated(Exception):
    """A request with this key has already been carried out."""


class Submission(models.Model):
    """This is the key of a request that was carried out. It is committed with the request's own write."""

    fingerprint = models.CharField(max_length=64, unique=True)
    led_to = models.TextField(blank=True)  # where the browser was sent next, if anywhere
    sent_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.led_to

    @classmethod
    def claim(cls, key: str, led_to: str = "") -> None:
        """Raises `Repeated`, which must end the transaction. A twin that is still at work is waited for."""
        try:
            cls.objects.create(fingerprint=key, led_to=led_to)
        except IntegrityError:
            raise Repeated from None
