"""A battle in play, as table mode shows it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Count

from campaigns.access import Viewer
from campaigns.models import Battle, Participant, Tap
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen, laid_by
from campaigns.rules.results import bounds, honor
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.table_mode import tally
from campaigns.rules.table_mode.projection import Outlook, outlook
from campaigns.rules.table_mode.questions import Question, open_questions
from campaigns.rules.table_mode.tally import Tally, completed_from
from campaigns.rules.table_mode.tap_log import TapLog
from campaigns.rules.words import counted, listed


def tap_log(fight: Fight) -> TapLog:
    return TapLog((key, sender, tally.from_json(data)) for key, sender, data in _taps(fight.battle.pk))


def questions_of(fight: Fight, log: TapLog) -> list[Question]:
    return open_questions(fight.rules, [participant.warlord.name for participant in fight.participants], log)


@dataclass(frozen=True)
class Tallied:
    """The tally as a report, to start the result form from or to check one against."""

    report: Report
    questions: list[Question]
    # It changes whenever a tap arrives.
    version: str
    # A warning that a phone may hold unsent taps, or nothing.
    quiet_phone_warning: str


def tallied(fight: Fight, viewer: Viewer | None = None) -> Tallied | None:
    """None when the tally is empty. A `viewer` is not warned of his own phone, which shows its own unsent taps."""
    log = tap_log(fight)
    if not log.tally.marks:
        return None
    report = log.tally.final_report(fight.rules, len(fight.participants))
    return Tallied(
        report=report,
        questions=questions_of(fight, log),
        version=str(len(log)),
        quiet_phone_warning=_quiet_phone_warning(fight, log, viewer),
    )


def _quiet_phone_warning(fight: Fight, log: TapLog, viewer: Viewer | None) -> str:
    """Polls leave no trace, so a phone is heard from only when it taps."""
    latest = log.entries[-1]
    last_heard = {entry.sender: entry.position for entry in log.entries}
    quiet = [
        other
        for other in fight.participants[latest.sender].others
        if other.index in last_heard and not (viewer and fight.role(viewer, other))
    ]
    if not quiet:
        return ""
    players = listed((other.steward or other.seat).name for other in quiet)
    since = counted(latest.position - max(last_heard[other.index] for other in quiet), "tap")
    if len(quiet) == 1:
        phones = f"The phone of {players} was keeping the tally too, but has"
    else:
        phones = f"The phones of {players} were keeping the tally too, but have"
    return (
        f"{phones} sent nothing since before the last {since}. "
        f"If {'it' if len(quiet) == 1 else 'one'} lost its signal, it may hold taps that are not counted here."
    )


def is_unchanged(stamp: str, taps: int) -> bool:
    """Taps are only ever added, so the table is unchanged while the battle's stamp and their number are."""
    return taps in _tap_counts(stamp)


def may_lay_ambushes(fight: Fight, so_far: Tally) -> bool:
    return fight.battle.status == Status.REVEALED and so_far.is_before_play


@dataclass(frozen=True)
class Camp:
    """One participant's part of the table."""

    participant: Participant
    fielded: Fielded
    account: Account
    outlook: Outlook
    ambushes: list[SeenAmbush]
    # Whether the viewer commands him, and whether the viewer is fighting him in a duel.
    is_commanded: bool
    is_opponent: bool

    @property
    def has_left(self) -> bool:
        return self.account.fate != Fate.FIELD

    @property
    def may_borrow(self) -> bool:
        """He has an ambush still hidden, and could take a turn on the viewer's phone to see to it."""
        can_consent = bool(self.participant.seat.pin) or self.participant.seat.is_ownerless
        has_hidden_ambush = any(not ambush.is_public for ambush in self.ambushes)
        return self.is_opponent and not self.is_commanded and can_consent and has_hidden_ambush


@dataclass(frozen=True)
class HonorGap:
    """One warlord's honor by a report that differs from the tally, and by the tally with the report's winner."""

    warlord: str
    reported: int
    tallied: int


