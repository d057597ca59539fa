"""The organizer's desk. It shows only what every member could learn from the battles' pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from campaigns.access import Viewer
from campaigns.models import Campaign, ChronicleEntry, Round, Seat, SeatRequest, Warlord
from campaigns.models.prepared import prepared
from campaigns.paths import path_to
from campaigns.queries.battles.fights import unsettled_fights
from campaigns.queries.battles.who_must_act import (
    Awaited,
    OrganizerTask,
    PlayerTask,
    PublicBattle,
    public_battles_of,
    who_must_act,
)
from campaigns.queries.deadlines.overdue import OverdueBattle, overdue_battles
from campaigns.queries.rounds.pairings import latest_round
from campaigns.queries.seats.members import members_seats
from campaigns.queries.seats.requests import waiting_requests
from campaigns.rules.deadlines import on_the_clock
from campaigns.rules.results.report import SIDES
from campaigns.rules.words import counted, listed

QUIET_AFTER = timedelta(days=14)

_TASK_WORDS = {
    PlayerTask.ANSWER_CHALLENGE: "answer the challenge",
    PlayerTask.SEAL: "seal orders",
    PlayerTask.PLAY: "play and report",
    PlayerTask.CONFIRM: "confirm the result",
    PlayerTask.COMPARE_REPORTS: "compare the two reports",
}


class DeskMember(NamedTuple):
    seat: Seat
    has_warlord: bool
    last_heard: datetime | None

    def is_quiet(self, now: datetime) -> bool:
        if self.seat.is_unclaimed:
            return False
        return not self.last_heard or now - self.last_heard > QUIET_AFTER


@prepared
def _seats_for_desk(campaign: int) -> Iterable[Any]:
    acts = ChronicleEntry.objects.filter(actor=OuterRef("pk")).order_by("-at")
    return members_seats(campaign).annotate(
        has_warlord=Exists(Warlord.objects.filter(seat=OuterRef("pk"), heads_line=True)),
        last_heard=Subquery(acts.values("at")[:1]),
    )


@dataclass(frozen=True)
class WaitingBattle:
    """A row of the desk's list, which reads `who` in bold and then `what`."""

    campaign: Campaign
    battle: PublicBattle
    awaited: Awaited
    # The names of the awaited players, and of those who would be awaited had they not been removed.
    players: str
    removed_players: str

    @property
    def needs_organizer(self) -> bool:
        return self.awaited.organizer_task is not None

    @property
    def who(self) -> str:
        return "You" if self.needs_organizer else self.players

    @property
    def _task(self) -> str:
        if self.awaited.task is PlayerTask.COMPARE_REPORTS and len(self.battle.participants) > 2:
            return "compare the reports"
        return _TASK_WORDS[self.awaited.task]

    @property
    def what(self) -> str:
        task = self._task
        organizer_task = self.awaited.organizer_task
        if organizer_task is None:
            return f", to {task}"
        if organizer_task is OrganizerTask.RULE_ON_DISPUTE:
            return ", to decide the result"
        if not self.players:
            return f", to decide, since {self.removed_players} can no longer {task}"
        if organizer_task is OrganizerTask.RULE_ON_DEADLINE:
            return f" to decide, or {self.players} to {task}"
        return f" to step in, or {self.players} to join and {task}"

    @property
    def title(self) -> str:
        sides = (listed(each.warlord for each in self.battle.participants if each.side == side) for side in SIDES)
        return f"Battle {self.battle.number}, {' against '.join(sides)}"

    @property
    def url(self) -> str:
        route = "manage_battle" if self.battle.overdue else "battle"
        return path_to(route, self.campaign.slug, self.battle.number)

    @property
    def plea(self) -> str:
        """Its line in the reminder for the club's chat."""
        battle = self.battle
        if self.players:
            due = f" by {on_the_clock(self.awaited.due, self.campaign.zone)}" if self.awaited.due else ""
            return f"{self.players}: please {self._task}{due} (battle {battle.number})"
        matter = "the result" if self.awaited.organizer_task is OrganizerTask.RULE_ON_DISPUTE else "what happens"
        return f"The organizer: please decide {matter} (battle {battle.number})"


class UnreadyPlayer(NamedTuple):
    """A player who has no warlord yet."""

    seat: Seat

    @property
    def task(self) -> str:
        return "join" if self.seat.is_unclaimed else "create a warlord"


