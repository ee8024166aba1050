from django.contrib.auth.models import User
from django.db import models

from grapple_rules import codec
from grapple_rules.fight.sheet import MAX_STORED_NAME, Sheet

LONGEST_ROLL = 60


class Creature(models.Model):
    """It is in the bestiary of all its DM's campaigns."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="creatures")
    name = models.CharField(max_length=MAX_STORED_NAME)
    figures = models.JSONField()  # a `Sheet`, as the codec writes it
    # A number or dice, or blank to go by hit dice.
    hit_points = models.CharField(max_length=LONGEST_ROLL, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def sheet(self) -> Sheet:
        return codec.read(Sheet, self.figures)
