"""Who must act in a battle, on what, and by when.

The home page, the desk, mail and the calendar all ask `who_must_act`, and only put its answer into words. It reads
nothing that a member could not learn from the battle's page.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import Any, NamedTuple

from django.db.models import Exists, F, FilteredRelation, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from campaigns.models import Battle, Participant, Seat
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.rules.results.assent import WantedAssent, wanted_assent
from campaigns.rules.results.report import Report


class PlayerTask(Enum):
    """Everyone who is awaited must answer a challenge, and seal. Any one of them can report."""

    ANSWER_CHALLENGE = auto()
    SEAL = auto()
    PLAY = auto()
    CONFIRM = auto()
    COMPARE_REPORTS = auto()


class OrganizerTask(Enum):
    RULE_ON_DEADLINE = auto()
    RULE_ON_DISPUTE = auto()
    # Each player whose task it is has been removed, or has not claimed his seat.
    STAND_IN = auto()


class PublicParticipant(NamedTuple):
    side: int
    warlord: str
    # The seat that answers for him: his own, or a house warlord's steward.
    player: int
    is_house: bool
    has_accepted: bool
    # Never true of the house, which seals as its opponent rolls, and would betray the roll.
    is_sealed: bool
    player_is_removed: bool
    player_has_account: bool


class PublicBattle(NamedTuple):
    """An unsettled battle, as every member can see it."""

    pk: int
    campaign: int
    number: int
    status: str
    # The deadline that is running. An overdue battle has none.
    due: datetime | None
    overdue: bool
    referred: bool
    # The index of the participant whose report is current.
    reporter: int | None
    # Whose word that report still needs.
    wanted: WantedAssent
    participants: Sequence[PublicParticipant]


class Awaited(NamedTuple):
    task: PlayerTask
    # The seats that are asked to do the task. Empty if the battle is left to the organizers.
    seats: list[int]
    due: datetime | None
    organizer_task: OrganizerTask | None
    # The seats whose task it would be, had their players not been removed.
    removed_seats: list[int]
    # Those of `seats` of whom any one is enough to confirm for the other side, and those who must each confirm.
    confirmers: list[int]
    slain: list[int]

    def asks(self, seat: int | None, *tasks: PlayerTask) -> bool:
        return self.task in tasks and seat in self.seats


def who_must_act(battle: PublicBattle) -> Awaited:
    """A battle can await both its players and its organizers, and then either can move it on."""
    task, participants = _next_task(battle)
    present = [each for each in participants if not each.player_is_removed]
    seats = list(dict.fromkeys(each.player for each in present))
    return Awaited(
        task=task,
        seats=seats,
        due=battle.due,
        organizer_task=_organizer_task(battle, present),
        removed_seats=[each.player for each in participants if each.player_is_removed],
        confirmers=_seats_among(seats, battle, battle.wanted.confirmers),
        slain=_seats_among(seats, battle, battle.wanted.slain),
    )


def _seats_among(seats: list[int], battle: PublicBattle, indexes: list[int]) -> list[int]:
    players = {battle.participants[index].player for index in indexes}
    return [seat for seat in seats if seat in players]


def _next_task(battle: PublicBattle) -> tuple[PlayerTask, Sequence[PublicParticipant]]:
    if battle.status == Status.CHALLENGE:
        return PlayerTask.ANSWER_CHALLENGE, [each for each in battle.participants if not each.has_accepted]
    if battle.status == Status.ORDERS:
        return PlayerTask.SEAL, [each for each in battle.participants if not (each.is_house or each.is_sealed)]
    if battle.reporter is None:
        return PlayerTask.PLAY, battle.participants
    if battle.referred:
        return PlayerTask.COMPARE_REPORTS, []
    task = PlayerTask.COMPARE_REPORTS if battle.status == Status.DISPUTED else PlayerTask.CONFIRM
    return task, [battle.participants[index] for index in battle.wanted.everyone]


def _organizer_task(battle: PublicBattle, awaited: list[PublicParticipant]) -> OrganizerTask | None:
    """`may_need_organizer` must find every battle for which this gives a task."""
    if battle.status == Status.DISPUTED:
        return OrganizerTask.RULE_ON_DISPUTE
    if battle.overdue:
        return OrganizerTask.RULE_ON_DEADLINE
    if not any(each.player_has_account for each in awaited):
        return OrganizerTask.STAND_IN
    return None


def may_need_organizer() -> QuerySet[Battle]:
    """Spares an organizer's home page from loading every battle in play. `who_must_act` has the last word."""
    unattended = Participant.objects.filter(battle=OuterRef("pk"), seat__user=None, steward__user=None)
    in_trouble = Q(overdue=True) | Q(status=Status.DISPUTED) | Exists(unattended)
    return Battle.objects.filter(status__in=UNSETTLED).filter(in_trouble)


