"""The campaign's history as events that the rules can replay."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery, Sum
from django.db.models.functions import Coalesce

from campaigns.models import Bye, Campaign, LedgerEntry, Participant, Round, Seat, Warlord
from campaigns.models.battles import Status
from campaigns.models.campaigns import ruleset
from campaigns.models.prepared import prepared
from campaigns.rules import ledger
from campaigns.rules.ledger import Bought, Cause, Combatant, Fought, Granted, LedgerEvent
from campaigns.rules.results import honor
from campaigns.rules.results.report import Fate, Outcome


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


def totals(seat_id: int) -> tuple[int, int]:
    """A line's honor earned, and its honor to spend."""
    return next(iter(_totals(seat_id)), (0, 0, 0))[1:]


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
    owed = [(pk, seat, Cause.BYE) for pk, seat in Bye.objects.filter(round__in=moments).values_list("round", "seat")]
    participants = Participant.objects.filter(battle__round__in=moments, seat__is_house=False).order_by("pk")
    for pk, status, seat, outcome, earned in participants.values_list(
        "battle__round", "battle__status", "seat", "outcome", "honor"
    ):
        if status == Status.CONFIRMED:
            honors[pk].append(earned or 0)
        elif status == Status.FORFEIT and outcome == Outcome.WIN:
            owed.append((pk, seat, Cause.FORFEIT))
    return [Granted(moments[pk], seat, cause, honor.median(honors[pk])) for pk, seat, cause in owed]


def _entered(campaign: Campaign) -> list[LedgerEvent]:
    """Grants and purchases, whose entries are their only record."""
    entries = LedgerEntry.objects.filter(campaign=campaign, cause__in=[Cause.GRANT, Cause.PURCHASE]).standing()
    return [
        Bought(moment, seat, item, level, -spend) if item else Granted(moment, seat, Cause.GRANT, spend)
        for moment, seat, item, level, spend in entries.values_list("moment", "seat", "item", "level", "spend")
    ]


def purse_of(seat: OuterRef) -> Coalesce:
    """A line's honor to spend, as an annotation."""
    entries = LedgerEntry.objects.filter(seat=seat).values("seat")
    return Coalesce(Subquery(entries.annotate(purse=Sum("spend")).values("purse")), 0)


@prepared
def _totals(seat: int) -> Iterable[tuple[int, int, int]]:
    return LedgerEntry.objects.filter(seat=seat).values_list("seat").annotate(Sum("earned"), Sum("spend"))
