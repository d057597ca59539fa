"""A battle in play, as table mode shows it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Count

from campaigns.access import Viewer
from campaigns.models import Battle, Participant, Tap
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen
from campaigns.rules.results import bounds, honor
from campaigns.rules.results.report import Account, Fielded, Report
from campaigns.rules.table_mode import tally
from campaigns.rules.table_mode.projection import Outlook, outlook
from campaigns.rules.table_mode.questions import Question, open_questions
from campaigns.rules.table_mode.tally import Tally
from campaigns.rules.table_mode.tap_log import TapLog
from campaigns.rules.words import counted


def tap_log(fight: Fight) -> TapLog:
    return TapLog((key, sender, tally.from_json(data)) for key, sender, data in _taps(fight.battle.pk))


def questions_of(fight: Fight, log: TapLog) -> list[Question]:
    return open_questions(fight.rules, [participant.warlord.name for participant in fight.participants], log)


@dataclass(frozen=True)
class Tallied:
    """What the tally has to say to a report. `version` changes whenever a tap arrives."""

    report: Report
    questions: list[Question]
    version: str
    # A sentence on a phone that may hold unsent taps, or nothing.
    silent: str


def tallied(fight: Fight, viewer: Viewer | None = None) -> Tallied | None:
    """None when nothing stands in the tally. A `viewer` is not warned of his own phone, which speaks for itself."""
    log = tap_log(fight)
    if not log.tally.marks:
        return None
    report = log.tally.final_report(fight.rules, len(fight.participants))
    return Tallied(report, questions_of(fight, log), str(len(log)), _silence(fight, log, viewer))


def _silence(fight: Fight, log: TapLog, viewer: Viewer | None) -> str:
    """Polls leave no trace, so a phone is heard from only when it taps."""
    quiet = fight.participants[log.entries[-1].sender].opponent
    sent = [entry.position for entry in log.entries if entry.sender == quiet.index]
    if not sent or (viewer and fight.role(viewer, quiet)):
        return ""
    since = counted(len(log) - 1 - sent[-1], "tap")
    return (
        f"The phone of {(quiet.steward or quiet.seat).name} was keeping the tally too, but has sent nothing since "
        f"before the last {since}. If it lost its signal, it may hold taps that are not counted here."
    )


def is_unchanged(stamp: str, taps: int) -> bool:
    """Taps are only ever added, so the battle's stamp and their number name all that the table shows."""
    return taps in _tap_counts(stamp)


def may_lay_ambushes(fight: Fight, so_far: Tally) -> bool:
    return fight.battle.status == Status.REVEALED and so_far.is_before_play


@dataclass(frozen=True)
class Camp:
    """One side of the table."""

    participant: Participant
    fielded: Fielded
    account: Account
    outlook: Outlook
    ambushes: list[SeenAmbush]
    is_commanded: bool
    is_opponent: bool

    @property
    def may_borrow(self) -> bool:
        """He has an ambush still hidden, and could take a turn on the viewer's phone to see to it."""
        can_consent = bool(self.participant.seat.pin) or self.participant.seat.is_ownerless
        return self.is_opponent and can_consent and not (self.is_commanded or all(a.is_public for a in self.ambushes))


@dataclass(frozen=True)
class HonorGap:
    """One warlord's honor by a report that differs from the tally, and by the tally with the report's winner."""

    warlord: str
    reported: int
    tallied: int


@dataclass(frozen=True)
class Board:
    fight: Fight
    taps: int
    tally: Tally
    camps: list[Camp]
    # What the result form would refuse. The tally keeps it all the same, since a tap must never be lost.
    doubts: list[str]
    questions: list[Question]
    # Empty unless there are a tally and a report, and they differ.
    rivals: list[HonorGap]

    @property
    def may_tap(self) -> bool:
        battle = self.fight.battle
        return battle.is_at_table and battle.campaign.is_running and any(camp.is_commanded for camp in self.camps)

    @property
    def may_lay(self) -> bool:
        return may_lay_ambushes(self.fight, self.tally)

    @property
    def yet_to_lay(self) -> Camp | None:
        """A side of the viewer's with an ambush that still wants a place."""
        own = (camp for camp in self.camps if camp.is_commanded and self.may_lay)
        return next((camp for camp in own if any(ambush.wants_place for ambush in camp.ambushes)), None)

    @property
    def unplaced(self) -> list[tuple[Participant, SeenAmbush]]:
        """The ambushes of either side that the end of turn 1 would leave with no place."""
        if not self.may_lay:
            return []
        return [(camp.participant, ambush) for camp in self.camps for ambush in camp.ambushes if ambush.wants_place]


def table_seen(viewer: Viewer, fight: Fight) -> Board:
    rules = fight.rules
    log = tap_log(fight)
    seen = ambushes_seen(viewer, fight)
    report = log.tally.report(rules, len(fight.participants))
    ambushes = [[ambush for ambush in seen if ambush.owner == participant.index] for participant in fight.participants]
    fielded = fight.fielded([sum(bool(ambush.sprung_at) for ambush in laid) for laid in ambushes])
    camps = []
    for participant, own, account, laid in zip(fight.participants, fielded, report.accounts, ambushes, strict=True):
        standing = outlook(rules, own, account, report.accounts[participant.opponent.index].fate)
        is_commanded, is_opponent = bool(fight.role(viewer, participant)), viewer.holds(participant.opponent.seat_id)
        camps.append(Camp(participant, own, account, standing, laid, is_commanded, is_opponent))
    problems = bounds.problems(rules, fielded, report)
    doubts = [problem.message for problem in problems if problem.code != "turns-played"]
    return Board(fight, len(log), log.tally, camps, doubts, questions_of(fight, log), _rivals(fight, log.tally))


def _rivals(fight: Fight, so_far: Tally) -> list[HonorGap]:
    if fight.battle.status == Status.REVEALED or not so_far.marks:
        return []
    reported = next((revision.report for revision in results(fight) if revision.current), None)
    if not reported:
        return []
    by_tally = replace(so_far.final_report(fight.rules, len(fight.participants)), winner=reported.winner)
    if by_tally.is_same_as(reported):
        return []
    fielded = fight.fielded()
    given = honor.awards(fight.rules, fielded, reported)
    due = honor.awards(fight.rules, fielded, by_tally)
    return [HonorGap(own.name, given[index].honor, due[index].honor) for index, own in enumerate(fielded)]


@prepared
def _taps(battle: int) -> Iterable[tuple[str, int, Any]]:
    return Tap.objects.filter(battle=battle).order_by("pk").values_list("key", "sender", "data")


@prepared
def _tap_counts(stamp: str) -> Iterable[int]:
    return Battle.objects.filter(stamp=stamp).values_list(Count("taps"), flat=True)