def battles_played_by(seats: Sequence[int]) -> QuerySet[Participant, Any]:
    """The keys of the unsettled battles in which these seats fight, or move a house warlord."""
    own = Participant.objects.filter(Q(seat__in=seats) | Q(steward__in=seats), battle__status__in=UNSETTLED)
    return own.values("battle")


def public_battles_of(campaign: int) -> list[PublicBattle]:
    return public_battles(_rows_of_campaign(campaign))


def public_battle(battle: int) -> PublicBattle | None:
    """None once it is settled."""
    rows = public_rows(battle=battle, battle__status__in=UNSETTLED)
    return next(iter(public_battles(rows)), None)


@prepared
def _rows_of_campaign(campaign: int) -> Iterable[Any]:
    return public_rows(battle__campaign=campaign, battle__status__in=UNSETTLED)


def public_rows(**participant_filters: Any) -> Iterable[Any]:
    """The query that `public_battles` reads. The filters must match every participant of a battle, or none."""
    current_report = FilteredRelation("battle__results", condition=Q(battle__results__current=True))
    # Subqueries, since PostgreSQL takes twice as long to plan this with the seat and the steward joined.
    player = Seat.objects.filter(pk=OuterRef("player"))
    participants = Participant.objects.filter(**participant_filters).annotate(
        result=current_report,
        reporter=F("result__reporter"),
        report=F("result__data"),
        assents=F("result__assents"),
        player=Coalesce("steward", "seat"),
        player_status=Subquery(player.values("status")),
        player_account=Subquery(player.values("user")),
    )
    return participants.values(
        "battle",
        "battle__campaign",
        "battle__number",
        "battle__status",
        "battle__wake_at",
        "battle__overdue",
        "battle__referred",
        "reporter",
        "report",
        "assents",
        "has_accepted",
        "index",
        "side",
        "warlord__name",
        "player",
        "steward",
        "fingerprint",
        "player_status",
        "player_account",
    )


def public_battles(rows: Iterable[Any]) -> list[PublicBattle]:
    """In order of their numbers."""
    rows_by_battle = defaultdict(list)
    for row in sorted(rows, key=lambda row: (row["battle__number"], row["index"])):
        rows_by_battle[row["battle"]].append(row)
    return [_public_battle(own_rows) for own_rows in rows_by_battle.values()]


def _public_battle(rows: list[Any]) -> PublicBattle:
    first = rows[0]
    participants = [_public_participant(row) for row in rows]
    wanted = WantedAssent([], [])
    if first["reporter"] is not None:
        wanted = wanted_assent(participants, Report.from_json(first["report"]), first["reporter"], first["assents"])
    return PublicBattle(
        pk=first["battle"],
        campaign=first["battle__campaign"],
        number=first["battle__number"],
        status=first["battle__status"],
        due=first["battle__wake_at"],
        overdue=first["battle__overdue"],
        referred=first["battle__referred"],
        reporter=first["reporter"],
        wanted=wanted,
        participants=participants,
    )


def _public_participant(row: Any) -> PublicParticipant:
    is_house = row["steward"] is not None
    return PublicParticipant(
        side=row["side"],
        warlord=row["warlord__name"],
        player=row["player"],
        is_house=is_house,
        has_accepted=row["has_accepted"],
        is_sealed=bool(row["fingerprint"]) and not is_house,
        player_is_removed=row["player_status"] == Seat.Status.REMOVED,
        player_has_account=row["player_account"] is not None,
    )
