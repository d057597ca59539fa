"""What pairing a round takes from the campaign's history. Seats go by their numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from random import Random
from typing import Any

from django.db.models import Exists, OuterRef

from campaigns.models import Battle, Bye, Campaign, Participant, Round, Seat, Warlord
from campaigns.models.battles import NO_MEETING, UNSETTLED, Status
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.ledger.events import round_payouts
from campaigns.queries.standings import standings
from campaigns.rules import pairing
from campaigns.rules.deadlines import put_off
from campaigns.rules.ledger import Granted
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.results.report import Outcome


def latest_round(campaign: Campaign) -> Round | None:
    return Round.objects.filter(campaign=campaign.pk, number=campaign.round_number).first()


def number_to_pair(campaign: Campaign) -> int:
    latest = latest_round(campaign)
    return latest.number if latest and latest.awaits_pairings else campaign.round_number + 1


def rounds_to_close(campaign: Campaign, number: int) -> list[Round]:
    """Those that publishing round `number` will close, and so pay the byes and forfeits of."""
    unfinished = Battle.objects.filter(round=OuterRef("pk"), status__in=UNSETTLED).exclude(status=Status.CHALLENGE)
    earlier = Round.objects.filter(campaign=campaign.pk, moment=None, number__lt=number)
    return list(earlier.exclude(Exists(unfinished)).order_by("number"))


class _History:
    """Who has met whom. A battle with a house warlord counts as a bye."""

    def __init__(self, campaign: Campaign, number: int) -> None:
        self.byes = Counter(Bye.objects.filter(round__campaign=campaign.pk).values_list("seat__number", flat=True))
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.rounds_played: dict[int, set[int]] = defaultdict(set)
        self.just_won_by_forfeit: set[int] = set()
        participants = Participant.objects.filter(battle__campaign=campaign.pk).exclude(battle__status__in=NO_MEETING)
        columns = (
            "seat__number",
            "seat__is_house",
            "side",
            "outcome",
            "battle",
            "battle__status",
            "battle__round__number",
        )
        rows = list(participants.order_by("battle").values_list(*columns, named=True))
        for _, group in groupby(rows, key=lambda row: row.battle):
            lineup = list(group)
            for participant in lineup:
                self._count(participant, [other for other in lineup if other.side != participant.side], number)

    def _count(self, participant: Any, enemies: list[Any], number: int) -> None:
        seat = participant.seat__number
        players = [enemy.seat__number for enemy in enemies if not enemy.seat__is_house]
        self.met[seat].update(players)
        if not players:
            self.byes[seat] += 1
        if participant.battle__status != Status.FORFEIT:
            self.rounds_played[seat].add(participant.battle__round__number)
        elif participant.outcome == Outcome.WIN and participant.battle__round__number == number - 1:
            self.just_won_by_forfeit.add(seat)


def entrants(campaign: Campaign, number: int, payouts: Sequence[Granted]) -> dict[int, pairing.Entrant]:
    """Every line, in the order of the standings, with the `payouts` that publishing round `number` will make."""
    history = _History(campaign, number)
    owed = Counter[int]()
    for payout in payouts:
        owed[payout.seat] += payout.honor
    found = {}
    for row in standings(campaign):
        seat = row.seat.number
        found[seat] = pairing.Entrant(
            seat=seat,
            rank=row.record.rank,
            honor=row.record.earned + owed[row.seat.pk],
            byes=history.byes[seat],
            met=history.met[seat],
            rounds_played=len(history.rounds_played[seat]),
            just_won_by_forfeit=seat in history.just_won_by_forfeit,
        )
    return found


def propose(
    campaign: Campaign, seats: Sequence[Seat], method: str, chance: Random
) -> tuple[list[tuple[Seat, Seat]], list[Seat]]:
    """The pairs, and whoever is left over."""
    by_number = {seat.number: seat for seat in seats}
    number = number_to_pair(campaign)
    lines = entrants(campaign, number, round_payouts(rounds_to_close(campaign, number)))
    playing = [entrant for entrant in lines.values() if entrant.seat in by_number]
    proposed = pairing.pair(method, playing, chance)
    pairs = [(by_number[first], by_number[second]) for first, second in proposed.pairs]
    return pairs, [by_number[proposed.bye]] if proposed.bye else []


@dataclass(frozen=True)
class Published:
    """What withdrawing a round takes back. Challenges are the players' own, and stand."""

    fights: list[Fight]
    byes: list[Warlord]

    @property
    def version(self) -> str:
        battles = [(fight.battle.number, fight.battle.status) for fight in self.fights]
        return fingerprint(repr((battles, [warlord.number for warlord in self.byes])))


def published_pairings(campaign: Campaign, round_: Round) -> Published:
    paired = fights(campaign, round=round_, is_challenge=False, status__in=[*UNSETTLED, Status.FORFEIT])
    byes = Warlord.objects.filter(seat__byes__round=round_, heads_line=True).order_by("number")
    return Published(paired, list(byes))


def usual_deadlines(campaign: Campaign, now: datetime) -> dict[str, Any]:
    """The last round's deadlines, moved on by as many whole weeks as puts them ahead. A withdrawn one's can stay."""
    last = latest_round(campaign)
    if not last:
        return {}
    dues = {name: due for name in ("orders_due", "play_due") if (due := getattr(last, name))}
    fewest_weeks = 0 if last.awaits_pairings else 1
    weeks = max(fewest_weeks, (now - min(dues.values())).days // 7 + 1) if dues else 0
    moved = {name: put_off(due, 7 * weeks, campaign.zone) for name, due in dues.items()}
    return moved | {"confirm_days": last.confirm_days}
