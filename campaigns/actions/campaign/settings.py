"""A campaign's settings, and changing them."""

from dataclasses import asdict, dataclass

from campaigns.access import Viewer
from campaigns.actions.transaction import Kind, writing
from campaigns.rules.refusal import refusal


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
        told = {
            "name": f"named the campaign {charter.name}",
            "public": f"made the campaign {'public' if charter.public else 'private'}",
            "time_zone": f"set the time zone to {charter.time_zone}",
            "planned_rounds": f"set the number of rounds to {charter.planned_rounds or 'no limit'}",
            "challenges": f"set the challenges allowed each round to {charter.challenges}",
        }
        for name, value in asdict(charter).items():
            if getattr(campaign, name) != value:
                setattr(campaign, name, value)
                act.record(Kind.CAMPAIGN, f"{act.actor} {told[name]}.")
