"""The organizer's desk. It shows only what every member could learn from the battles' pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Max, OuterRef, Subquery

from campaigns.access import Viewer
from campaigns.models import Campaign, ChronicleEntry, Result, Round, Seat, SeatRequest, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, unsettled_fights
from campaigns.queries.deadlines.overdue import OverdueBattle, overdue_battles
from campaigns.queries.rounds.pairings import latest_round
from campaigns.queries.seats.requests import waiting_requests
from campaigns.rules.deadlines import on_the_clock
from campaigns.rules.words import listed

QUIET_AFTER = timedelta(days=14)


@dataclass(frozen=True)
class Member:
    seat: Seat
    warlord: Warlord | None
    last_heard: datetime | None


@prepared
def _seats(campaign: int) -> Iterable[Any]:
    last = ChronicleEntry.objects.filter(actor=OuterRef("pk")).values("actor").annotate(last=Max("at")).values("last")
    return Seat.objects.filter(campaign=campaign, is_house=False).annotate(last_heard=Subquery(last)).order_by("number")


@prepared
def _heads(campaign: int) -> Iterable[Warlord]:
    return Warlord.objects.filter(campaign=campaign, heads_line=True)


@prepared
def _reporters(campaign: int) -> Iterable[tuple[int, int | None]]:
    reports = Result.objects.filter(battle__campaign=campaign, battle__status__in=UNSETTLED, current=True)
    return reports.values_list("battle", "reporter")


def members(campaign: Campaign) -> list[Member]:
    heads = {warlord.seat_id: warlord for warlord in _heads(campaign.pk)}
    found = [Member(seat, heads.get(seat.pk), seat.last_heard) for seat in _seats(campaign.pk)]
    for member in found:
        if member.warlord:
            member.warlord.seat = member.seat
    return found


@dataclass(frozen=True)
class HoldUp:
    fight: Fight
    who: str
    task: str

    @property
    def needs_organizer(self) -> bool:
        return self.fight.battle.overdue or self.fight.battle.status == Status.DISPUTED


@dataclass(frozen=True)
class Desk:
    round: Round | None
    hold_ups: list[HoldUp]
    members: list[Member]
    unready: list[tuple[Seat, str]]
    quiet: list[Member]
    requests: list[SeatRequest]
    lapses: list[OverdueBattle]

    @property
    def players(self) -> int:
        return sum(1 for member in self.members if member.warlord and not member.seat.has_left)


def desk(viewer: Viewer, now: datetime) -> Desk:
    campaign = viewer.campaign
    everyone = members(campaign)
    playing = [
        member
        for member in everyone
        if campaign.is_running and member.seat.plays and member.seat.status == Seat.Status.ACTIVE
    ]
    names = {member.seat.pk: member.seat.name for member in everyone}
    reporters = dict(_reporters(campaign.pk))
    unsettled = unsettled_fights(campaign)
    hold_ups = [_hold_up(fight, names, reporters.get(fight.battle.pk)) for fight in unsettled]
    return Desk(
        round=latest_round(campaign),
        hold_ups=sorted(hold_ups, key=lambda hold_up: not hold_up.needs_organizer),
        members=everyone,
        unready=[
            (m.seat, "claim a seat" if m.seat.is_unclaimed else "create a warlord") for m in playing if not m.warlord
        ],
        quiet=[
            m for m in playing if not m.seat.is_unclaimed and (not m.last_heard or now - m.last_heard > QUIET_AFTER)
        ],
        requests=waiting_requests([campaign], now),
        lapses=overdue_battles(viewer, unsettled, now),
    )


def _hold_up(fight: Fight, names: dict[int, str], reporter: int | None) -> HoldUp:
    if fight.battle.referred:
        return HoldUp(fight, "The organizer", "rule on the dispute")
    status, participants = fight.battle.status, list(fight.participants)
    if status == Status.CHALLENGE:
        participants, task = fight.on_side(1), "answer the challenge"
    elif status == Status.ORDERS:
        participants, task = (
            [participant for participant in participants if not (participant.is_sealed or participant.seat.is_house)],
            "seal orders",
        )
    elif reporter is None:
        task = "play and report"
    else:
        participants, task = (
            participants[reporter].enemies,
            "compare the two reports" if status == Status.DISPUTED else "confirm the result",
        )
    return HoldUp(
        fight,
        listed(dict.fromkeys(names[participant.steward_id or participant.seat_id] for participant in participants)),
        task,
    )


def reminder(campaign: Campaign, state: Desk, url: str) -> str:
    """Plain text for the club's chat. It holds no link to a seat."""

    def lines() -> Iterator[str]:
        for hold_up in state.hold_ups:
            battle = hold_up.fight.battle
            due = (
                f" by {on_the_clock(battle.deadline, campaign.zone)}" if battle.deadline and not battle.overdue else ""
            )
            yield f"• {hold_up.who}: please {hold_up.task}{due} (battle {battle.number})"
        yield from (f"• {seat.name}: please {task}" for seat, task in state.unready)

    body = "\n".join(lines())
    return (
        body and f"{campaign.name}{f', round {campaign.round_number}' if campaign.round_number else ''}\n{body}\n{url}"
    )
