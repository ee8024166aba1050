"""These rows hold players' phones, and what they send.

All of it lies beside the fight, and none of it is exported.
"""

import secrets

from django.db import models
from django.utils.crypto import salted_hmac

from grapple_rules.fight.state import Combatant, Fight

from .campaign import Campaign, Encounter
from .character import Character


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def guest_role(encounter: int, key: int) -> str:
    """It hides the key, since a gap between keys would tell the players of someone hidden."""
    return "guest-" + salted_hmac("guest", f"{encounter} {key}", algorithm="sha256").hexdigest()[:12]


def can_be_played(fight: Fight, who: Combatant) -> bool:
    """True for a member of the party, and for an adventurer who was added to this fight alone."""
    if who.member is not None:
        return True
    home = fight.sides.get(who.own_side or who.side)
    return home is not None and home.party and who.sheet.kind != "monster"


def role_of(encounter: int, fight: Fight, who: Combatant) -> str:
    """Returns what a seat knows them by, or a blank if no player can have them."""
    if who.member is not None:
        return str(who.member)
    return guest_role(encounter, who.key) if can_be_played(fight, who) else ""


class Seat(models.Model):
    """This is one browser, known by a cookie."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    secret = models.CharField(max_length=32, unique=True, default=new_secret)
    number = models.PositiveIntegerField()  # on the phone and the DM's page, to tell two askers apart
    automatic = models.BooleanField(default=False)  # its actions need no word from the DM
    address = models.TextField(blank=True)  # ours, as the phone wrote it: its cookie goes to no other

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"phone {self.number}"


class Place(models.Model):
    """This is a character that a seat plays, or has asked to."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="places")
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="places")
    # These two name a guest, in place of one of the party.
    encounter = models.ForeignKey(Encounter, models.CASCADE, null=True, related_name="guest_places")
    combatant = models.PositiveIntegerField(null=True)
    granted = models.BooleanField(default=False)

    name = ""  # `seats.places_in` looks it up

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["seat", "character"], name="place_is_asked_for_once"),
            models.UniqueConstraint(
                fields=["character"], condition=models.Q(granted=True), name="character_has_one_player"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.role} on {self.seat}"

    @property
    def role(self) -> str:
        if self.character:
            return str(self.character.key)
        return guest_role(self.encounter_id or 0, self.combatant or 0)


class Proposal(models.Model):
    """This is a character's latest action, or latest words.

    The row outlasts a withdrawal, to keep its `seed`.
    """

    class Kind(models.TextChoices):
        ACTION = "action"
        WORDS = "words"

    class State(models.TextChoices):
        WAITING = "waiting"
        DECLINED = "declined"
        SETTLED = "settled"  # accepted or withdrawn

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="proposals")
    place = models.ForeignKey(Place, models.CASCADE, related_name="proposals")
    kind = models.CharField(max_length=10, choices=Kind)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    round = models.PositiveIntegerField()  # the only one in which it may be played
    plan = models.JSONField()  # a `players.proposal_status.Plan`
    reason = models.TextField(blank=True)  # the DM's, for declining
    ticket = models.CharField(max_length=32)  # new with each sending, so the DM accepts only what they saw
    seed = models.CharField(max_length=32, default=new_secret)  # of Wrastle's dice; new once they are used
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["sent_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["encounter", "place", "kind"], name="one_proposal")]

    def __str__(self) -> str:
        return f"{self.kind} for round {self.round}"


class InitiativeDie(models.Model):
    """It is thrown on a phone, and kept until the DM starts its round."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="initiative_dice")
    round = models.PositiveIntegerField()
    unit = models.PositiveIntegerField()  # the key of a side, or of a combatant
    face = models.PositiveIntegerField()
    typed = models.BooleanField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["encounter", "round", "unit"], name="one_initiative")]

    def __str__(self) -> str:
        return f"{self.face} for round {self.round}"
