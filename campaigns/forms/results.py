"""The result of a battle, with fields for every participant."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django import forms
from django.core.validators import MinValueValidator

from campaigns.forms.base import Form, PointsField, WholeNumberField, reason_field, version_field
from campaigns.models import Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.field_names import (
    DRAW,
    NO_ONE,
    captor_field,
    deed_field,
    fate_field,
    is_report_field,
    points_field,
    spring_field,
    stance_field,
    turns_field,
)
from campaigns.queries.results.result_form import captor_choices
from campaigns.queries.table_mode.ambushes import SeenAmbush
from campaigns.rules import points
from campaigns.rules.results.report import MOST_TURNS, SIDES, Account, Fate, RecordedArmy, Report
from campaigns.rules.scenarios import Scenario

AMBUSH_NUMBERS = [(number, number) for number in range(1, 100)]
WINNER_CHOICES = [(str(winner), str(winner)) for winner in (*SIDES, DRAW)]
FATE_CHOICES = [(fate.value, fate.label) for fate in Fate]


def blank_fields(fight: Fight) -> dict[str, str]:
    """What the form starts with when there is no report or tally to copy."""
    return {fate_field(participant.index): Fate.FIELD.value for participant in fight.participants}


def report_fields(report: Report) -> dict[str, str]:
    """The inverse of `ResultForm.report`."""
    fields: dict[str, object] = {"winner": DRAW if report.winner is None else report.winner, "turns": report.turns}
    for index, account in enumerate(report.accounts):
        fields[fate_field(index)] = account.fate.value
        fields[turns_field(index)] = account.turns
        if account.army:
            fields[stance_field(index)] = account.army.stance
            fields[points_field(index)] = "" if account.army.points is None else points.show(account.army.points)
        if account.fate.is_taken:
            fields[captor_field(index)] = NO_ONE if account.captor is None else account.captor
        for key, count in account.deeds.items():
            fields[deed_field(index, key)] = count
    return {name: str(value) for name, value in fields.items()}


def spring_fields(ambushes: Iterable[SeenAmbush]) -> dict[str, str]:
    """The ticked checkboxes that spring these ambushes."""
    return {spring_field(ambush.owner, ambush.number): "on" for ambush in ambushes}


class ResultForm(Form):
    winner = forms.ChoiceField(label="Who won", choices=WINNER_CHOICES)
    turns = WholeNumberField(label="Turns played", min_value=1, max_value=MOST_TURNS)

    def __init__(
        self, data: Mapping[str, Any], fight: Fight, springable: Sequence[SeenAmbush] = (), reporter: int | None = None
    ) -> None:
        """`reporter` is the index of the participant whose report this is. A ruling or an amendment has none."""
        super().__init__(data)
        self.fight = fight
        self.springable = springable
        self.reporter = reporter
        self.fields["winner"].error_messages["required"] = "Choose the winner, or a draw."
        for participant in fight.participants:
            self._add_fields_for(participant)

    def _add_fields_for(self, participant: Participant) -> None:
        index = participant.index
        name = participant.warlord.name
        if self.fight.battle.is_recorded:
            stances = [(stance.key, stance.name) for stance in self.fight.rules.stances]
            self.fields[stance_field(index)] = forms.ChoiceField(label=f"The stance of {name}", choices=stances)
            self.fields[stance_field(index)].error_messages["required"] = "Choose the one that was played."
            self.fields[points_field(index)] = PointsField(label=f"The army of {name}", required=False)
        self.fields[fate_field(index)] = forms.ChoiceField(label=f"The fate of {name}", choices=FATE_CHOICES)
        self.fields[turns_field(index)] = WholeNumberField(label=f"Turns that {name} completed", required=False)
        if choices := captor_choices(participant):
            label = f"Who captured or killed {name}"
            self.fields[captor_field(index)] = forms.ChoiceField(label=label, choices=choices, required=False)
        for deed in self.fight.rules.tallied_deeds:
            self.fields[deed_field(index, deed.key)] = WholeNumberField(label=f"{deed.name} ({name})", required=False)

    def clean(self) -> None:
        for participant in self.fight.participants:
            turns = turns_field(participant.index)
            has_left = self.cleaned_data.get(fate_field(participant.index), Fate.FIELD) != Fate.FIELD
            is_blank = turns in self.cleaned_data and self.cleaned_data[turns] is None
            if has_left and is_blank:
                self.add_error(turns, "Say how many turns were completed before leaving the field.")
            captor = captor_field(participant.index)
            is_taken = Fate(self.cleaned_data.get(fate_field(participant.index), Fate.FIELD)).is_taken
            if is_taken and self.cleaned_data.get(captor) == "":
                self.add_error(captor, "Choose the enemy who did it, or no one.")

    def has_error_about(self, index: int) -> bool:
        fields = (stance_field, points_field, fate_field, turns_field, captor_field)
        return any(field(index) in self.errors for field in fields)

    @property
    def is_readable(self) -> bool:
        """Whether the result itself can be read, whatever else the form lacks."""
        return not any(is_report_field(name) for name in self.errors)

    @property
    def report(self) -> Report:
        winner = self.cleaned_data["winner"]
        accounts = tuple(self._account(participant.index) for participant in self.fight.participants)
        return Report(None if winner == DRAW else int(winner), self.cleaned_data["turns"], accounts)

    def _account(self, index: int) -> Account:
        data = self.cleaned_data
        fate = Fate(data[fate_field(index)])
        turns = data["turns"] if fate == Fate.FIELD else data[turns_field(index)]
        deeds = {deed.key: data[deed_field(index, deed.key)] or 0 for deed in self.fight.rules.tallied_deeds}
        captor = data.get(captor_field(index), NO_ONE) if fate.is_taken else NO_ONE
        stance = data.get(stance_field(index))
        army = RecordedArmy(stance, data[points_field(index)] or None) if stance else None
        return Account(fate, turns, deeds, None if captor == NO_ONE else int(captor), army)

    @property
    def springs(self) -> list[tuple[int, int]]:
        """The owner and the number of each ambush that is ticked as sprung."""
        offered = [(ambush.owner, ambush.number) for ambush in self.springable]
        return [(owner, number) for owner, number in offered if self.data.get(spring_field(owner, number))]

    def claimable(self, ambushes: Iterable[SeenAmbush]) -> list[int]:
        """How many ambushes each participant can claim, once those that are ticked are sprung."""
        ticked = self.springs
        laid = [(each.owner, bool(each.sprung_at) or (each.owner, each.number) in ticked) for each in ambushes]
        return self.fight.claimable(laid, self.reporter)


class ShownResultForm(Form):
    """Posts back the versions of the result and of the tally that its page showed, to detect a stale page."""

    revision = WholeNumberField(max_value=10**6, widget=forms.HiddenInput)
    tally = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)


class AssentForm(ShownResultForm):
    """The fields of `results/assent.html`, named as the confirming actions name them."""

    ambushes = forms.TypedMultipleChoiceField(coerce=int, required=False, choices=AMBUSH_NUMBERS)


class ReportForm(ResultForm, ShownResultForm):
    """A player's report."""


