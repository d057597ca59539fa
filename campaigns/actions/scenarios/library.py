"""Writing a campaign's own scenarios. Rounds and battles hold copies, so nothing here changes one of them."""

from campaigns.access import Viewer
from campaigns.actions.transaction import Act, next_number, writing
from campaigns.models import OwnScenario
from campaigns.queries.scenarios.library import ListedScenario, library_of, obstacle_to_adding
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.scenarios import Scenario
from campaigns.rules.words import folded
from campaigns.text.events.scenarios import ScenarioDeleted, ScenarioEdited, ScenarioWritten


def write_scenario(*, by: Viewer, scenario: Scenario) -> int:
    """Returns its number. Sending the same one again adds nothing."""
    with writing(by, organizer=True) as act:
        library = library_of(act.campaign)
        for listed in library:
            if listed.number and listed.scenario == scenario:
                return listed.number
        refuse_if(obstacle_to_adding(library))
        _require_new_name(scenario, library)
        number = next_number(act, "scenarios")
        OwnScenario.objects.create(campaign=act.campaign, number=number, scenario=scenario.as_json())
        act.record(ScenarioWritten(by=act.actor, scenario=scenario.name))
        return number


def edit_scenario(*, by: Viewer, number: int, scenario: Scenario, version: str) -> None:
    with writing(by, organizer=True) as act:
        present = _own(act, number)
        if scenario == present:
            return
        _require_unchanged(present, version)
        _require_new_name(scenario, [listed for listed in library_of(act.campaign) if listed.number != number])
        act.campaign.scenarios.filter(number=number).update(scenario=scenario.as_json())
        act.record(ScenarioEdited(by=act.actor, scenario=scenario.name))


def delete_scenario(*, by: Viewer, number: int, version: str) -> None:
    with writing(by, organizer=True) as act:
        present = _own(act, number)
        _require_unchanged(present, version)
        act.campaign.scenarios.filter(number=number).delete()
        act.record(ScenarioDeleted(by=act.actor, scenario=present.name))


def _own(act: Act, number: int) -> Scenario:
    for row in act.campaign.scenarios.filter(number=number):
        return Scenario.model_validate(row.scenario)
    raise refusal("scenario-deleted", "This scenario has been deleted.")


def _require_unchanged(present: Scenario, version: str) -> None:
    if version != present.version:
        message = "Someone has edited this scenario since you opened the page. Press again to go ahead all the same."
        raise refusal("stale", message)


def _require_new_name(scenario: Scenario, others: list[ListedScenario]) -> None:
    if any(folded(listed.scenario.name) == folded(scenario.name) for listed in others):
        raise refusal("name-taken", f"There is already a scenario called “{scenario.name}”. Choose another name.")
