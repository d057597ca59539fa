"""Which rounds are still open, and what holds them open."""

from collections.abc import Iterable

from campaigns.models import Battle, Campaign, Round
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, fights


def rounds_to_close(campaign: Campaign, *, before: int, challenges_lapse: bool = False) -> list[Round]:
    """The open rounds before that number which wait for no battle. Closing a round pays its byes and forfeits."""
    earlier = [round_ for round_ in _open_rounds(campaign.pk) if round_.number < before]
    if not earlier:
        return []
    held_open = {
        round_id
        for round_id, status, pickup in _unsettled_battles(campaign.pk)
        if not pickup and not (challenges_lapse and status == Status.CHALLENGE)
    }
    return [round_ for round_ in earlier if round_.pk not in held_open]


def unanswered_challenges(campaign: Campaign) -> list[Fight]:
    """There are seldom any, so a light query asks first."""
    if any(status == Status.CHALLENGE for _, status, _ in _unsettled_battles(campaign.pk)):
        return fights(campaign, status=Status.CHALLENGE)
    return []


@prepared
def _open_rounds(campaign: int) -> Iterable[Round]:
    return Round.objects.filter(campaign=campaign, moment=None).order_by("number")


@prepared
def _unsettled_battles(campaign: int) -> Iterable[tuple[int, str, int | None]]:
    return Battle.objects.filter(campaign=campaign, status__in=UNSETTLED).values_list("round", "status", "pickup")
