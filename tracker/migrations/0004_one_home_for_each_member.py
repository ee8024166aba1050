"""Moves most of a fight's fields into JSON and the party into a fight, and clears derived figures."""

from typing import Any

from django.db import migrations, models

from grapple_rules import codec
from grapple_rules.fight.old_records import sheet_without_rider
from grapple_rules.fight.sheet import Sheet, figures_of_kin
from grapple_rules.games import DEFAULT_GAME, GAMES
from tracker.upgrades import old_fights, old_party, old_sheets

# The columns that become keys of `state`.
GATHERED = {
    "encounter": "rules acting turns_done parting_note numbers_used variant_state reminders",
    "side": "initiative surprised morale_answered morale_passes",
    "combatant": "hidden met own_side initiative actions attacks_made sweeping wielding facing charged_in struck_freely_in fate began_free prone pinned disarmed temporary spells_cast powers_used levels_lost tried_turning first_hurt_in lasting_damage",
    "hold": "since_round order firm squeezed_in grade dragged",
    "condition": "status target source last_round to_hit name ac stops_movement stops_action helpless secret stops_attack stops_spells damage saves morale missile_ac each_round kind",
}
DROPPED = {
    "encounter": "own_spells",
    "side": "removed",
    "combatant": "member_revision was_removed",
    "character": "name figures retired awards hp max_hp dead lasting revision last_fight",
    "place": "guest",
}
COMBATANT_COLUMNS = ("key", "name", "number", "hp", "max_hp", "size", "member")


class Upgrade:
    """The party cannot be stored until the old columns have gone, so it waits here between the two steps."""

    parties: dict[int, list[dict[str, Any]]]  # by campaign
    revisions: dict[int, dict[int, int]]  # by encounter

    def gather(self, apps: Any, schema_editor: Any) -> None:
        self.parties, self.revisions = {}, {}
        names = ("key", *DROPPED["character"].split())
        for character in (
            apps.get_model("tracker", "Character").objects.order_by("key").values("campaign", *names)
        ):
            character["figures"] = sheet_without_rider(character["figures"])
            self.parties.setdefault(character.pop("campaign"), []).append(character)
        encounters = apps.get_model("tracker", "Encounter").objects
        for pk in list(encounters.values_list("pk", flat=True)):
            self.gather_fight(encounters.get(pk=pk))
        for place in apps.get_model("tracker", "Place").objects.exclude(guest=""):
            find_guest(apps, place)
        # PostgreSQL alters no table while the check of a foreign key is still to come.
        schema_editor.connection.check_constraints()

    def gather_fight(self, encounter: Any) -> None:
        for rows in (encounter.sides, encounter.holds, encounter.conditions):
            gather_rows(rows)
        sides = set(encounter.sides.filter(removed=False).values_list("key", flat=True))
        rows = {row.key: row for row in encounter.combatants.select_related("side")}
        present = [as_record(row) for row in rows.values() if not row.was_removed]
        departed = [as_record(row) for row in rows.values() if row.was_removed and row.side.key in sides]
        log = list(encounter.log.order_by("number").values_list("status", "changes"))
        encounter.state = state_of(encounter)
        own = {name: getattr(encounter, name) for name in ("round", "phase", "ended", "next_key")}
        old = old_fights.OldFight(
            own=encounter.state | own,
            present=present,
            departed=[who for who in departed if who["key"] not in sides],
            conditions=[row.state | {"key": row.key} for row in encounter.conditions.all()],
            done=[changes for status, changes in log if status == "done"],
            undone=[changes for status, changes in log if status != "done"],
        )
        kept = []
        for who in old_fights.upgrade_combatants(old):
            row = rows.pop(who["key"])
            row.removed = who.get("removed", "")
            row.state = state_of(row) | {
                name: who[name] for name in ("fought", "arrived", "left_under") if name in who
            }
            row.sheet = sheet_without_rider(row.sheet)
            kept.append(row)
        encounter.combatants.model.objects.bulk_update(kept, ["removed", "state", "sheet"], batch_size=100)
        encounter.combatants.filter(key__in=rows).delete()
        encounter.sides.filter(removed=True).delete()
        encounter.next_key = old_fights.next_key(old)
        encounter.save(update_fields=["state", "next_key"])
        self.revisions[encounter.pk] = old.revisions

    def settle(self, apps: Any, schema_editor: Any) -> None:
        for campaign in apps.get_model("tracker", "Campaign").objects.all():
            old_party.settle(apps, campaign, self.parties.get(campaign.pk, []), self.revisions)
        schema_editor.connection.check_constraints()


