"""The result of a battle, for both sides at once."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms

from campaigns.forms.base import Form, WholeNumberField, reason_field
from campaigns.queries.battles.fights import Fight
from campaigns.queries.table_mode.ambushes import SeenAmbush
from campaigns.rules.results.report import MOST_TURNS, Account, Fate, Report

_PARTICIPANT_FIELD = re.compile(r"s\d-")
AMBUSH_NUMBERS = [(number, number) for number in range(1, 100)]


def report_fields(report: Report) -> dict[str, str]:
    """The inverse of `ReportForm.report`."""
    fields: dict[str, object] = {"winner": "draw" if report.winner is None else report.winner, "turns": report.turns}
    for index, account in enumerate(report.accounts):
        fields |= {f"s{index}-fate": account.fate.value, f"s{index}-turns": account.turns}
        fields |= {f"s{index}-deed-{key}": count for key, count in account.deeds.items()}
    return {name: str(value) for name, value in fields.items()}


def spring_fields(ambushes: Iterable[SeenAmbush]) -> dict[str, str]:
    """The ticks that spring these ambushes."""
    return {_spring_name(ambush): "on" for ambush in ambushes}


def _spring_name(ambush: SeenAmbush) -> str:
    return f"s{ambush.owner}-spring-{ambush.number}"


class ResultForm(Form):
    winner = forms.ChoiceField(label="Who won", choices=[(key, key) for key in ("0", "1", "draw")])
    turns = WholeNumberField(label="Turns played", min_value=1, max_value=MOST_TURNS)

    def __init__(
        self, data: Mapping[str, Any], fight: Fight, springable: Sequence[SeenAmbush] = (), reporter: int | None = None
    ) -> None:
        """`reporter` is the index of the participant whose report this is. A ruling or an amendment has none."""
        super().__init__(data)
        self.fight, self.springable = fight, springable
        self.reporter = reporter
        self.fields["winner"].error_messages["required"] = "Choose the winner, or a draw."
        for participant in fight.participants:
            prefix, name = f"s{participant.index}", participant.warlord.name
            fates = [(fate.value, fate.label) for fate in Fate]
            self.fields[f"{prefix}-fate"] = forms.ChoiceField(label=f"The fate of {name}", choices=fates)
            self.fields[f"{prefix}-turns"] = WholeNumberField(label=f"Turns that {name} completed", required=False)
            for deed in fight.rules.tallied_deeds:
                self.fields[f"{prefix}-deed-{deed.key}"] = WholeNumberField(
                    label=f"{deed.name} ({name})", required=False
                )

    def clean(self) -> None:
        for index in range(len(self.fight.participants)):
            left = self.cleaned_data.get(f"s{index}-fate", Fate.FIELD) != Fate.FIELD
            if left and self.cleaned_data.get(f"s{index}-turns", 0) is None:
                self.add_error(f"s{index}-turns", "Say how many turns he completed before he left the field.")

    @property
    def is_readable(self) -> bool:
        """Whether the result itself can be read, whatever else the form lacks."""
        return not any(name in ("winner", "turns") or _PARTICIPANT_FIELD.match(name) for name in self.errors)

    @property
    def report(self) -> Report:
        winner = self.cleaned_data["winner"]
        accounts = tuple(self._account(f"s{participant.index}") for participant in self.fight.participants)
        return Report(None if winner == "draw" else int(winner), self.cleaned_data["turns"], accounts)

    def _account(self, prefix: str) -> Account:
        read, fate = self.cleaned_data, Fate(self.cleaned_data[f"{prefix}-fate"])
        deeds = {deed.key: read[f"{prefix}-deed-{deed.key}"] or 0 for deed in self.fight.rules.tallied_deeds}
        return Account(fate, read["turns" if fate == Fate.FIELD else f"{prefix}-turns"], deeds)

    @property
    def springs(self) -> list[tuple[int, int]]:
        return [(a.owner, a.number) for a in self.springable if self.data.get(_spring_name(a))]

    def claimable(self, ambushes: Iterable[SeenAmbush]) -> list[int]:
        """How many ambushes each participant can claim, once those that are ticked are sprung."""
        counts = [0 for _ in self.fight.participants]
        for ambush in ambushes:
            is_sprung = ambush.sprung_at or (ambush.owner, ambush.number) in self.springs
            if is_sprung or self.fight.may_claim_unsprung(self.fight.participants[ambush.owner], self.reporter):
                counts[ambush.owner] += 1
        return counts


class ShownResultForm(Form):
    """Names what its page showed of the result and of the tally."""

    revision = WholeNumberField(max_value=10**6, widget=forms.HiddenInput)
    tally = forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)


class AssentForm(ShownResultForm):
    """The fields of `results/assent.html`, named as the confirming actions name them."""

    ambushes = forms.TypedMultipleChoiceField(coerce=int, required=False, choices=AMBUSH_NUMBERS)


class ReportForm(ResultForm, ShownResultForm):
    pass


class ResultRulingForm(ReportForm):
    reason = reason_field()
