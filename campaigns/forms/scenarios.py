"""The introduction, a round's name, and writing and choosing scenarios."""

from typing import Any

from django import forms

from campaigns.forms.base import Data, Form, LineField, WholeNumberField, version_field
from campaigns.forms.history import MarkdownField
from campaigns.models import Round
from campaigns.queries.battles.fights import Fight
from campaigns.queries.scenarios.attackers import due_to_attack
from campaigns.queries.scenarios.library import ListedScenario
from campaigns.rules.results.report import SIDES
from campaigns.rules.rulebooks.field_types import LONGEST_LABEL
from campaigns.rules.scenarios import (
    LONGEST_BRIEFING,
    MOST_HONOR,
    MOST_OBJECTIVES,
    MOST_POINTS_CHANGED,
    Objective,
    OpenTo,
    Scenario,
)

_NUMBERS = range(1, MOST_OBJECTIVES + 1)
# The choice of a copy that the library no longer has in that form.
_PRESENT = "present"


class IntroductionForm(Form):
    text = MarkdownField(label="Introduction", required=False)
    version = version_field()


class ScenarioChoiceField(forms.ChoiceField):
    """Cleans to a `Scenario`, or to None."""

    def __init__(self, library: list[ListedScenario], present: Scenario | None) -> None:
        self.scenarios = {listed.key: listed.scenario for listed in library}
        labels = {key: scenario.name for key, scenario in self.scenarios.items()}
        initial = next((key for key, scenario in self.scenarios.items() if scenario == present), "")
        if present and not initial:
            initial = _PRESENT
            self.scenarios[_PRESENT] = present
            labels = {_PRESENT: f"{present.name} (as it was when chosen)"} | labels
        choices = [("", "None: an ordinary battle"), *labels.items()]
        gone = {"invalid_choice": "That scenario is no longer on the list. Choose again."}
        super().__init__(label="Scenario", choices=choices, initial=initial, required=False, error_messages=gone)

    def clean(self, value: Any) -> Scenario | None:
        return self.scenarios.get(super().clean(value))


class RoundStoryForm(Form):
    """A round's name and scenario. A round that is yet to be opened is None."""

    name = LineField(label="Name of the round", max_length=LONGEST_LABEL, required=False)

    def __init__(self, data: Data, library: list[ListedScenario], round_: Round | None) -> None:
        super().__init__(data, initial={"name": round_.name, "version": round_.story_version} if round_ else {})
        self.fields["name"].help_text = "Optional. For example: The Long Winter."
        self.fields["scenario"] = ScenarioChoiceField(library, round_.played_scenario if round_ else None)

    @property
    def is_used(self) -> bool:
        return any(field.value() for field in self)


class PublishingStoryForm(RoundStoryForm):
    """On the pages that open a round, while which someone else may name it or choose its scenario.

    Each field carries the value that the round had. If that has changed, `changes` says so, and a field that he has
    not edited follows it.
    """

    def __init__(self, data: Data, library: list[ListedScenario], round_: Round | None) -> None:
        super().__init__(data, library, round_)
        self.changes: list[str] = []
        self.data = dict(self.data.items())
        scenario = round_.played_scenario if round_ else None
        self._follow("name", round_.name if round_ else "")
        self._follow("scenario", scenario.name if scenario else "")

    def _follow(self, name: str, in_words: str) -> None:
        self.fields[name].show_hidden_initial = True
        carried = self.add_initial_prefix(name)
        present = self.get_initial_for_field(self.fields[name], name) or ""
        shown = self.data.get(carried, present)
        if shown != present:
            change = f"changed to “{in_words}”" if in_words else "removed"
            self.changes.append(f"The round’s {name} has been {change} since you opened this page.")
            if self.data.get(name, "") == shown:
                self.data = {**self.data, name: present}
        self.data = {**self.data, carried: present}


class EditRoundForm(RoundStoryForm):
    version = version_field()


class BattleScenarioForm(Form):
    version = version_field()

    def __init__(self, data: Data, library: list[ListedScenario], fight: Fight) -> None:
        battle = fight.battle
        attacker = battle.attacker if battle.scenario else due_to_attack(fight)
        super().__init__(data, initial={"attacker": attacker, "version": battle.scenario_version})
        self.fields["scenario"] = ScenarioChoiceField(library, battle.played_scenario)
        self.fields["attacker"] = forms.TypedChoiceField(
            label="Who attacks?",
            choices=[(side, fight.names_on(side)) for side in SIDES],
            coerce=int,
            widget=forms.RadioSelect,
        )


def _points_field(side: str) -> WholeNumberField:
    return WholeNumberField(
        label=f"Extra army points for the {side}",
        min_value=-MOST_POINTS_CHANGED,
        max_value=MOST_POINTS_CHANGED,
        required=False,
        help_text="For fewer, put a minus sign first: -3. Each warlord of that side gets this.",
    )


class ScenarioForm(Form):
    name = LineField(label="Name", max_length=LONGEST_LABEL)
    briefing = MarkdownField(label="Briefing", max_length=LONGEST_BRIEFING, required=False)
    attacker_points = _points_field("attacker")
    defender_points = _points_field("defender")

    def __init__(self, data: Data, start: Scenario | None) -> None:
        super().__init__(data, initial=_initial(start) if start else {})
        for number in _NUMBERS:
            self.fields[f"objective-{number}"] = LineField(
                label="What must be done", max_length=LONGEST_LABEL, required=False
            )
            self.fields[f"honor-{number}"] = WholeNumberField(
                label="Honor", min_value=1, max_value=MOST_HONOR, required=False
            )
            self.fields[f"open-to-{number}"] = forms.ChoiceField(
                label="Who can win it", choices=[(each.value, each.label) for each in OpenTo], required=False
            )

    @property
    def objective_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"{part}-{number}"] for part in ("objective", "honor", "open-to")] for number in _NUMBERS]

    def clean(self) -> None:
        data = self.cleaned_data
        for number in _NUMBERS:
            name = f"objective-{number}"
            honor = f"honor-{number}"
            if data.get(name) and data.get(honor, 0) is None:
                self.add_error(honor, "Say how much honor it earns.")
            elif data.get(name) == "" and data.get(honor):
                self.add_error(name, "Say what must be done, or empty the box for its honor.")

    @property
    def scenario(self) -> Scenario:
        data = self.cleaned_data
        objectives = tuple(
            Objective(name=name, honor=data[f"honor-{number}"], open_to=data[f"open-to-{number}"] or OpenTo.EITHER)
            for number in _NUMBERS
            if (name := data[f"objective-{number}"])
        )
        return Scenario(
            name=data["name"],
            briefing=data["briefing"],
            objectives=objectives,
            attacker_points=data["attacker_points"] or 0,
            defender_points=data["defender_points"] or 0,
        )


class EditScenarioForm(ScenarioForm):
    version = version_field()


def _initial(scenario: Scenario) -> dict[str, Any]:
    values = scenario.model_dump(exclude={"objectives"}) | {"version": scenario.version}
    for number, objective in enumerate(scenario.objectives, 1):
        values[f"objective-{number}"] = objective.name
        values[f"honor-{number}"] = objective.honor
        values[f"open-to-{number}"] = objective.open_to.value
    return values
