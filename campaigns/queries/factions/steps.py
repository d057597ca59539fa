"""The step that asks a player to choose a faction."""

from collections.abc import Iterator

from campaigns.models import Campaign, Seat
from campaigns.paths import path_to
from campaigns.queries.campaign.steps import Step, Urgency
from campaigns.queries.factions.obstacles import to_choose_faction


def faction_steps(campaign: Campaign, seat: Seat) -> Iterator[Step]:
    if not seat.faction_id and not to_choose_faction(campaign, seat):
        detail = "Your honor counts for the side that you join."
        url = path_to("choose_faction", campaign.slug)
        yield Step(Urgency.ACT, campaign, "Choose your faction", detail, "Choose a faction", url)
