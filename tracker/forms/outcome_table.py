"""This is the editor for a table of results."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms

from grapple_rules import json_fields
from grapple_rules.dice import read_dice
from grapple_rules.english import percent
from grapple_rules.errors import BadInput
from grapple_rules.variants import outcome_table
from grapple_rules.variants.outcome_table import MAX_ROWS, MAX_WORDS, OutcomeRow, OutcomeTable, TableSetting

from .base import TextLine

SPARE_ROWS = 2


class RowForm(forms.Form):
    """A row with nothing typed in it is no row."""

    roll = TextLine(outcome_table.read_span, max_length=12, example="2-4")
    words = TextLine(
        json_fields.words(MAX_WORDS), label="What happens", max_length=MAX_WORDS, example="In your own words"
    )
    rounds = TextLine(outcome_table.read_duration, required=False, max_length=30)
    damage = TextLine(read_dice, required=False, max_length=30)

    def __init__(self, data: Any, setting: TableSetting, **options: Any) -> None:
        super().__init__(data, use_required_attribute=False, empty_permitted=True, **options)
        self._setting = setting
        self.fields["effects"] = forms.MultipleChoiceField(
            choices=[(effect.key, effect.label) for effect in setting.effects],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def has_changed(self) -> bool:
        return bool(self["roll"].data or self["words"].data)

    def clean(self) -> None:
        if self.errors:
            return
        try:
            outcome_table.check_duration(self._row())
        except BadInput as error:
            self.add_error("rounds", str(error))

    @property
    def span(self) -> tuple[int, int] | None:
        """It is known even while the rest of the row is at fault."""
        return None if "roll" in self.errors else self.cleaned_data.get("roll")

    @property
    def row(self) -> OutcomeRow | None:
        return self._row() if self.is_valid() and self.cleaned_data else None

    def _row(self) -> OutcomeRow:
        given = self.cleaned_data
        effects = tuple(effect for effect in self._setting.effects if effect.key in given["effects"])
        low, high = given["roll"]
        return OutcomeRow(
            low, high, given["words"], effects, given["rounds"] or None, given["damage"] or None
        )


class TableForm(forms.Form):
    """It is always bound: with no data, to the table as it stands."""

    dice = TextLine(outcome_table.read_table_dice, max_length=30, example="d12, 2d6")

    def __init__(self, data: Any, setting: TableSetting, current: OutcomeTable) -> None:
        self.setting = setting
        self.changed = current != setting.default
        self.wants_rows = bool(data) and data.get("add_rows") == setting.key
        super().__init__(data or self._as_data(current), prefix=setting.key)
        row_count = self._rows_given()
        if self.wants_rows or not data:
            row_count = min(row_count + SPARE_ROWS, MAX_ROWS)
        self.rows = [
            RowForm(self.data, setting, prefix=f"{self.prefix}-{place}") for place in range(row_count)
        ]

    def _as_data(self, table: OutcomeTable) -> dict[str, Any]:
        prefix = self.setting.key
        data: dict[str, Any] = {f"{prefix}-dice": str(table.dice)}
        for place, row in enumerate(table.rows):
            for name, value in self.setting.write_row(row).items():
                data[f"{prefix}-{place}-{name}"] = value
        return data

    def _rows_given(self) -> int:
        count = 0
        while count < MAX_ROWS and f"{self.prefix}-{count}-roll" in self.data:
            count += 1
        return count

    @cached_property
    def faults(self) -> list[str]:
        if not self.is_valid():
            return []
        spans = [form.span for form in self.rows if form.span]
        return outcome_table.faults(self.cleaned_data["dice"], spans)

    @property
    def needs_a_look(self) -> bool:
        a_row_is_at_fault = any(form.errors for form in self.rows)
        return bool(self.wants_rows or self.errors or self.faults or a_row_is_at_fault)

    @property
    def rows_and_chances(self) -> Iterator[tuple[RowForm, str]]:
        totals = self.cleaned_data["dice"].chances() if self.is_valid() else {}
        for form in self.rows:
            if totals and form.span:
                yield form, percent(outcome_table.chance_within(totals, *form.span))
            else:
                yield form, ""

    def table(self) -> OutcomeTable:
        rows = [form.row for form in self.rows if form.row]
        return outcome_table.make_table(self.cleaned_data["dice"], rows)
