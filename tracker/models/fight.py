"""These rows hold the present state of a fight. Each model mirrors the value of that name in the rules.

A field has a column only if a query or a constraint needs it. The rest are in `state`, so that a new one
needs no migration.
"""

from django.db import models

from grapple_rules.fight.measures import SIZES
from grapple_rules.fight.sheet import MAX_STORED_NAME

from .campaign import Encounter


class Side(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="sides")
    key = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_STORED_NAME)
    party = models.BooleanField()
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="side_key_is_unique")]

    def __str__(self) -> str:
        return self.name


class Combatant(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="combatants")
    key = models.PositiveIntegerField()
    name = models.CharField(max_length=MAX_STORED_NAME)
    number = models.PositiveIntegerField(null=True)
    side = models.ForeignKey(Side, models.CASCADE, related_name="members")
    hp = models.IntegerField()
    max_hp = models.PositiveIntegerField()
    size = models.CharField(max_length=1, choices=[(key, size.name) for key, size in SIZES.items()])
    member = models.PositiveIntegerField(null=True)
    removed = models.CharField(max_length=10, blank=True, default="")
    sheet = models.JSONField()
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["encounter", "key"], name="combatant_key_is_unique"),
            models.CheckConstraint(condition=models.Q(size__in=list(SIZES)), name="combatant_has_a_size"),
            models.CheckConstraint(condition=models.Q(max_hp__gte=1), name="combatant_can_be_up"),
        ]

    def __str__(self) -> str:
        return self.name


class Hold(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="holds")
    holder = models.OneToOneField(Combatant, models.CASCADE, related_name="hold")  # one victim at a time
    target = models.ForeignKey(Combatant, models.CASCADE, related_name="held_by")
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(holder=models.F("target")), name="nobody_holds_themselves"
            )
        ]

    def __str__(self) -> str:
        return f"{self.holder} holds {self.target}"


class Condition(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="conditions")
    key = models.PositiveIntegerField()
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="condition_key_is_unique")]

    def __str__(self) -> str:
        return f"condition {self.key}"


class Award(models.Model):
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="awards")
    key = models.PositiveIntegerField()
    state = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["encounter", "key"], name="award_key_is_unique")]

    def __str__(self) -> str:
        return f"award {self.key}"
