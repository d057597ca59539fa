"""What pairing a round takes from the campaign's history. Seats go by their numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from campaigns.models import Battle, Bye, Campaign, Participant, Round, Warlord
from campaigns.models.battles import NO_MEETING, UNSETTLED, Status
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.standings import standings
from campaigns.rules import pairing
from campaigns.rules.deadlines import put_off
from campaigns.rules.ledger import Granted
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.results.report import Outcome


def latest_round(campaign: Campaign) -> Round | None:
    return Round.objects.filter(campaign=campaign.pk, number=campaign.round_number).first()


def number_to_pair(campaign: Campaign) -> int:
    """The next round's number, or the latest's if its pairings were withdrawn or never made."""
    latest = latest_round(campaign)
    return latest.number if latest and latest.awaits_pairings else campaign.round_number + 1


def rounds_to_close(campaign: Campaign, number: int) -> list[Round]:
    """The rounds that publishing round `number` will close. Closing a round pays its byes and forfeits."""
    unfinished = Battle.objects.filter(round=OuterRef("pk"), status__in=UNSETTLED, pickup=None)
    unfinished = unfinished.exclude(status=Status.CHALLENGE)
    earlier = Round.objects.filter(campaign=campaign.pk, moment=None, number__lt=number)
    return list(earlier.exclude(Exists(unfinished)).order_by("number"))


class _PastParticipant(NamedTuple):
    battle: int
    round: int
    status: str
    side: int
    seat: int
    is_house: bool
    outcome: str
    pickup: int | None


def _past_participants(campaign: Campaign) -> list[_PastParticipant]:
    participants = Participant.objects.filter(battle__campaign=campaign.pk).exclude(battle__status__in=NO_MEETING)
    rows = participants.order_by("battle").values_list(
        "battle",
        "battle__round__number",
        "battle__status",
        "side",
        "seat__number",
        "seat__is_house",
        "outcome",
        "battle__pickup",
    )
    return [_PastParticipant(*row) for row in rows]


class _PairingHistory:
    """Who has met whom, as round `number` is paired.

    A warlord meets each of his enemies, and none of his allies. A battle with a house warlord counts as a bye. A pickup
    game is a meeting, but has no bearing on who is owed a game.
    """

    def __init__(self, campaign: Campaign, number: int) -> None:
        self.previous_round = number - 1
        self.byes = Counter(Bye.objects.filter(round__campaign=campaign.pk).values_list("seat__number", flat=True))
        self.met: dict[int, Counter[int]] = defaultdict(Counter)
        self.rounds_played: dict[int, set[int]] = defaultdict(set)
        self.just_won_by_forfeit: set[int] = set()
        for _, group in groupby(_past_participants(campaign), key=lambda participant: participant.battle):
            participants = list(group)
            for participant in participants:
                enemies = [other for other in participants if other.side != participant.side]
                self._count(participant, enemies)

    def _count(self, participant: _PastParticipant, enemies: list[_PastParticipant]) -> None:
        seat = participant.seat
        players_met = [enemy.seat for enemy in enemies if not enemy.is_house]
        self.met[seat].update(players_met)
        if participant.pickup:
            return
        if not players_met:
            self.byes[seat] += 1
        if participant.status != Status.FORFEIT:
            self.rounds_played[seat].add(participant.round)
        elif participant.outcome == Outcome.WIN and participant.round == self.previous_round:
            self.just_won_by_forfeit.add(seat)


def entrants(campaign: Campaign, number: int, payouts: Sequence[Granted]) -> dict[int, pairing.Entrant]:
    """Every line, in the order of the standings, with the `payouts` that publishing round `number` will make."""
    history = _PairingHistory(campaign, number)
    owed = Counter[int]()
    for payout in payouts:
        owed[payout.seat] += payout.honor
    by_seat = {}
    for row in standings(campaign):
        seat = row.seat.number
        by_seat[seat] = pairing.Entrant(
            seat=seat,
            rank=row.record.rank,
            honor=row.record.earned + owed[row.seat.pk],
            byes=history.byes[seat],
            met=history.met[seat],
            rounds_played=len(history.rounds_played[seat]),
            just_won_by_forfeit=seat in history.just_won_by_forfeit,
            faction=row.seat.faction_id,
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
    paired = fights(campaign, round=round_, is_challenge=False, status__in=[*UNSETTLED, Status.FORFEIT])
    byes = Warlord.objects.filter(seat__byes__round=round_, heads_line=True).order_by("number")
    return PublishedPairings(paired, list(byes))


def usual_deadlines(campaign: Campaign, now: datetime) -> dict[str, Any]:
    """The latest round's deadlines, moved on by whole weeks until they are in the future.

    They move at least a week, unless that round was withdrawn and is being paired again.
    """
    latest = latest_round(campaign)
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
