"""One row of a paper campaign's sheet, as it is checked and mended."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.forms.base import Form, LineField, NameField
from campaigns.importers.paper_campaign import cells
from campaigns.importers.paper_campaign.headings import ADVANCEMENT, LABELS
from campaigns.importers.paper_campaign.reading import LONGEST_CELL
from campaigns.importers.tables.grids import MOST_ROWS
from campaigns.models import Seat
from campaigns.queries.seats.paper import Seating
from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords import openings
from campaigns.rules.warlords.advancement import ITEMS, SKILLS, Estate
from campaigns.rules.warlords.pronouns import HE, PRONOUNS, Pronouns
from campaigns.rules.words import a, folded

_ALWAYS_SHOWN = ("player", "warlord", "domain", "motivation", "rank", "earned", "purse")
_WIDE = ("player", "warlord", "domain", "motivation", "skills")


class CellField(LineField):
    """Text as a sheet has it, which `read` turns into its value."""

    def __init__(self, read: Callable[[str], object], **attrs: str) -> None:
        super().__init__(max_length=LONGEST_CELL, required=False, widget=forms.TextInput(attrs))
        self.read = read

    def clean(self, value: Any) -> object:
        try:
            return self.read(super().clean(value))
        except ValueError as error:
            raise ValidationError(str(error)) from error


def choices_for(rules: Ruleset) -> dict[str, dict[str, str]]:
    """For each column that is a choice, the names by their keys."""
    return {
        "pronoun": {key: f"{each.they}/{each.them}" for key, each in PRONOUNS.items()},
        "domain": {domain.key: domain.name for domain in rules.open_domains},
        "motivation": {motivation.key: motivation.name for motivation in rules.motivations},
        "rank": {str(number): rank.name for number, rank in enumerate(rules.ranks, 1)},
        "status": {status.value: str(status.label) for status in Seat.Status},
    }


def _choice_field(column: str, names: dict[str, str], given: str) -> forms.Field:
    """What the sheet says stays on show, and stays wrong, until he chooses."""
    field = forms.ChoiceField(choices=list(names.items()))
    if given not in names:
        field.widget.choices = [(given, f"{given} (?)"), *names.items()]
    field.error_messages["invalid_choice"] = f"“%(value)s” is not {a(column)} in this campaign. Choose one."
    return field


def _text_field(column: str, rules: Ruleset) -> forms.Field:
    if column in ("player", "warlord"):
        return NameField(error_messages={"required": f"The {column} needs a name."})
    if column == "record":
        return CellField(cells.record)
    if column == "skills":
        return CellField(partial(cells.skills, most=rules.prices.skill_steps))
    if column == "purse":
        return CellField(partial(cells.whole_number, least=-openings.MOST_HONOR, most=openings.MOST_HONOR))
    if column in ITEMS:
        most = openings.highest_level(rules, column)
    else:
        most = openings.MOST_HONOR if column == "earned" else openings.MOST_RESULTS
    return CellField(partial(cells.whole_number, least=0, most=most), inputmode="numeric")


class PaperRowForm(Form):
    number = forms.IntegerField(min_value=1, max_value=MOST_ROWS, widget=forms.HiddenInput)
    leave_out = forms.BooleanField(label="Leave this row out", required=False)

    def __init__(self, data: Mapping[str, Any], prefix: str, in_sheet: Container[str], seating: Seating) -> None:
        super().__init__(data, prefix=prefix)
        self.seating = seating
        self.rules = seating.campaign.rules
        self.choices = choices_for(self.rules)
        always = (*_ALWAYS_SHOWN, "pronoun") if self.given("pronoun") else _ALWAYS_SHOWN
        shown = [column for column in LABELS if column in in_sheet or column in always]
        self.columns = [column for column in shown if not (self.rules.event and column in ADVANCEMENT)]
        for column in self.columns:
            if column in self.choices:
                field = _choice_field(column, self.choices[column], self.given(column))
            else:
                field = _text_field(column, self.rules)
            field.label = LABELS[column]
            self.fields[column] = field
        for field in self.fields.values():
            # A draft that the browser kept could be put back into another sheet's rows.
            field.widget.attrs["autocomplete"] = "off"
        # Where the sheet has only one kind of honor, the other follows from it unless he types it.
        lacking = [column for column in ("earned", "purse") if column not in in_sheet]
        self._worked_out = lacking[0] if len(lacking) == 1 and not self.rules.event else ""
        if self._worked_out:
            self.fields[self._worked_out].widget.attrs["placeholder"] = "Worked out"

    def given(self, column: str) -> str:
        return str(self.data.get(self.add_prefix(column), ""))[:LONGEST_CELL]

    def full_clean(self) -> None:
        super().full_clean()
        if self.cleaned_data.get("leave_out"):
            self.errors.clear()

    def clean(self) -> None:
        player = self.cleaned_data.get("player", "")
        if problem := self.seating.player_problem(player):
            self.add_error("player", problem)
        elif problem := self.seating.warlord_problem(self.cleaned_data.get("warlord", ""), player):
            self.add_error("warlord", problem)
        if not self.errors:
            for column, message in openings.contradictions(self.position):
                self.add_error(column, message)

    @property
    def position(self) -> OpeningPosition:
        """A column that is missing, or a cell that is faulty, gives what a new warlord has."""
        values = self.cleaned_data | self.cleaned_data.get("record", {}) | self.cleaned_data.get("skills", {})
        levels = {item: values.get(item, 0) for item in ("esteem", *SKILLS)}
        estate = Estate(int(values.get("rank", self.rules.start_rank)), **levels)
        tallies = {name: values[name] for name in openings.TALLIES if name in values}
        earned = values.get("earned", 0)
        purse = values.get("purse", earned)
        if self._worked_out and not self.given(self._worked_out).strip():
            spent = openings.price_of(self.rules, estate)
            if self._worked_out == "purse":
                purse = max(earned - spent, 0)
            else:
                earned = min(max(purse + spent, 0), openings.MOST_HONOR)
        return OpeningPosition(estate, earned, purse, **tallies)

    @property
    def cell_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the class that gives it its width."""
        return [(self[column], "wide" if column in _WIDE else "") for column in self.columns]

    @property
    def summary(self) -> str:
        """`Baron · Welsh · Heroic · 40 honor, 7 to spend · 3–1–2`."""
        if self.cleaned_data.get("leave_out"):
            return "Left out"
        if self.errors:
            return ""
        position = self.position
        chosen = [column for column in ("rank", "domain", "motivation") if column in self.columns]
        parts = [self.choices[column][self.cleaned_data[column]] for column in chosen]
        if "rank" in chosen:
            parts[0] = self._pronouns.title(parts[0])
        levels = [("Esteem", position.estate.esteem), *position.estate.skills]
        parts += [f"{name} {level}" for name, level in levels if level]
        purse = f", {position.purse} to spend" if "purse" in self.columns else ""
        parts += [f"{position.earned} honor{purse}", f"{position.wins}–{position.draws}–{position.losses}"]
        return " · ".join(parts)

    @property
    def _pronouns(self) -> Pronouns:
        """Where the row gives none, a warlord who is here already keeps their own."""
        if given := self.cleaned_data.get("pronoun"):
            return PRONOUNS[given]
        seated = self.seating.player(self.cleaned_data["player"])
        return seated.warlord.pronouns if seated and seated.warlord else HE

    @property
    def match(self) -> str:
        """What the row does to a player who is seated already."""
        seated = self.seating.player(self.cleaned_data.get("player", ""))
        if not seated or self.cleaned_data.get("leave_out"):
            return ""
        name = self.cleaned_data.get("warlord")
        if seated.warlord and name and folded(name) != folded(seated.warlord.name):
            return f"Already a player here. Their warlord, {seated.warlord.name}, becomes {name}."
        return "Already a player here."
