"""Why a solo player's task cannot be done at present. See `queries.obstacles`."""

from campaigns.access import Viewer
from campaigns.models import Seat
from campaigns.queries import obstacles
from campaigns.queries.solo.contest import Contest, is_played_alone
from campaigns.rules.refusal import Problem


def to_fight_on(viewer: Viewer) -> Problem | None:
    campaign = viewer.campaign
    if not (campaign.solo and viewer.is_organizer):
        return Problem("not-solo", "Only the player of a solo campaign can do that.")
    seat = viewer.member()
    if seat.status != Seat.Status.ACTIVE:
        return Problem("away", f"You are {seat.status}. To fight on, first return to the campaign, under Your details.")
    return obstacles.to_open_round(campaign)


def to_raise_rivals(contest: Contest) -> Problem | None:
    campaign = contest.campaign
    if not is_played_alone(campaign):
        return Problem("not-solo", "Only a campaign with one player can have rivals.")
    if contest.rivals:
        return Problem("has-rivals", "You already have your rivals.")
    if not contest.lords:
        return Problem("no-warlord", "Create your warlord first.")
    return obstacles.to_play(campaign)


def to_change_rivals(contest: Contest) -> Problem | None:
    if not contest.rivals:
        return Problem("no-rivals", "This campaign has no rivals.")
    return obstacles.to_play(contest.campaign)
