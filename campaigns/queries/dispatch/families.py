"""Who headed each family, and with what rank, at an earlier time."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q

from campaigns.models import Campaign, LedgerEntry, Warlord
from campaigns.models.ledger import not_reversed
from campaigns.models.prepared import prepared
from campaigns.queries.bulk import grouped
from campaigns.queries.standings.rows import rank_name
from campaigns.rules.ledger import Cause


class RankBought(NamedTuple):
    seat: int
    warlord: Warlord
    round: int
    rank: int


class Families:
    """Two queries. What it takes and gives is by the seat's primary key."""

    def __init__(self, campaign: Campaign) -> None:
        self.rules = campaign.rules
        self.lives = grouped(_warlords(campaign.pk), "seat_id")
        self._entries = not_reversed(_ranks_and_rests(campaign.pk))
        self.promotions = [
            RankBought(entry.seat_id, self.head_at(entry.seat_id, entry.moment), entry.round, entry.level)
            for entry in self._entries
            if entry.cause == Cause.PURCHASE
        ]
        self._promotions_by_seat = grouped(self.promotions, "seat")

    def head_at(self, seat: int, moment: int) -> Warlord:
        """One who falls in a battle is still there at its moment."""
        lives = self.lives[seat]
        return next((life for life in lives if life.fell_in and (life.fell_in.moment or 0) >= moment), lives[-1])

    def heads_after(self, round_number: int) -> dict[int, Warlord]:
        return {
            seat: next((life for life in lives if life.fell_in and life.fell_in.round.number > round_number), lives[-1])
            for seat, lives in self.lives.items()
        }

    def heir_of(self, warlord: Warlord) -> Warlord | None:
        return next(
            (life for life in self.lives.get(warlord.seat_id, []) if life.generation > warlord.generation), None
        )

    def rank_after(self, warlord: Warlord, round_number: int) -> str:
        own = (each for each in self._promotions_by_seat[warlord.seat_id] if each.warlord == warlord)
        later = [each.rank for each in own if each.round > round_number]
        return self.rank_of(warlord, min(later) - 1 if later else warlord.rank)

    def rank_of(self, warlord: Warlord, rank: int) -> str:
        return warlord.pronouns.title(rank_name(self.rules, rank))

    def paid(self, cause: Cause, round_number: int) -> dict[int, int]:
        """What a round's byes, or its forfeits, were worth. They are paid when it closes."""
        entries = (entry for entry in self._entries if (entry.cause, entry.round) == (cause, round_number))
        return {entry.seat_id: entry.earned for entry in entries}


@prepared
def _warlords(campaign: int) -> Iterable[Warlord]:
    warlords = Warlord.objects.filter(campaign=campaign, seat__is_house=False).select_related("seat", "fell_in__round")
    return warlords.defer("biography").order_by("seat__number", "generation")


@prepared
def _ranks_and_rests(campaign: int) -> Iterable[LedgerEntry]:
    wanted = Q(cause=Cause.PURCHASE.value, item="rank") | Q(cause__in=(Cause.BYE.value, Cause.FORFEIT.value))
    return LedgerEntry.objects.filter(wanted, campaign=campaign).order_by("moment", "pk")
