"""Who sat a round out, and which faction each player was in then."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Exists, FilteredRelation, OuterRef, Q

from campaigns.models import Bye, Campaign, Seat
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
    """A row for each time that a seat had changed sides, so its last row is the one that counts."""
    byes = Bye.objects.filter(seat=OuterRef("pk"))
    so_far = FilteredRelation("enlistments", condition=Q(enlistments__round__lte=round_number))
    seats = Seat.objects.filter(campaign=campaign).annotate(enlistment=so_far).order_by("number", "enlistment__pk")
    return seats.values_list(
        "pk",
        Exists(byes.filter(round__number=round_number)),
        Exists(byes.filter(round__number=next_round_number)),
        "enlistment__faction__name",
        "enlistment__faction__colour",
    )
