"""Scenarios and the names of rounds, for templates."""

from campaigns.models import Campaign, Participant
from campaigns.queries.scenarios.briefings import Briefing, briefing_of, points_in_words
from campaigns.queries.scenarios.changes import is_fixed
from campaigns.rules.scenarios import Scenario
from campaigns.templating.library import Library
from campaigns.text.rounds import round_title

register = Library()
register.filter(briefing_of)
register.filter(is_fixed, name="has_fixed_scenario")
register.function(round_title)


@register.filter
def briefed_for(scenario: Scenario, campaign: Campaign) -> Briefing:
    """Before it has a battle."""
    return Briefing(scenario, campaign.rules)


@register.filter
def points_note(participant: Participant) -> str:
    """What the scenario does to a warlord's levy, if anything."""
    change = participant.points_change
    if not change:
        return ""
    role = "attacker" if participant.attacks else "defender"
    floor = ", though never too few for your cheapest army" if change < 0 else ""
    return f"As the {role} in this scenario you have {points_in_words(participant.battle.rules, change)}{floor}."
