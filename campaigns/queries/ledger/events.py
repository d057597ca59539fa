"""The campaign's history as events that the rules can replay."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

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
    seats = Seat.objects.filter(campaign=campaign, is_house=False).values_list("pk", flat=True)
    founders = dict(Warlord.objects.filter(campaign=campaign, generation=1).values_list("seat", "first_rank"))
    closed = Round.objects.filter(campaign=campaign).exclude(moment=None)
    events: list[LedgerEvent] = [*_battles(campaign), *round_payouts(closed), *_entered(campaign)]
    return History({seat: founders.get(seat, campaign.rules.start_rank) for seat in seats}, events)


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
    rows = Participant.objects.filter(battle__campaign=campaign, battle__status=Status.CONFIRMED).order_by("index")
    participants: dict[tuple[int, str], list[Combatant]] = defaultdict(list)
    columns = ("battle__moment", "battle__rulebook", "seat", "seat__is_house", "honor", "fate", "captor")
    for moment, digest, seat, is_house, earned, fate, captor in rows.values_list(*columns):
        participants[moment, digest].append(Combatant(None if is_house else seat, earned, Fate(fate), captor))
    return [Fought(moment, ruleset(digest), tuple(lineup)) for (moment, digest), lineup in participants.items()]


def round_payouts(rounds: Iterable[Round]) -> list[Granted]:
    """What closed rounds pay for byes and forfeits: the median of the honor that players won in their battles."""
    moments = {round_.pk: round_.moment or 0 for round_ in rounds}
    honors: dict[int, list[int]] = defaultdict(list)
    byes = Bye.objects.filter(round__in=moments).values_list("round", "seat")
    owed = [(round_id, seat, Cause.BYE) for round_id, seat in byes]
    participants = Participant.objects.filter(battle__round__in=moments, battle__pickup=None, seat__is_house=False)
    columns = ("battle__round", "battle__status", "seat", "outcome", "honor")
    for round_id, status, seat, outcome, earned in participants.order_by("pk").values_list(*columns):
        if status == Status.CONFIRMED:
            honors[round_id].append(earned or 0)
        elif status == Status.FORFEIT and outcome == Outcome.WIN:
            owed.append((round_id, seat, Cause.FORFEIT))
    return [Granted(moments[round_id], seat, cause, honor.median(honors[round_id])) for round_id, seat, cause in owed]


def _entered(campaign: Campaign) -> list[LedgerEvent]:
    entries = LedgerEntry.objects.filter(campaign=campaign, cause__in=ENTERED)
    return [_as_event(entry) for entry in not_reversed(entries)]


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
