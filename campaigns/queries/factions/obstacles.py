"""Why something cannot be done about factions at present, in the manner of `queries.obstacles`."""

from campaigns.models import Campaign, Seat
from campaigns.queries.obstacles import to_play
from campaigns.queries.solo.contest import is_played_alone
from campaigns.rules.refusal import Problem


def to_name_factions(campaign: Campaign) -> Problem | None:
    if not campaign.has_factions and is_played_alone(campaign):
        return Problem("solo-factions", "A solo campaign has no factions.")
    return to_play(campaign)


def to_use_factions(campaign: Campaign) -> Problem | None:
    if not campaign.has_factions:
        return Problem("no-factions", "This campaign has no factions.")
    return to_play(campaign)


def to_choose_faction(campaign: Campaign, seat: Seat) -> Problem | None:
    """It makes no query for a player who has no faction."""
    if problem := to_use_factions(campaign):
        return problem
    if not campaign.players_choose_faction:
        return Problem("choice-closed", "In this campaign an organizer places the players in their factions.")
    if seat.has_left or not seat.plays:
        return Problem("not-playing", "Only those who are playing can choose a faction.")
    if _is_last_of_several_rounds(campaign):
        return Problem("too-late", "The last round has begun, so only an organizer can place you in a faction now.")
    if seat.faction_id and _is_committed(campaign, seat):
        return Problem("committed", "Your side is settled. To change sides now, ask an organizer to move you.")
    return None


def _is_last_of_several_rounds(campaign: Campaign) -> bool:
    return 1 < (campaign.planned_rounds or 0) <= campaign.round_number


def _is_committed(campaign: Campaign, seat: Seat) -> bool:
    """He has fought for a faction, or a round has opened since he first joined one. Disbanded ones do not count."""
    enlistments = seat.enlistments.filter(faction__is_disbanded=False)
    joined_in = enlistments.order_by("pk").values_list("round", flat=True).first()
    if (joined_in or 0) < campaign.round_number:
        return True
    return seat.participants.filter(faction__is_disbanded=False).exclude(stance="").exists()
