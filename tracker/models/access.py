import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

LINK_MINUTES = 15


class Host(models.Model):
    """The one row of settings that belong to this computer rather than to a campaign."""

    phones_let_in = models.BooleanField(default=False)
    address = models.CharField(max_length=45, blank=True)  # the one that the DM chose to share
    port = models.PositiveIntegerField(default=8000)  # of the last start, for new sign-in links

    def __str__(self) -> str:
        return "This computer"

    @classmethod
    def get(cls) -> "Host":
        return cls.objects.get_or_create(pk=1)[0]


class SignInLink(models.Model):
    """Only a hash is kept, so a copy of the database lets nobody in."""

    user = models.ForeignKey(User, models.CASCADE)
    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"

    @classmethod
    def issue(cls, user: User) -> str:
        """The path of a new link."""
        now, token = timezone.now(), secrets.token_urlsafe(24)
        cls.objects.filter(expires_at__lte=now).delete()
        cls.objects.create(
            user=user, token_hash=_hash(token), expires_at=now + timedelta(minutes=LINK_MINUTES)
        )
        return reverse("signin", args=[token])

    @classmethod
    def redeem(cls, token: str) -> User | None:
        link = cls.objects.filter(token_hash=_hash(token), expires_at__gt=timezone.now()).first()
        # Of two requests at once, only one deletes the row.
        return link.user if link and link.delete()[0] else None


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
