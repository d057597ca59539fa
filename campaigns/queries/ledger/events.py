"""The campaign's history as events that the rules can replay."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from campaigns.models import Bye, Campaign, LedgerEntry, Participant, Round, Seat, Warlord
from campaigns.models.battles import DECIDED, Status
from campaigns.models.campaigns import ruleset
from campaigns.models.ledger import not_reversed, opening_position
from campaigns.models.prepared import prepared
from campaigns.queries.ledger.entries import ReplayedEntry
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
    # The number of each closed round, by its moment.
    round_numbers: dict[int, int]

    def replay(self) -> ledger.Books:
        return ledger.replay(self.first_ranks, self.events)


class _Settled(NamedTuple):
    """One participant of a battle that was fought or forfeited."""

    round: int
    pickup: int | None
    status: str
    moment: int
    rulebook: str
    seat: int
    is_house: bool
    outcome: str
    honor: int
    fate: str
    captor: int | None


def history(campaign: Campaign, entries: Iterable[ReplayedEntry]) -> History:
    """`entries` are all those of the ledger that have not been reversed."""
    start_rank = campaign.rules.start_rank
    first_ranks = {seat: start_rank if rank is None else rank for seat, rank in _first_ranks(campaign.pk)}
    closed: dict[int, int] = dict(_closed_rounds(campaign.pk))
    settled = _settled_from(campaign.pk, 1)
    entered = [_as_event(entry) for entry in entries if entry.posting.cause in ENTERED]
    events = [*_battles(settled), *_payouts(campaign.pk, closed, settled), *entered]
    return History(first_ranks, events, {moment: number for number, moment in closed.items()})


@prepared
def _first_ranks(campaign: int) -> Iterable[tuple[int, int | None]]:
    """For each seat, the rank at which its first warlord began, if it has had one."""
    founder = Warlord.objects.filter(seat=OuterRef("pk"), generation=1).values("first_rank")
    seats = Seat.objects.filter(campaign=campaign, is_house=False)
    return seats.annotate(first_rank=Subquery(founder[:1])).values_list("pk", "first_rank")


@prepared
def _closed_rounds(campaign: int) -> Iterable[tuple[int, Any]]:
    return Round.objects.filter(campaign=campaign).exclude(moment=None).values_list("number", "moment")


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


def _settled_from(campaign_id: int, round_number: int) -> list[_Settled]:
    return list(map(_Settled._make, _settled_rows(campaign_id, round_number)))


@prepared
def _settled_rows(campaign: int, round_number: int) -> Iterable[tuple[Any, ...]]:
    """In that round and the later ones."""
    participants = Participant.objects.filter(
        battle__campaign=campaign,
        battle__round__number__gte=round_number,
        battle__status__in=DECIDED,
    )
    of_battle = ("battle__round__number", "battle__pickup", "battle__status", "battle__moment", "battle__rulebook")
    own = ("seat", "seat__is_house", "outcome", "honor", "fate", "captor")
    return participants.order_by("battle", "index").values_list(*of_battle, *own)


def _battles(settled: list[_Settled]) -> list[Fought]:
    lineups: dict[tuple[int, str], list[Combatant]] = defaultdict(list)
    for each in settled:
        if each.status == Status.CONFIRMED:
            seat = None if each.is_house else each.seat
            lineups[each.moment, each.rulebook].append(Combatant(seat, each.honor, Fate(each.fate), each.captor))
    return [Fought(moment, ruleset(digest), tuple(lineup)) for (moment, digest), lineup in lineups.items()]


def round_payouts(rounds: Sequence[Round]) -> list[Granted]:
    """What closed rounds pay for byes and forfeits: the median of the honor that players won in their battles."""
    if not rounds:
        return []
    campaign_id = rounds[0].campaign_id
    moments = {round_.number: round_.moment or 0 for round_ in rounds}
    return _payouts(campaign_id, moments, _settled_from(campaign_id, min(moments)))


def _payouts(campaign_id: int, moments: dict[int, int], settled: list[_Settled]) -> list[Granted]:
    """`moments` has the rounds that pay, by their numbers."""
    honors: dict[int, list[int]] = defaultdict(list)
    owed = [(number, seat, Cause.BYE) for number, seat in _byes(campaign_id)]
    for each in settled:
        if each.pickup or each.is_house:
            continue
        if each.status == Status.CONFIRMED:
            honors[each.round].append(each.honor)
        elif each.outcome == Outcome.WIN:
            owed.append((each.round, each.seat, Cause.FORFEIT))
    return [
        Granted(moments[number], seat, cause, honor.median(honors[number]))
        for number, seat, cause in owed
        if number in moments
    ]


@prepared
def _byes(campaign: int) -> Iterable[tuple[int, int]]:
    return Bye.objects.filter(round__campaign=campaign).order_by("pk").values_list("round__number", "seat")


def _as_event(entry: ReplayedEntry) -> LedgerEvent:
    moment, seat, _cause, earned, spend = entry.posting
    if entry.item:
        return Bought(moment, seat, entry.item, entry.level, price=-spend)
    if position := opening_position(entry.note_event, earned, spend):
        return Opened(moment, seat, position)
    return Granted(moment, seat, Cause.GRANT, earned, spend)


def purse_of(seat: OuterRef) -> Coalesce:
    """A line's honor to spend, as an annotation."""
    entries = LedgerEntry.objects.filter(seat=seat).values("seat")
    return Coalesce(Subquery(entries.annotate(purse=Sum("spend")).values("purse")), 0)


@prepared
def _totals(seat: int) -> Iterable[tuple[int, int, int]]:
    return LedgerEntry.objects.filter(seat=seat).values_list("seat").annotate(Sum("earned"), Sum("spend"))
