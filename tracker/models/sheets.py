"""Figures that outlast a fight: the party, and the DM's own creatures."""

from django.contrib.auth.models import User
from django.db import models

from grapple_rules.state import MAX_NAME

from .campaign import Campaign, Encounter


class Character(models.Model):
    """A member of the party: a character, a henchman or an animal. Only `party` writes the wounds."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="party")
    key = models.PositiveIntegerField()  # what a combatant's `member` names
    name = models.CharField(max_length=MAX_NAME)
    figures = models.JSONField()  # as `sheets` writes them
    retired = models.BooleanField(default=False)

    hp = models.IntegerField()
    max_hp = models.PositiveIntegerField()
    dead = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)  # rises whenever the three above change
    last_fight = models.ForeignKey(Encounter, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="character_key_is_unique"),
            models.CheckConstraint(condition=models.Q(max_hp__gte=1), name="character_can_be_up"),
        ]

    def __str__(self) -> str:
        return self.name


class Creature(models.Model):
    """In the bestiary of all its DM's campaigns."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="creatures")
    name = models.CharField(max_length=MAX_NAME)
    figures = models.JSONField()  # as `sheets` writes them
    hit_points = models.CharField(max_length=60, blank=True)  # a number or dice; blank to go by hit dice

    def __str__(self) -> str:
        return self.name
