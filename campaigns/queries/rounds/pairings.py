"""What pairing a round takes from the campaign's history. Seats go by their numbers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaigns.models import Bye, Campaign, Round, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.rounds.encounters import Encounter, EncounterPlayer
from campaigns.queries.standings import Standings, heads
from campaigns.rules import pairing
from campaigns.rules.deadlines import put_off
from campaigns.rules.ledger import Granted
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.results.report import Outcome


def latest_round(campaign: Campaign) -> Round | None:
    return round_numbered(campaign, campaign.round_number)


def round_numbered(campaign: Campaign, number: int) -> Round | None:
    return next(iter(_rounds_numbered(campaign.pk, number)), None)


@prepared
def _rounds_numbered(campaign: int, round_number: int) -> Iterable[Round]:
    return Round.objects.filter(campaign=campaign, number=round_number)


def number_to_pair(campaign: Campaign) -> int:
    return number_after(latest_round(campaign))


def number_after(latest: Round | None) -> int:
    """The next round's number, or the latest's if its pairings were withdrawn or never made."""
    if not latest:
        return 1
    return latest.number if latest.awaits_pairings else latest.number + 1


def heads_by_seat(campaign: Campaign) -> dict[int, Warlord]:
    """The living warlord of each line, by the primary key of his seat."""
    return {warlord.seat_id: warlord for warlord in heads(campaign)}


@prepared
def _byes(campaign: int) -> Iterable[int]:
    return Bye.objects.filter(round__campaign=campaign).values_list("seat__number", flat=True)


class _PairingHistory:
    """Who has met whom, as round `number` is paired.

    A warlord meets each of his enemies, and none of his allies. A battle with a house warlord counts as a bye. A pickup
    game is a meeting, but has no bearing on who is owed a game.
    """

    def __init__(self, campaign: Campaign, number: int, encounters: Iterable[Encounter]) -> None:
        self.previous_round = number - 1
        self.byes = Counter(_byes(campaign.pk))
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.rounds_played: dict[int, set[int]] = defaultdict(set)
        self.just_won_by_forfeit: set[int] = set()
        for encounter in encounters:
            if not encounter.is_unanswered:
                for player in encounter.players:
                    self._count(encounter, player)

    def _count(self, encounter: Encounter, player: EncounterPlayer) -> None:
        seat = player.seat
        enemies = [other.seat for other in encounter.players if other.side != player.side]
        for enemy in enemies:
            self.met[seat][enemy] += 1
        if encounter.is_pickup:
            return
        if not enemies:
            self.byes[seat] += 1
        if encounter.status != Status.FORFEIT:
            self.rounds_played[seat].add(encounter.round)
        elif player.outcome == Outcome.WIN and encounter.round == self.previous_round:
            self.just_won_by_forfeit.add(seat)


def entrants(
    campaign: Campaign,
    number: int,
    living: Sequence[Warlord],
    encounters: Iterable[Encounter],
    payouts: Sequence[Granted],
) -> dict[int, pairing.Entrant]:
    """Every line, in the order of the standings, with the `payouts` that publishing round `number` will make."""
    history = _PairingHistory(campaign, number, encounters)
    owed = Counter[int]()
    for payout in payouts:
        owed[payout.seat] += payout.honor
    by_seat = {}
    warlords = {warlord.seat_id: warlord for warlord in living}
    for _, record in Standings(campaign).places_of(warlords):
        warlord = warlords[record.seat]
        seat = warlord.seat.number
        by_seat[seat] = pairing.Entrant(
            seat=seat,
            rank=record.rank,
            honor=record.earned + owed[record.seat],
            byes=history.byes[seat],
            met=history.met[seat],
            rounds_played=len(history.rounds_played[seat]),
            just_won_by_forfeit=seat in history.just_won_by_forfeit,
            faction=warlord.seat.faction_id,
        )
    return by_seat


@dataclass(frozen=True)
class PublishedPairings:
    """What withdrawing a round takes back. Challenges are the players' own, and stand."""

    fights: list[Fight]
    byes: list[Warlord]

    @property
    def version(self) -> str:
        battles = [(fight.battle.number, fight.battle.status) for fight in self.fights]
        return fingerprint(repr((battles, [warlord.number for warlord in self.byes])))


def published_pairings(campaign: Campaign, round_: Round) -> PublishedPairings:
    paired = fights(campaign, round=round_, is_outside_draw=False, status__in=[*UNSETTLED, Status.FORFEIT])
    byes = Warlord.objects.filter(seat__byes__round=round_, heads_line=True).order_by("number")
    return PublishedPairings(paired, list(byes))


def usual_deadlines(campaign: Campaign, latest: Round | None, now: datetime) -> dict[str, Any]:
    """The latest round's deadlines, moved on by whole weeks until they are in the future.

    They move at least a week, unless that round was withdrawn and is being paired again.
    """
    if not latest:
        return {}
    deadlines = {"orders_due": latest.orders_due, "play_due": latest.play_due}
    dates = {name: due for name, due in deadlines.items() if due}
    usual: dict[str, Any] = {"confirm_days": latest.confirm_days}
    if dates:
        weeks_to_future = (now - min(dates.values())).days // 7 + 1
        fewest_weeks = 0 if latest.awaits_pairings else 1
        weeks = max(weeks_to_future, fewest_weeks)
        usual |= {name: put_off(due, 7 * weeks, campaign.zone) for name, due in dates.items()}
    return usual
