import hashlib
import secrets
from datetime import timedelta
from typing import Any, Self

from django.contrib.auth.models import User
from django.db import models
from django.urls import reverse
from django.utils import timezone

LINK_MINUTES = 15
TABLET_MINUTES = 2  # its QR code is shown in a room full of phones
INVITATION_DAYS = 7

THROTTLE_MINUTES = 15
TRIES_A_NAME = 10
TRIES_AN_ADDRESS = 30

# Begins the token of a link that is passed on. It is hashed with the rest, so it cannot be taken off.
_PASSED_ON = "press-"


class Host(models.Model):
    """This is the one row of settings that belong to this computer rather than to a campaign."""

    phones_let_in = models.BooleanField(default=False)
    networks = models.JSONField(default=list)  # on which they were let in, as `network.Address.network`
    address = models.CharField(max_length=45, blank=True)  # the one that the DM chose to share
    port = models.PositiveIntegerField(default=8000)  # of the last start, for new sign-in links

    def __str__(self) -> str:
        return "This computer"

    @classmethod
    def get(cls) -> "Host":
        return cls.objects.get_or_create(pk=1)[0]


class OneUseLink(models.Model):
    """Only a hash is kept, so a copy of the database lets nobody in."""

    token_hash = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True

    @classmethod
    def unexpired(cls) -> models.QuerySet[Self]:
        return cls._default_manager.filter(expires_at__gt=timezone.now())

    @classmethod
    def find(cls, token: str) -> Self | None:
        return cls.unexpired().filter(token_hash=fingerprint(token)).first()

    def use(self) -> bool:
        """Of two requests at once, only one deletes the row."""
        return bool(self.delete()[0])

    @classmethod
    def _new_token(cls, life: timedelta, prefix: str = "", **fields: Any) -> str:
        now = timezone.now()
        token = prefix + secrets.token_urlsafe(24)
        cls._default_manager.filter(expires_at__lte=now).delete()
        cls._default_manager.create(token_hash=fingerprint(token), expires_at=now + life, **fields)
        return token


class SignInLink(OneUseLink):
    user = models.ForeignKey(User, models.CASCADE)

    def __str__(self) -> str:
        return f"Sign-in link for {self.user}"

    @classmethod
    def issue(cls, user: User, minutes: int = LINK_MINUTES) -> str:
        """Returns the path of a new link, which signs in whoever opens it."""
        return reverse("signin", args=[cls._new_token(timedelta(minutes=minutes), user=user)])

    @classmethod
    def issue_to_pass_on(cls, user: User, minutes: int = LINK_MINUTES) -> str:
        """Chat programs and QR readers open a link to preview it, so this one waits for a press."""
        return reverse("signin", args=[cls._new_token(timedelta(minutes=minutes), _PASSED_ON, user=user)])

    @staticmethod
    def waits_for_a_press(token: str) -> bool:
        return token.startswith(_PASSED_ON)

    @classmethod
    def redeem(cls, token: str) -> User | None:
        link = cls.find(token)
        if not link or not link.use():
            return None
        return link.user if link.user.is_active else None

    @classmethod
    def cancel_all(cls, user: User) -> None:
        cls.objects.filter(user=user).delete()


class Invitation(OneUseLink):
    def __str__(self) -> str:
        return "Invitation to a new DM"

    @classmethod
    def issue(cls) -> str:
        """Returns the path of a new invitation."""
        return reverse("invited", args=[cls._new_token(timedelta(days=INVITATION_DAYS))])


class Withdrawn(models.Model):
    """This is a players' link, a password or an account that no backup may bring back."""

    fingerprint = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return self.fingerprint

    @classmethod
    def note(cls, secret: str) -> None:
        cls.objects.get_or_create(fingerprint=fingerprint(secret))


class PasswordAttempt(models.Model):
    """This is a wrong password, or one that is still being checked.

    Kept here so that every worker counts alike.
    """

    name_hash = models.CharField(max_length=64)  # passwords get typed into the wrong box
    address_hash = models.CharField(max_length=64)
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Attempt at {self.made_at}"

    @classmethod
    def allow(cls, name: str, address: str) -> bool:
        """Writes the attempt down before counting, so that many at once cannot all slip under the limit."""
        cls.objects.filter(made_at__lt=timezone.now() - timedelta(minutes=THROTTLE_MINUTES)).delete()
        attempt = cls.objects.create(name_hash=_name_hash(name), address_hash=fingerprint(address))
        at_this_name = cls.objects.filter(name_hash=attempt.name_hash).count()
        from_this_address = cls.objects.filter(address_hash=attempt.address_hash).count()
        if at_this_name <= TRIES_A_NAME and from_this_address <= TRIES_AN_ADDRESS:
            return True
        attempt.delete()
        return False

    @classmethod
    def forgive(cls, name: str) -> None:
        cls.objects.filter(name_hash=_name_hash(name)).delete()


def _name_hash(name: str) -> str:
    return fingerprint(name.upper())  # as the database compares names


def fingerprint(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
