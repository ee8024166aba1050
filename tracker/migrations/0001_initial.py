import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tracker.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Host",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("phones_let_in", models.BooleanField(default=False)),
                ("address", models.CharField(blank=True, max_length=45)),
                ("port", models.PositiveIntegerField(default=8000)),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PasswordAttempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_hash", models.CharField(max_length=64)),
                ("address_hash", models.CharField(max_length=64)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("rules", models.JSONField()),
                ("conditions", models.JSONField(blank=True, default=list)),
                ("ascending_ac", models.BooleanField(default=False)),
                ("show_health", models.BooleanField(default=True)),
                (
                    "watch_token",
                    models.CharField(
                        default=tracker.models.campaign.new_watch_token, max_length=32, unique=True
                    ),
                ),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Creature",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                ("figures", models.JSONField()),
                ("hit_points", models.CharField(blank=True, max_length=60)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creatures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("notes", models.TextField(blank=True, max_length=10000)),
                ("archived", models.BooleanField(default=False)),
                ("deleted_at", models.DateTimeField(blank=True, null=True)),
                ("rules", models.JSONField()),
                ("round", models.PositiveIntegerField(default=0)),
                ("phase", models.CharField(blank=True, max_length=20)),
                ("acting", models.JSONField(default=list)),
                ("turns_done", models.JSONField(default=list)),
                ("ended", models.BooleanField(default=False)),
                ("parting_note", models.TextField(blank=True)),
                ("next_key", models.PositiveIntegerField(default=1)),
                ("numbers_used", models.JSONField(default=dict)),
                ("variant_state", models.JSONField(default=dict)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("pending", models.JSONField(blank=True, null=True)),
                ("played_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="tracker.campaign",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="running",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="tracker.encounter",
            ),
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("written", models.JSONField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="house_rules",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="house_rules",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="campaigns",
                to="tracker.houserules",
            ),
        ),
        migrations.CreateModel(
            name="LabJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("query", models.TextField()),
                ("fingerprint", models.CharField(max_length=64)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("running", "Running"),
                            ("done", "Done"),
                            ("cancelled", "Cancelled"),
                            ("failed", "Failed"),
                        ],
                        default="running",
                        max_length=10,
                    ),
                ),
                ("topic", models.CharField(blank=True, max_length=20)),
                ("percent", models.PositiveSmallIntegerField(default=0)),
                ("answers", models.JSONField(default=dict)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tracker.campaign"
                    ),
                ),
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lab_job",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Side",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                ("party", models.BooleanField()),
                ("initiative", models.IntegerField(null=True)),
                ("surprised", models.PositiveIntegerField(default=0)),
                ("morale_answered", models.JSONField(default=list)),
                ("morale_passes", models.PositiveIntegerField(default=0)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sides",
                        to="tracker.encounter",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.PositiveIntegerField()),
                ("removed", models.BooleanField(default=False)),
                ("name", models.CharField(max_length=60)),
                ("number", models.PositiveIntegerField(null=True)),
                ("hp", models.IntegerField()),
                ("max_hp", models.PositiveIntegerField()),
                ("ac", models.IntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("shield", models.PositiveIntegerField()),
                ("dexterity", models.PositiveIntegerField()),
                (
                    "size",
                    models.CharField(choices=[("S", "Small"), ("M", "Medium"), ("L", "Large")], max_length=1),
                ),
                ("height", models.CharField(blank=True, max_length=30)),
                ("hit_dice", models.CharField(max_length=10)),
                ("character_class", models.CharField(blank=True, max_length=20)),
                ("level", models.PositiveIntegerField()),
                ("strength", models.CharField(blank=True, max_length=10)),
                ("thac0", models.IntegerField(null=True)),
                ("strength_to_hit", models.IntegerField(null=True)),
                ("strength_damage", models.IntegerField(null=True)),
                ("attack_bonus", models.IntegerField()),
                ("missile_bonus", models.IntegerField()),
                ("initiative_bonus", models.IntegerField()),
                ("armed", models.BooleanField()),
                ("natural_weapons", models.BooleanField()),
                ("damage", models.JSONField()),
                ("weapons", models.JSONField()),
                ("rider", models.JSONField(null=True)),
                ("movement", models.TextField(blank=True)),
                ("saves", models.TextField(blank=True)),
                ("special", models.TextField(blank=True)),
                ("morale", models.IntegerField(null=True)),
                ("leader", models.BooleanField()),
                ("xp", models.PositiveIntegerField()),
                ("hidden", models.BooleanField()),
                ("notes", models.TextField(blank=True)),
                ("member", models.PositiveIntegerField(null=True)),
                ("member_revision", models.PositiveIntegerField(default=0)),
                ("initiative", models.IntegerField(null=True)),
                ("actions", models.PositiveIntegerField()),
                ("attacks_made", models.PositiveIntegerField()),
                ("sweeping", models.BooleanField()),
                ("wielding", models.PositiveIntegerField()),
                ("charged_in", models.PositiveIntegerField(null=True)),
                ("struck_freely_in", models.PositiveIntegerField(null=True)),
                ("fate", models.CharField(blank=True, max_length=12)),
                ("began_free", models.BooleanField()),
                ("prone", models.BooleanField()),
                ("pinned", models.BooleanField()),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="combatants",
                        to="tracker.encounter",
                    ),
                ),
                (
                    "side",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tracker.side"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SignInLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.PositiveIntegerField()),
                ("status", models.CharField(blank=True, max_length=30)),
                ("last_round", models.IntegerField(null=True)),
                ("to_hit", models.IntegerField()),
                ("name", models.CharField(blank=True, max_length=60)),
                ("ac", models.IntegerField()),
                ("stops_movement", models.BooleanField()),
                ("stops_action", models.BooleanField()),
                ("helpless", models.BooleanField()),
                ("secret", models.BooleanField()),
                (
                    "source",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tracker.combatant",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="tracker.combatant",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="conditions",
                        to="tracker.encounter",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "key"), name="condition_key_is_unique")
                ],
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.PositiveIntegerField()),
                ("name", models.CharField(max_length=60)),
                ("figures", models.JSONField()),
                ("retired", models.BooleanField(default=False)),
                ("hp", models.IntegerField()),
                ("max_hp", models.PositiveIntegerField()),
                ("dead", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="party",
                        to="tracker.campaign",
                    ),
                ),
                (
                    "last_fight",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tracker.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ["key"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "key"), name="character_key_is_unique"),
                    models.CheckConstraint(
                        condition=models.Q(("max_hp__gte", 1)), name="character_can_be_up"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since_round", models.IntegerField()),
                ("order", models.PositiveIntegerField()),
                ("firm", models.BooleanField()),
                ("squeezed_in", models.PositiveIntegerField(null=True)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="tracker.encounter",
                    ),
                ),
                (
                    "holder",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hold",
                        to="tracker.combatant",
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_by",
                        to="tracker.combatant",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("holder", models.F("target")), _negated=True),
                        name="nobody_holds_themselves",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[("done", "Done"), ("undone", "Undone"), ("dropped", "Dropped")],
                        default="done",
                        max_length=10,
                    ),
                ),
                ("overruled", models.BooleanField(default=False)),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("command", models.JSONField()),
                ("answers", models.JSONField()),
                ("verdicts", models.JSONField()),
                ("lines", models.JSONField()),
                ("public", models.BooleanField()),
                ("changes", models.JSONField()),
                ("rewind", models.JSONField(null=True)),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tracker.encounter",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["encounter", "status", "number"], name="entries_by_status")],
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "number"), name="entry_number_is_unique")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="side",
            constraint=models.UniqueConstraint(fields=("encounter", "key"), name="side_key_is_unique"),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.UniqueConstraint(fields=("encounter", "key"), name="combatant_key_is_unique"),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.CheckConstraint(
                condition=models.Q(("size__in", ["S", "M", "L"])), name="combatant_has_a_size"
            ),
        ),
        migrations.AddConstraint(
            model_name="combatant",
            constraint=models.CheckConstraint(
                condition=models.Q(("max_hp__gte", 1)), name="combatant_can_be_up"
            ),
        ),
    ]
