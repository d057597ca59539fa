"""The campaign's history as events that the rules can replay."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from campaigns.models import Bye, Campaign, LedgerEntry, Participant, Round, Seat, Warlord
from campaigns.models.battles import Status
from campaigns.models.campaigns import ruleset
from campaigns.models.ledger import not_reversed
from campaigns.models.prepared import prepared
from campaigns.rules import ledger
from campaigns.rules.ledger import Bought, Cause, Combatant, Fought, Granted, LedgerEvent, Opened
from campaigns.rules.results import honor
from campaigns.rules.results.report import Fate, Outcome

# The causes whose entries are their only record.
ENTERED = (Cause.OPENING, Cause.GRANT, Cause.PURCHASE)


@dataclass(frozen=True)
class History:
    first_ranks: dict[int, int]
    events: list[LedgerEvent]

    def replay(self) -> ledger.Books:
        return ledger.replay(self.first_ranks, self.events)


def history(campaign: Campaign) -> History:
    start_rank = campaign.rules.start_rank
    first_ranks = {seat: start_rank if rank is None else rank for seat, rank in _first_ranks(campaign.pk)}
    events: list[LedgerEvent] = [*_battles(campaign), *round_payouts(_closed_rounds(campaign.pk)), *_entered(campaign)]
    return History(first_ranks, events)


@prepared
def _first_ranks(campaign: int) -> Iterable[tuple[int, int | None]]:
    """For each seat, the rank at which its first warlord began, if it has had one."""
    founder = Warlord.objects.filter(seat=OuterRef("pk"), generation=1).values("first_rank")
    seats = Seat.objects.filter(campaign=campaign, is_house=False)
    return seats.annotate(first_rank=Subquery(founder[:1])).values_list("pk", "first_rank")


@prepared
def _closed_rounds(campaign: int) -> Iterable[Round]:
    return Round.objects.filter(campaign=campaign).exclude(moment=None)


class HonorTotals(NamedTuple):
    earned: int
    purse: int


def totals(seat_id: int) -> HonorTotals:
    """A line's honor earned, and its honor to spend."""
    for _, earned, purse in _totals(seat_id):
        return HonorTotals(earned, purse)
    return HonorTotals(0, 0)


def is_entered(campaign: Campaign, key: str) -> bool:
    """Whether the form that `key` names has been acted on already."""
    return bool(key) and LedgerEntry.objects.filter(campaign=campaign, key=key).exists()


def opening_entry(seat: Seat) -> LedgerEntry | None:
    """The entry that opens his line, as it was last corrected."""
    return next(iter(not_reversed(seat.ledger.filter(cause=Cause.OPENING))), None)


def _battles(campaign: Campaign) -> list[Fought]:
    participants: dict[tuple[int, str], list[Combatant]] = defaultdict(list)
    for moment, digest, seat, is_house, earned, fate, captor in _combatants(campaign.pk):
        participants[moment, digest].append(Combatant(None if is_house else seat, earned, Fate(fate), captor))
    return [Fought(moment, ruleset(digest), tuple(lineup)) for (moment, digest), lineup in participants.items()]


@prepared
def _combatants(campaign: int) -> Iterable[tuple[Any, ...]]:
    rows = Participant.objects.filter(battle__campaign=campaign, battle__status=Status.CONFIRMED).order_by("index")
    return rows.values_list("battle__moment", "battle__rulebook", "seat", "seat__is_house", "honor", "fate", "captor")


def round_payouts(rounds: Sequence[Round]) -> list[Granted]:
    """What closed rounds pay for byes and forfeits: the median of the honor that players won in their battles."""
    if not rounds:
        return []
    moments = {round_.pk: round_.moment or 0 for round_ in rounds}
    numbers = [round_.number for round_ in rounds]
    span = (rounds[0].campaign_id, min(numbers), max(numbers) + 1)
    honors: dict[int, list[int]] = defaultdict(list)
    owed = [(round_id, seat, Cause.BYE) for round_id, seat in _byes_between(*span)]
    for round_id, status, seat, outcome, earned in _outcomes_between(*span):
        if status == Status.CONFIRMED:
            honors[round_id].append(earned or 0)
        elif status == Status.FORFEIT and outcome == Outcome.WIN:
            owed.append((round_id, seat, Cause.FORFEIT))
    return [
        Granted(moments[round_id], seat, cause, honor.median(honors[round_id]))
        for round_id, seat, cause in owed
        if round_id in moments
    ]


@prepared
def _byes_between(campaign: int, round_number: int, next_round_number: int) -> Iterable[tuple[int, int]]:
    byes = Bye.objects.filter(
        round__campaign=campaign, round__number__gte=round_number, round__number__lt=next_round_number
    )
    return byes.order_by("pk").values_list("round", "seat")


@prepared
def _outcomes_between(campaign: int, round_number: int, next_round_number: int) -> Iterable[tuple[Any, ...]]:
    drawn = Participant.objects.filter(
        battle__round__campaign=campaign,
        battle__round__number__gte=round_number,
        battle__round__number__lt=next_round_number,
        battle__pickup=None,
        seat__is_house=False,
    )
    return drawn.order_by("pk").values_list("battle__round", "battle__status", "seat", "outcome", "honor")


def _entered(campaign: Campaign) -> list[LedgerEvent]:
    return [_as_event(entry) for entry in not_reversed(_entered_rows(campaign.pk))]


@prepared
def _entered_rows(campaign: int) -> Iterable[LedgerEntry]:
    return LedgerEntry.objects.filter(campaign=campaign, cause__in=ENTERED)


def _as_event(entry: LedgerEntry) -> LedgerEvent:
    if entry.item:
        return Bought(entry.moment, entry.seat_id, entry.item, entry.level, price=-entry.spend)
    if position := entry.opening:
        return Opened(entry.moment, entry.seat_id, position)
    return Granted(entry.moment, entry.seat_id, Cause.GRANT, entry.earned, entry.spend)


def purse_of(seat: OuterRef) -> Coalesce:
    """A line's honor to spend, as an annotation."""
    entries = LedgerEntry.objects.filter(seat=seat).values("seat")
    return Coalesce(Subquery(entries.annotate(purse=Sum("spend")).values("purse")), 0)


@prepared
def _totals(seat: int) -> Iterable[tuple[int, int, int]]:
    return LedgerEntry.objects.filter(seat=seat).values_list("seat").annotate(Sum("earned"), Sum("spend"))
