from django.db import models

from .campaign import Campaign, Encounter


class Character(models.Model):
    """Says where a member of the party lives. It holds no figure, and is never deleted.

    So a key is never given to anyone else, and a seat outlasts the undoing of its member's joining.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    key = models.PositiveIntegerField()  # what a combatant's `member` names
    # This is None while the party has them.
    fight = models.ForeignKey(Encounter, models.RESTRICT, null=True, blank=True, related_name="characters")

    class Meta:
        ordering = ["key"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="character_key_is_unique")]

    def __str__(self) -> str:
        return f"member {self.key}"
