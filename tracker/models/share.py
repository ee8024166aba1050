from django.db import models

from .campaign import Campaign, Encounter


class Share(models.Model):
    """This is the XP that one member earned in one fight.

    It outlasts the encounter. `xp_awards` writes it.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shares")
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="shares")
    member = models.PositiveIntegerField()  # a character's key
    xp = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "member"], name="a_fight_counts_once")]

    def __str__(self) -> str:
        return f"{self.xp} XP"
