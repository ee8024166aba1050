from django.contrib.auth.models import User
from django.db import models

from grapple_rules import codec
from grapple_rules.fight.powers import Power


class OwnPower(models.Model):
    """This is a power or spell that a DM wrote, for all their campaigns."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="powers")
    figures = models.JSONField()  # a `Power`, as the codec writes it

    def __str__(self) -> str:
        return self.power.name

    @property
    def power(self) -> Power:
        return codec.read(Power, self.figures)
