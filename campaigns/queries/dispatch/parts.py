"""Who sat a round out, and which faction each player was in then."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from campaigns.models import Bye, Campaign, Enlistment, Seat
from campaigns.models.prepared import prepared


class PartInRound(NamedTuple):
    has_bye: bool
    has_next_bye: bool
    # Both are None for a seat that was in no faction then.
    faction_name: str | None
    faction_colour: str | None


def parts_in_round(campaign: Campaign, round_number: int) -> dict[int, PartInRound]:
    """By seat, in the order of their numbers."""
    return {seat: PartInRound(*part) for seat, *part in _part_rows(campaign.pk, round_number, round_number + 1)}


@prepared
def _part_rows(campaign: int, round_number: int, next_round_number: int) -> Iterable[tuple[Any, ...]]:
    byes = Bye.objects.filter(seat=OuterRef("pk"))
    enlistments = Enlistment.objects.filter(seat=OuterRef("pk"), round__lte=round_number).order_by("-pk")
    seats = Seat.objects.filter(campaign=campaign).order_by("number")
    return seats.values_list(
        "pk",
        Exists(byes.filter(round__number=round_number)),
        Exists(byes.filter(round__number=next_round_number)),
        Subquery(enlistments.values("faction__name")[:1]),
        Subquery(enlistments.values("faction__colour")[:1]),
    )
