"""The form of house rules has a field for every setting that the rules offer."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from grapple_rules.actions import manoeuvres
from grapple_rules.errors import BadInput, BadSetting
from grapple_rules.fight import weapon_order
from grapple_rules.fight.ruleset import Choice, House, Ruleset, Setting
from grapple_rules.fight.sequences import sequence_of
from grapple_rules.fight.sheet import MAX_NAME
from grapple_rules.formats.rules_file import check_together, read_house
from grapple_rules.games import common_settings, game_of
from grapple_rules.json_fields import read_json, words
from grapple_rules.variants import VARIANTS
from grapple_rules.variants.outcome_table import TableSetting

from .base import TextLine
from .outcome_table import TableForm
from .stale_forms import catch_up

MAX_FILE_KB = 100
_TABLE_CHANGED = "Another window has changed the table. Save again to put yours in its place."


@dataclass(frozen=True)
class SettingField:
    field: forms.BoundField
    book: str
    changed: bool
    edited: bool  # on the page, and not yet saved


@dataclass(frozen=True)
class SettingGroup:
    title: str
    in_use: bool
    entries: Sequence[SettingField]
    tables: Sequence[TableForm]

    @property
    def needs_a_look(self) -> bool:
        in_an_entry = any(entry.changed or entry.edited or entry.field.errors for entry in self.entries)
        in_a_table = any(table.changed or table.needs_a_look for table in self.tables)
        return in_an_entry or in_a_table


class HouseForm(forms.Form):
    """`reset` in the data names a setting to put back, or is "all".

    A reset is one more edit, so it is only shown until the page is saved.
    """

    name = TextLine(
        words(MAX_NAME), label="Name of these house rules", max_length=MAX_NAME, initial="Our house rules"
    )

    def __init__(self, data: Any = None, *, rules: Ruleset) -> None:
        super().__init__(data and data.copy())
        self._rules = rules
        self._common = common_settings(game_of(rules))
        self._settings = [*self._common, *manoeuvres.SETTINGS, *weapon_order.SETTINGS]
        for variant in VARIANTS.values():
            self._settings.extend(variant.settings)
        if rules.house.name:
            self.initial = {"name": rules.house.name}
        self.tables: dict[str, TableForm] = {}
        for setting in self._settings:
            if isinstance(setting, TableSetting):
                self._add_table(setting)
            else:
                self._add_field(setting)
        catch_up(self)
        for key, table in self.tables.items():
            if self.is_bound and self[key].data == self[key].initial and not self._resets(table.setting):
                self.tables[key] = TableForm(None, table.setting, rules[table.setting])

    def _resets(self, setting: Setting[Any]) -> bool:
        return self.data.get("reset") in (setting.key, "all")

    def _add_table(self, setting: TableSetting) -> None:
        """A table is merged whole. A field that is never drawn stands for it."""
        table = self.tables[setting.key] = self._table_form(setting)
        present = json.dumps(setting.write(self._rules[setting]))
        self.fields[setting.key] = forms.CharField(label=setting.label, required=False, initial=present)
        if self.is_bound:
            sent: Any = self.data
            sent[setting.key] = (
                "unfinished" if table.needs_a_look else json.dumps(setting.write(table.table()))
            )

    def _table_form(self, setting: TableSetting) -> TableForm:
        if self._resets(setting):
            return TableForm(None, setting, setting.default)
        was_sent = f"{setting.key}-dice" in self.data
        return TableForm(self.data if was_sent else None, setting, self._rules[setting])

    def _add_field(self, setting: Setting[Any]) -> None:
        field: forms.Field
        if isinstance(setting, Choice):
            field = forms.ChoiceField(label=setting.label, choices=setting.choices, required=False)
        else:
            field = TextLine(setting.read, label=setting.label, required=False, max_length=50)
        field.initial = setting.write(self._rules[setting])
        self.fields[setting.key] = field
        if self._resets(setting):
            self.data[setting.key] = setting.write(setting.default)  # type: ignore[index]

    @property
    def groups(self) -> list[SettingGroup]:
        """Those that the campaign plays by come first."""
        groups = [self._group("Every variant", self._common, in_use=True)]
        for key, variant in VARIANTS.items():
            groups.append(self._group(variant.name, variant.settings, in_use=key == self._rules.grappling))
        groups.append(self._group("Manoeuvres", manoeuvres.SETTINGS, in_use=True))
        by_weapon = sequence_of(self._rules).by_weapon
        groups.append(self._group("The order of weapons", weapon_order.SETTINGS, in_use=by_weapon))
        return sorted(groups, key=lambda group: not group.in_use)

    def _group(self, title: str, settings: Sequence[Setting[Any]], *, in_use: bool) -> SettingGroup:
        entries = []
        tables = []
        for setting in settings:
            if setting.key in self.tables:
                tables.append(self.tables[setting.key])
            else:
                changed = self._rules.changes(setting) and not self._resets(setting)
                edited = self.is_bound and setting.key in self.changed_data
                entries.append(
                    SettingField(self[setting.key], setting.show(setting.default), changed, edited)
                )
        return SettingGroup(title, in_use, entries, tables)

    def clean(self) -> None:
        if not self.errors.keys().isdisjoint(self.tables):
            self.add_error(None, _TABLE_CHANGED)
        elif any(table.needs_a_look for table in self.tables.values()):
            self.add_error(None, "Nothing is saved yet: finish the table below.")
        elif self.data.get("reset"):
            self.add_error(None, "The book’s value is back below. Nothing is saved until you press Save.")
        if self.errors:
            return
        try:
            check_together(self.house().values)
        except BadSetting as error:
            self.add_error(error.key, str(error))

    def house(self) -> House:
        values = {}
        for setting in self._settings:
            value = self._given(setting)
            if value == "":
                continue
            # This game's default may be a house rule in another campaign's game, so one that is stored stays.
            already_stored = value == self._rules.house.values.get(setting.key)
            if value != setting.default or already_stored:
                values[setting.key] = value
        return House(self.cleaned_data["name"], values)

    def _given(self, setting: Setting[Any]) -> Any:
        if setting.key in self.tables:
            return self.tables[setting.key].table()
        return self.cleaned_data[setting.key]


class ImportForm(forms.Form):
    file = forms.FileField(label="A house rules file", widget=forms.FileInput({"accept": ".json"}))

    def clean_file(self) -> House:
        upload: UploadedFile[bytes] = self.cleaned_data["file"]
        if (upload.size or 0) > MAX_FILE_KB * 1024:
            raise forms.ValidationError(
                f"House rules are far smaller than this. The limit is {MAX_FILE_KB} KB."
            )
        try:
            return read_house(read_json(upload.read()))
        except BadInput as error:
            raise forms.ValidationError(f"Nothing was imported. {error}") from None