class ResultRulingForm(ReportForm):
    """An organizer's ruling on a result."""

    reason = reason_field()


def _played_on_field() -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label="Played on", widget=widget, validators=[MinValueValidator(date(2000, 1, 1))])


class RedateForm(Form):
    played_on = _played_on_field()
    version = version_field()


class RecordForm(ResultForm):
    """A game that was played without the site."""

    played_on = _played_on_field()
    # The number of the arranged battle that it was, or else 0.
    settles = WholeNumberField(label="Which battle it was", max_value=10**6, required=False)

    def __init__(self, data: Mapping[str, Any], draft: Fight, arranged: Fight | None, offered: Scenario | None) -> None:
        """The `draft` takes the scenario of the `arranged` battle that it was, or else may take the one `offered`."""
        attackers = {f"{side}-{offered.version}": side for side in SIDES} if offered else {}
        self.staged = data["staging"] if data.get("staging") in attackers else ""
        self.stagings: list[tuple[str, str]] = []
        # Names the arranged battle and its scenario, and is sent back, so that no tick counts for another objective.
        self.arrangement = ""
        if arranged:
            self.arrangement = f"{arranged.battle.number} {arranged.battle.scenario_version}"
            # The draft may have the sides the other way round.
            attacker = arranged.on_side(arranged.battle.attacker)[0]
            draft.battle.scenario = arranged.battle.scenario
            draft.battle.attacker = draft.of_seat(attacker.seat_id).side
        elif offered:
            self.stagings.append(("", "No, an ordinary battle"))
            for value, side in attackers.items():
                self.stagings.append((value, f"{offered.name}, with {draft.names_on(side)} attacking"))
            if self.staged:
                draft.battle.scenario = offered.as_json()
                draft.battle.attacker = attackers[self.staged]
        super().__init__(data, draft)
        if not arranged:
            changed = {"invalid_choice": "It has changed since you opened this page. Choose again."}
            self.fields["staging"] = forms.ChoiceField(
                label="The round’s scenario", choices=self.stagings, required=False, error_messages=changed
            )

    def clean(self) -> None:
        super().clean()
        shown = self.data.get("arrangement", "")
        is_same_battle = shown.partition(" ")[0] == self.arrangement.partition(" ")[0]
        if is_same_battle and shown != self.arrangement:
            message = "The scenario has changed since you opened the page. Check the objectives, then send it."
            self.add_error(None, message)
