"""A campaign's settings, and changing them."""

from dataclasses import asdict, dataclass

from campaigns.access import Viewer
from campaigns.actions.transaction import writing
from campaigns.rules.refusal import refusal
from campaigns.text.events.campaign import CampaignRenamed, ChallengesAllowed, RoundsPlanned, TimeZoneSet, VisibilitySet


@dataclass(frozen=True)
class CampaignSettings:
    name: str
    public: bool = False
    time_zone: str = "UTC"
    planned_rounds: int | None = None
    challenges: int = 0


def change_settings(*, by: Viewer, charter: CampaignSettings) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        campaign = act.campaign
        if charter.planned_rounds and charter.planned_rounds < campaign.round_number:
            raise refusal(
                "rounds-played", f"Round {campaign.round_number} has been opened, so plan at least that many."
            )
        events = {
            "name": CampaignRenamed(by=act.actor, name=charter.name),
            "public": VisibilitySet(by=act.actor, public=charter.public),
            "time_zone": TimeZoneSet(by=act.actor, time_zone=charter.time_zone),
            "planned_rounds": RoundsPlanned(by=act.actor, rounds=charter.planned_rounds),
            "challenges": ChallengesAllowed(by=act.actor, challenges=charter.challenges),
        }
        for name, value in asdict(charter).items():
            if getattr(campaign, name) != value:
                setattr(campaign, name, value)
                act.record(events[name])