@dataclass(frozen=True)
class Desk:
    campaign: Campaign
    round: Round | None
    waiting: list[WaitingBattle]
    members: list[DeskMember]
    unready: list[UnreadyPlayer]
    quiet: list[DeskMember]
    requests: list[SeatRequest]
    overdue: list[OverdueBattle]

    @property
    def is_played_alone(self) -> bool:
        return self.campaign.solo and len(self.members) == 1

    @property
    def waits_for_players(self) -> bool:
        return bool(self.waiting or self.unready) and not self.is_played_alone

    @property
    def lacks_players(self) -> bool:
        players = [member for member in self.members if member.has_warlord and not member.seat.has_left]
        return len(players) < 2 and not self.campaign.solo

    @property
    def round_heading(self) -> str:
        if not self.round:
            return "Ready for round 1"
        if self.waiting:
            return f"Round {self.round.number}: {counted(len(self.waiting), 'battle')} unfinished"
        if self.round.is_open:
            return f"Round {self.round.number}: every battle is finished"
        return f"Round {self.round.number} is closed"

    @property
    def is_last_round(self) -> bool:
        return self.campaign.round_number == self.campaign.planned_rounds

    @property
    def may_close_round(self) -> bool:
        return bool(self.round and self.round.is_open and not self.waiting)

    @property
    def may_postpone_round(self) -> bool:
        if not (self.round and self.round.is_open and self.waiting):
            return False
        return bool(self.round.orders_due or self.round.play_due)

    @property
    def settings_summary(self) -> str:
        visibility = "Public" if self.campaign.public else "Private"
        challenges = "on" if self.campaign.challenges else "off"
        return f"{visibility}, {self.campaign.time_zone}, challenges {challenges}."

    def reminder(self, url: str) -> str:
        """Plain text for the club's chat. It holds no link to a seat."""
        pleas = [battle.plea for battle in self.waiting]
        pleas += [f"{player.seat.name}: please {player.task}" for player in self.unready]
        if not pleas:
            return ""
        heading = self.campaign.name
        if self.campaign.round_number:
            heading += f", round {self.campaign.round_number}"
        return "\n".join([heading, *(f"• {plea}" for plea in pleas), url])


def desk(viewer: Viewer, now: datetime) -> Desk:
    campaign = viewer.campaign
    battles = public_battles_of(campaign.pk)
    everyone = [DeskMember(seat, seat.has_warlord, seat.last_heard) for seat in _seats_for_desk(campaign.pk)]
    is_any_overdue = any(battle.overdue for battle in battles)
    playing = [member for member in everyone if campaign.is_running and _is_playing(member.seat)]
    return Desk(
        campaign=campaign,
        round=latest_round(campaign),
        waiting=_waiting_battles(campaign, battles, everyone),
        members=everyone,
        unready=[UnreadyPlayer(member.seat) for member in playing if not member.has_warlord],
        quiet=[member for member in playing if member.is_quiet(now)],
        requests=waiting_requests([campaign], now),
        overdue=overdue_battles(viewer, unsettled_fights(campaign), now) if is_any_overdue else [],
    )


def _is_playing(seat: Seat) -> bool:
    return seat.plays and seat.status == Seat.Status.ACTIVE


def _awaited_players(awaited: Awaited, names: dict[int, str]) -> str:
    """`Ann and Bob` if each must act, and `Cat or Dan` if one is enough."""
    if not awaited.confirmers:
        return listed(names[seat] for seat in awaited.seats)
    slain = listed(names[seat] for seat in awaited.slain)
    if not set(awaited.confirmers).isdisjoint(awaited.slain):
        return slain
    any_one = listed((names[seat] for seat in awaited.confirmers), "or")
    return f"{slain}, and {any_one}" if slain else any_one


def _waiting_battles(
    campaign: Campaign, battles: list[PublicBattle], everyone: list[DeskMember]
) -> list[WaitingBattle]:
    """Those that need the organizer come first."""
    names = {member.seat.pk: member.seat.name for member in everyone}
    rows = []
    for battle in battles:
        awaited = who_must_act(battle)
        removed_players = listed(names[seat] for seat in awaited.removed_seats)
        rows.append(WaitingBattle(campaign, battle, awaited, _awaited_players(awaited, names), removed_players))
    return sorted(rows, key=lambda row: not row.needs_organizer)
