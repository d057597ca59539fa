"""What a member must do next, most pressing first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Campaign, SeatRequest
from campaigns.models.prepared import prepared
from campaigns.queries import obstacles
from campaigns.queries.battles.who_must_act import (
    PublicBattle,
    battles_played_by,
    may_need_organizer,
    public_battles,
    public_rows,
)
from campaigns.queries.campaign.battle_steps import battle_steps
from campaigns.queries.campaign.own_warlord import OwnWarlord, own_warlords
from campaigns.queries.campaign.steps import Step, organizer_steps, request_steps, seat_steps
from campaigns.queries.factions.steps import faction_steps
from campaigns.queries.rounds import pickups
from campaigns.queries.seats.requests import waiting_requests


@dataclass(frozen=True)
class Membership:
    """A member's place in one campaign."""

    viewer: Viewer
    warlord: OwnWarlord | None
    steps: list[Step]

    @property
    def may_play_now(self) -> bool:
        return not pickups.obstacle_to_playing(self.viewer, has_warlord=bool(self.warlord))

    @property
    def stage(self) -> str:
        campaign = self.viewer.campaign
        if not campaign.is_running:
            return "Ended"
        return f"Round {campaign.round_number}" if campaign.round_number else "Not yet begun"

    @property
    def idle_heading(self) -> str:
        """What the campaign's page says when he has no steps."""
        campaign = self.viewer.campaign
        if not campaign.is_running:
            return "This campaign has ended"
        if not self.viewer.is_organizer:
            return "Nothing to do yet"
        return "You have nothing to do just now" if campaign.round_number else "Gather your players, then open a round"

    @property
    def is_archived(self) -> bool:
        return self.viewer.campaign.state == Campaign.State.ARCHIVED

    @property
    def shows_purse(self) -> bool:
        viewer = self.viewer
        return bool(self.warlord) and not (viewer.campaign.rules.event or obstacles.to_buy(viewer, viewer.member()))


def memberships(viewers: Sequence[Viewer]) -> list[Membership]:
    """For any number of seats, in two queries and, for an organizer, a third."""
    seats = [viewer.member().pk for viewer in viewers]
    organized = [viewer.campaign for viewer in viewers if viewer.is_organizer]
    warlords = own_warlords(seats)
    battles = public_battles(_battle_rows(seats, [campaign.pk for campaign in organized]))
    requests = waiting_requests(organized, ambient.now())
    return [_membership(viewer, warlords.get(viewer.member().pk), battles, requests) for viewer in viewers]


def pressing(step: Step) -> tuple[int, float]:
    return step.urgency, step.due.timestamp() if step.due else float("inf")


def _membership(
    viewer: Viewer, warlord: OwnWarlord | None, battles: list[PublicBattle], requests: list[SeatRequest]
) -> Membership:
    campaign = viewer.campaign
    seat = viewer.member()
    own_battles = [battle for battle in battles if any(each.player == seat.pk for each in battle.participants)]
    steps: list[Step] = []
    if campaign.is_running:
        if viewer.is_organizer:
            steps += organizer_steps(campaign, battles)
        steps += seat_steps(campaign, seat, warlord)
        steps += faction_steps(campaign, seat)
        steps += battle_steps(campaign, seat, warlord, own_battles)
    steps += request_steps(campaign, requests)
    return Membership(viewer, warlord, sorted(steps, key=pressing))


def _battle_rows(seats: list[int], organized: list[int]) -> Iterable[Any]:
    """The battles that these seats play, and those that may need them in the campaigns that they organize."""
    if len(seats) > 1:
        return _battle_rows_of_many(seats, organized)
    if organized:
        return _battle_rows_of_organizer(seats[0], organized[0])
    return _battle_rows_of_player(seats[0])


def _battle_rows_of_many(seats: list[int], organized: list[int]) -> Iterable[Any]:
    battles = battles_played_by(seats)
    if organized:
        battles = battles.union(may_need_organizer().filter(campaign__in=organized).values("pk"))
    return public_rows(battle__in=battles)


@prepared
def _battle_rows_of_organizer(seat: int, campaign: int) -> Iterable[Any]:
    return _battle_rows_of_many([seat], [campaign])


@prepared
def _battle_rows_of_player(seat: int) -> Iterable[Any]:
    return _battle_rows_of_many([seat], [])
