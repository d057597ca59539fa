"""A campaign's settings, and changing them."""

from dataclasses import asdict, dataclass

from campaigns.access import Viewer
from campaigns.actions.realm.drawing import draw_if_missing
from campaigns.actions.realm.switching import switch_map
from campaigns.actions.transaction import writing
from campaigns.rules.refusal import refusal
from campaigns.text.events.campaign import (
    CampaignRenamed,
    ChallengesAllowed,
    PickupGamesAllowed,
    RoundsPlanned,
    TimeZoneSet,
    VisibilitySet,
)
from campaigns.text.events.realm import MapSwitched


@dataclass(frozen=True)
class CampaignSettings:
    name: str
    public: bool = False
    time_zone: str = "UTC"
    planned_rounds: int | None = None
    challenges: int = 0
    pickup_games: bool = True
    has_map: bool = False


def change_settings(*, by: Viewer, settings: CampaignSettings) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        campaign = act.campaign
        if settings.planned_rounds and settings.planned_rounds < campaign.round_number:
            raise refusal(
                "rounds-played", f"Round {campaign.round_number} has been opened, so plan at least that many."
            )
        events = {
            "name": CampaignRenamed(by=act.actor, name=settings.name),
            "public": VisibilitySet(by=act.actor, public=settings.public),
            "time_zone": TimeZoneSet(by=act.actor, time_zone=settings.time_zone),
            "planned_rounds": RoundsPlanned(by=act.actor, rounds=settings.planned_rounds),
            "challenges": ChallengesAllowed(by=act.actor, challenges=settings.challenges),
            "pickup_games": PickupGamesAllowed(by=act.actor, allowed=settings.pickup_games),
            "has_map": MapSwitched(by=act.actor, on=settings.has_map),
        }
        had_map = campaign.has_map
        for name, value in asdict(settings).items():
            if getattr(campaign, name) != value:
                setattr(campaign, name, value)
                act.record(events[name])
        if campaign.has_map != had_map:
            switch_map(act)
    if campaign.has_map and campaign.battles.exists():
        draw_if_missing(campaign.pk)