def state_of(row: Any) -> dict[str, Any]:
    state = {}
    for name in GATHERED[row._meta.model_name].split():
        value = getattr(row, name)
        state[name] = getattr(value, "key", value)  # A foreign key becomes the key of that row.
    return state


def gather_rows(related: Any) -> None:
    rows = list(related.all())
    for row in rows:
        row.state = state_of(row)
    related.model.objects.bulk_update(rows, ["state"], batch_size=100)


def as_record(row: Any) -> dict[str, Any]:
    columns = {name: getattr(row, name) for name in (*COMBATANT_COLUMNS, "member_revision")}
    return {**row.sheet, **state_of(row), **columns}


def find_guest(apps: Any, place: Any) -> None:
    """A seat knew its guest by name. It now has the key of the one on screen, or else of the latest."""
    campaign = place.seat.campaign
    combatants = apps.get_model("tracker", "Combatant").objects
    guests = combatants.filter(encounter__campaign=campaign, member=None, removed="", side__party=True)
    namesakes = []
    for row in guests.order_by("-encounter__played_at"):
        if place.guest == (f"{row.name} {row.number}" if row.number else row.name):
            namesakes.append(row)
    if not namesakes:
        place.delete()
        return
    guest = max(namesakes, key=lambda row: row.encounter_id == campaign.running_id)
    place.encounter_id, place.combatant = guest.encounter_id, guest.key
    place.save()


def upgrade_bestiaries(apps: Any, schema_editor: Any) -> None:
    """A bestiary has no game, so each of its DM's games has its turn."""
    for creature in apps.get_model("tracker", "Creature").objects.all():
        campaigns = apps.get_model("tracker", "Campaign").objects.filter(owner=creature.owner_id)
        games = [GAMES[rules["game"]] for rules in campaigns.order_by("pk").values_list("rules", flat=True)]
        sheet = codec.read(Sheet, creature.figures)
        for game in dict.fromkeys(games or [DEFAULT_GAME]):
            sheet = old_sheets.upgrade_creature(game, creature.name, sheet)
        creature.figures = codec.write_part(Sheet, figures_of_kin(sheet))
        creature.save(update_fields=["figures"])


def removing(columns: dict[str, str]) -> list[migrations.RemoveField]:
    return [migrations.RemoveField(model, name) for model, names in columns.items() for name in names.split()]


UPGRADE = Upgrade()


class Migration(migrations.Migration):
    dependencies = [("tracker", "0003_powers_seats_and_modules")]

    operations = [
        migrations.DeleteModel("PartyStep"),
        migrations.RemoveConstraint("character", "character_can_be_up"),
        migrations.RenameField("combatant", "removed", "was_removed"),
        migrations.AddField("combatant", "removed", models.CharField(blank=True, default="", max_length=10)),
        *(migrations.AddField(model, "state", models.JSONField(default=dict)) for model in GATHERED),
        migrations.AddField("encounter", "is_party", models.BooleanField(default=False)),
        migrations.AddField("encounter", "has_old_copies", models.BooleanField(default=False)),
        migrations.AddField("encounter", "undo_stops_at", models.PositiveIntegerField(default=0)),
        migrations.AddConstraint(
            "encounter",
            models.UniqueConstraint(condition=models.Q(is_party=True), fields=["campaign"], name="one_party"),
        ),
        migrations.AddField("place", "combatant", models.PositiveIntegerField(null=True)),
        migrations.AddField(
            "place",
            "encounter",
            models.ForeignKey("tracker.encounter", models.CASCADE, null=True, related_name="guest_places"),
        ),
        migrations.AlterField("logentry", "format", models.PositiveSmallIntegerField(default=2)),
        migrations.CreateModel(
            "Award",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encounter", models.ForeignKey("tracker.encounter", models.CASCADE, related_name="awards")),
                ("key", models.PositiveIntegerField()),
                ("state", models.JSONField(default=dict)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=["encounter", "key"], name="award_key_is_unique")
                ]
            },
        ),
        migrations.RunPython(UPGRADE.gather),
        *removing(GATHERED),
        *removing(DROPPED),
        migrations.AlterField(
            "character",
            "campaign",
            models.ForeignKey("tracker.campaign", models.CASCADE, related_name="characters"),
        ),
        migrations.AddField(
            "character",
            "fight",
            models.ForeignKey(
                "tracker.encounter", models.RESTRICT, null=True, blank=True, related_name="characters"
            ),
        ),
        migrations.RunPython(UPGRADE.settle),
        migrations.RunPython(upgrade_bestiaries),
    ]
