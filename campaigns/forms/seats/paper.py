"""Bringing in a paper campaign: a pasted or saved sheet, and then its rows for checking."""

import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any, NamedTuple, Self

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, WholeNumberField, version_field
from campaigns.forms.seats.paper_gaps import filled_row
from campaigns.forms.seats.paper_rows import PaperRowForm
from campaigns.forms.tables import grids_of, require_one_source, spreadsheet_field
from campaigns.importers.paper_campaign.reading import MOST_WARLORDS, PaperSheet, read_sheet
from campaigns.importers.tables.grids import MOST_COLUMNS, SheetRow
from campaigns.queries.seats.paper import Seating
from campaigns.rules.words import counted, folded

LATEST_FIRST_ROUND = 99
_PLACES = {str(index): index for index in range(MOST_COLUMNS)}


class PaperSheetForm(Form):
    text = forms.CharField(
        label="Paste your sheet",
        max_length=100_000,
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off"}),
        help_text=f"Copy the table with its headings. Up to {MOST_WARLORDS} warlords at a time.",
    )
    file = spreadsheet_field("Or choose its file")

    def read(self) -> PaperSheet:
        text = self.cleaned_data["text"]
        upload = self.cleaned_data["file"]
        require_one_source(text, upload, "Either paste a sheet or choose a file.")
        return read_sheet(grids_of(text, upload))


class Fault(NamedTuple):
    # Such as `Row 5, cell D5 (Rank)`.
    place: str
    message: str
    field_id: str


class CheckedSheetForm(Form):
    """A form for each row that was read, and the round to start from."""

    # Where each column stood in the sheet, as `player:0 rank:3`, so that a faulty cell can be named.
    columns = forms.CharField(widget=forms.HiddenInput, max_length=500)
    # Random for each preview, so that a form sent twice acts once.
    key = version_field()
    version = version_field()

    def __init__(self, data: Mapping[str, Any], seating: Seating) -> None:
        super().__init__(data, initial={"version": seating.version})
        campaign = seating.campaign
        self._planned_rounds = campaign.planned_rounds
        pairs = (pair.partition(":") for pair in data.get("columns", "").split())
        self._places = {column: _PLACES[index] for column, _, index in pairs if index in _PLACES}
        prefixes = [f"r{index}" for index in range(MOST_WARLORDS) if f"r{index}-number" in data]
        self.rows = [PaperRowForm(data, prefix, self._places, seating) for prefix in prefixes]
        if not campaign.round_number:
            self.fields["first_round"] = WholeNumberField(
                label="Round to start from",
                min_value=1,
                max_value=LATEST_FIRST_ROUND,
                help_text="The first that you will play here. Those before it count as played on paper.",
            )

    @classmethod
    def of(cls, sheet: PaperSheet, seating: Seating) -> Self:
        """The round that it suggests is the one after the longest record."""
        campaign = seating.campaign
        data = {
            "columns": " ".join(f"{column}:{index}" for column, index in sheet.columns.items()),
            "key": secrets.token_hex(16),
            "version": seating.version,
        }
        for index, row in enumerate(sheet.rows):
            data |= filled_row(row, f"r{index}", seating)
        form = cls(data, seating)
        positions = [row.position for row in form.kept_rows]
        played = max(position.wins + position.draws + position.losses for position in positions)
        data["first_round"] = str(min(played + 1, campaign.planned_rounds or LATEST_FIRST_ROUND, LATEST_FIRST_ROUND))
        return form

    @cached_property
    def kept_rows(self) -> list[PaperRowForm]:
        for row in self.rows:
            row.full_clean()
        return [row for row in self.rows if not row.cleaned_data.get("leave_out")]

    def clean_first_round(self) -> int:
        number: int = self.cleaned_data["first_round"]
        if self._planned_rounds and number > self._planned_rounds:
            planned = counted(self._planned_rounds, "round")
            raise ValidationError(f"The campaign plans only {planned}. Start earlier, or plan more in its settings.")
        return number

    def clean(self) -> None:
        if not self.kept_rows:
            raise ValidationError("Every row is left out. Keep at least one.")
        self._mark_twins("player", "Add a surname or an initial")
        self._mark_twins("warlord", "Give one another name")
        if faults := self.faults:
            raise ValidationError(f"Nothing is saved until you correct {counted(len(faults), 'cell')}, below.")

    def _mark_twins(self, column: str, advice: str) -> None:
        first_rows: dict[str, PaperRowForm] = {}
        for row in self.kept_rows:
            name = row.cleaned_data.get(column)
            if name and (first := first_rows.setdefault(folded(name), row)) is not row:
                row.add_error(column, f"“{name}” is in row {first.given('number')} too. {advice}, or leave one out.")

    @property
    def faults(self) -> list[Fault]:
        return [
            Fault(self._place(row, column), str(message), row[column].auto_id)
            for row in self.kept_rows
            for column, messages in row.errors.items()
            for message in messages
        ]

    def _place(self, row: PaperRowForm, column: str) -> str:
        number = row.cleaned_data.get("number", 0)
        place = SheetRow(number, ()).place(self._places[column]) if column in self._places else f"Row {number}"
        return f"{place} ({row[column].label})"