class UnplacedAmbush(NamedTuple):
    owner: Participant
    ambush: SeenAmbush


@dataclass(frozen=True)
class Board:
    fight: Fight
    tap_count: int
    tally: Tally
    camps: list[Camp]
    # What the result form would refuse. The tally keeps it all the same, since a tap must never be lost.
    doubts: list[str]
    questions: list[Question]
    # Empty unless there are a tally and a report, and they differ.
    honor_gaps: list[HonorGap]

    @property
    def may_tap(self) -> bool:
        battle = self.fight.battle
        return battle.is_at_table and battle.campaign.is_running and any(camp.is_commanded for camp in self.camps)

    @property
    def may_lay(self) -> bool:
        return may_lay_ambushes(self.fight, self.tally)

    @property
    def yet_to_lay(self) -> Camp | None:
        """A camp that the viewer commands, with an ambush that still wants a place."""
        if not self.may_lay:
            return None
        own = (camp for camp in self.camps if camp.is_commanded)
        return next((camp for camp in own if any(ambush.wants_place for ambush in camp.ambushes)), None)

    @property
    def unplaced(self) -> list[UnplacedAmbush]:
        """Everyone's ambushes that the end of turn 1 would leave with no place."""
        if not self.may_lay:
            return []
        return [
            UnplacedAmbush(camp.participant, ambush)
            for camp in self.camps
            for ambush in camp.ambushes
            if ambush.wants_place
        ]


def board_for(viewer: Viewer, fight: Fight) -> Board:
    log = tap_log(fight)
    report = log.tally.report(fight.rules, len(fight.participants))
    ambushes = ambushes_seen(viewer, fight)
    sprung = [ambush for ambush in ambushes if ambush.sprung_at]
    armies = fight.fielded([len(laid_by(participant, sprung)) for participant in fight.participants])
    camps = [_camp(viewer, fight, participant, armies, report, ambushes) for participant in fight.participants]
    problems = bounds.problems(fight.rules, armies, report)
    return Board(
        fight=fight,
        tap_count=len(log),
        tally=log.tally,
        camps=camps,
        doubts=[problem.message for problem in problems if problem.code != "turns-played"],
        questions=questions_of(fight, log),
        honor_gaps=_honor_gaps(fight, log.tally),
    )


def _camp(
    viewer: Viewer,
    fight: Fight,
    participant: Participant,
    armies: list[Fielded],
    report: Report,
    ambushes: list[SeenAmbush],
) -> Camp:
    index = participant.index
    return Camp(
        participant=participant,
        fielded=armies[index],
        account=report.accounts[index],
        outlook=outlook(fight.rules, armies, report, index),
        ambushes=laid_by(participant, ambushes),
        is_commanded=bool(fight.role(viewer, participant)),
        is_opponent=fight.is_duel and viewer.holds(participant.opponent.seat_id),
    )


def _honor_gaps(fight: Fight, so_far: Tally) -> list[HonorGap]:
    if fight.battle.status == Status.REVEALED or not so_far.marks:
        return []
    reported = next((revision.report for revision in results(fight) if revision.current), None)
    if not reported:
        return []
    by_tally = completed_from(so_far.final_report(fight.rules, len(fight.participants)), reported)
    if by_tally.is_same_as(reported):
        return []
    armies = fight.fielded()
    reported_awards = honor.awards(fight.rules, armies, reported)
    tallied_awards = honor.awards(fight.rules, armies, by_tally)
    return [
        HonorGap(army.name, reported=reported_awards[index].honor, tallied=tallied_awards[index].honor)
        for index, army in enumerate(armies)
    ]


@prepared
def _taps(battle: int) -> Iterable[tuple[str, int, Any]]:
    return Tap.objects.filter(battle=battle).order_by("pk").values_list("key", "sender", "data")


@prepared
def _tap_counts(stamp: str) -> Iterable[int]:
    return Battle.objects.filter(stamp=stamp).values_list(Count("taps"), flat=True)
