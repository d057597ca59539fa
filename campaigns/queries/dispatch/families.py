"""Who headed each family, with what rank and for which faction, at an earlier time."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.models import Bye, Campaign, Enlistment, LedgerEntry, Warlord
from campaigns.models.ledger import not_reversed
from campaigns.models.prepared import prepared
from campaigns.queries.bulk import grouped
from campaigns.queries.standings.rows import rank_name
from campaigns.rules.ledger import Cause

_WARLORD_FIELDS = (
    *("number", "generation", "name", "pronoun", "arms", "rank"),
    *("seat__number", "seat__name", "seat__status", "seat__is_house"),
    *("fell_in__moment", "fell_in__round__number"),
)
_ENTRY_FIELDS = ("seat", "cause", "round", "moment", "level", "earned", "reverses")


class RankBought(NamedTuple):
    seat: int
    warlord: Warlord
    round: int
    rank: int


class PartInRound(NamedTuple):
    has_bye: bool
    has_next_bye: bool
    # Both are None for a family that was in no faction then.
    faction_name: str | None
    faction_colour: str | None


class Families:
    """Two queries. What it takes and gives is by the seat's primary key."""

    def __init__(self, campaign: Campaign, round_number: int) -> None:
        self.rules = campaign.rules
        warlords = _warlords(campaign.pk, round_number, round_number + 1)
        # By their own primary keys, with the house's.
        self.warlords = {warlord.pk: warlord for warlord in warlords}
        self.lives = grouped([warlord for warlord in warlords if not warlord.seat.is_house], "seat_id")
        part_of = attrgetter(*PartInRound._fields)
        self.parts = {seat: PartInRound(*part_of(lives[0])) for seat, lives in self.lives.items()}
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
def _warlords(campaign: int, round_number: int, next_round_number: int) -> Iterable[Warlord]:
    """Each with the fields of `PartInRound`."""
    byes = Bye.objects.filter(seat=OuterRef("seat"))
    enlistments = Enlistment.objects.filter(seat=OuterRef("seat"), round__lte=round_number).order_by("-pk")
    warlords = Warlord.objects.filter(campaign=campaign).select_related("seat", "fell_in__round")
    with_parts = warlords.annotate(
        has_bye=Exists(byes.filter(round__number=round_number)),
        has_next_bye=Exists(byes.filter(round__number=next_round_number)),
        faction_name=Subquery(enlistments.values("faction__name")[:1]),
        faction_colour=Subquery(enlistments.values("faction__colour")[:1]),
    )
    return with_parts.only(*_WARLORD_FIELDS).order_by("seat__number", "generation")


@prepared
def _ranks_and_rests(campaign: int) -> Iterable[LedgerEntry]:
    wanted = Q(cause=Cause.PURCHASE.value, item="rank") | Q(cause__in=(Cause.BYE.value, Cause.FORFEIT.value))
    return LedgerEntry.objects.filter(wanted, campaign=campaign).only(*_ENTRY_FIELDS).order_by("moment", "pk")
