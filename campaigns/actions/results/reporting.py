"""Reporting a battle, and confirming the report.

Each action names what its page showed: the `revision` of the result (0 for none) and, if it showed the tally, that
`tally`'s version. Doing one again, as after a lost answer, changes nothing and is not refused.
"""

from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import partial

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions import notices
from campaigns.actions.references import matchup, seat_ref
from campaigns.actions.results.settlement import Confirmation, confirm
from campaigns.actions.table_mode.ambush_springing import spring_for_owner, spring_numbered
from campaigns.actions.transaction import Act, writing
from campaigns.models import Battle, Participant, Result
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, claimable_ambushes, latest_report_of, results
from campaigns.queries.results.report_summary import tally_version
from campaigns.queries.table_mode.board import tallied
from campaigns.rules.refusal import refusal, refuse_any
from campaigns.rules.results import bounds
from campaigns.rules.results.report import Report
from campaigns.text.events.results import (
    ConfirmedForAbsent,
    DisputeReferred,
    ResultConfirmed,
    ResultDisputed,
    ResultReported,
    ResultRuled,
    ResultsMatched,
)

# The ambushes to spring, each as its owner's index and its number.
Springs = Collection[tuple[int, int]]


def spring(act: Act, fight: Fight, participant: Participant, number: int, *, ruled: bool = False) -> None:
    """Spring one ambush. Only its commander can.

    Once a result is confirmed every ambush is known, and an amendment can have one `ruled` sprung.
    """
    if not (ruled or fight.role(act.by, participant)):
        raise PermissionDenied("Only its owner can spring an ambush.")
    spring_numbered(act, fight, participant, number)


def revise(
    act: Act, fight: Fight, report: Report, *, participant: Participant | None = None, reason: str = ""
) -> Result:
    """Check a report against the armies, and make it the current revision."""
    reporter = participant.index if participant else None
    refuse_any(bounds.problems(fight.rules, fight.fielded(claimable_ambushes(fight, reporter)), report))
    earlier = Result.objects.filter(battle=fight.battle)
    return Result.objects.create(
        revision=earlier.update(current=False) + 1,
        battle=fight.battle,
        data=report.as_json(),
        reporter=reporter,
        author=act.by.member(),
        reason=reason,
        at=act.now,
    )


def report_result(
    *,
    by: Viewer,
    battle: Battle,
    report: Report,
    revision: int,
    tally: str | None = None,
    springs: Springs = (),
    confirming: bool = False,
) -> bool:
    """Report for both sides, or send back changes. Returns whether it matched the other side's, and so confirmed it.

    A version that his page had shown is confirmed only if he pressed a button that said so: `confirming`.
    """
    with writing(by) as act:
        fight = act.fight(battle)
        if not (participant := fight.speaks_for(act.by)):
            raise PermissionDenied("Only its players can report a battle.")
        revisions = results(fight)
        if _stands_confirmed(fight, revisions, report):
            return False
        own = latest_report_of(fight, revisions, participant.side)
        theirs = latest_report_of(fight, revisions, participant.enemy_side)
        agreed = theirs if theirs and report.is_same_as(theirs.report) else None
        if own and own.revision > revision and report.is_same_as(own.report):
            return False
        require_at_table(fight)
        if not agreed:
            _require_shown(act, revisions, revision)
        _require_intended(agreed, revision, confirming=confirming)
        for index, number in springs:
            spring(act, fight, fight.participants[index], number)
        if agreed:
            _require_tally_shown(fight, tally)
            _agree(act, fight, participant, agreed)
        elif all(act.by.holds(enemy.steward_id) for enemy in participant.enemies):
            _require_tally_shown(fight, tally)
            confirm(act, fight, revise(act, fight, report, participant=participant))
        elif not (own and own.current and report.is_same_as(own.report)):
            _put_forward(act, fight, participant, report, answering=bool(theirs and theirs.current))
        return agreed is not None


def _agree(act: Act, fight: Fight, participant: Participant, theirs: Result) -> None:
    spring_for_owner(act, fight, participant, theirs.report)
    current = theirs if theirs.current else revise(act, fight, theirs.report, participant=participant)
    confirm(act, fight, current, partial(ResultsMatched, by=act.actor))


def _put_forward(act: Act, fight: Fight, participant: Participant, report: Report, *, answering: bool) -> None:
    revise(act, fight, report, participant=participant)
    battle = fight.battle
    battle.status = Status.DISPUTED if answering or battle.status == Status.DISPUTED else Status.REPORTED
    battle.confirm_due = act.now + timedelta(days=battle.confirm_days) if battle.confirm_days else None
    battle.overdue = False
    battle.referred = False
    sent = ResultDisputed if answering else ResultReported
    act.record(sent(by=act.actor, battle=matchup(fight)), fight=fight)
    notices.notify(act, "confirm", fight, participant.enemies)


def confirm_result(
    *, by: Viewer, battle: Battle, revision: int, tally: str | None = None, ambushes: Collection[int] = ()
) -> None:
    """The other side confirms. So can an organizer, for a player who is absent, on the record."""
    with writing(by) as act:
        fight = act.fight(battle)
        participant = fight.speaks_for(act.by)
        if not (participant or act.by.is_organizer):
            raise PermissionDenied("Only its players, or an organizer, can confirm a battle.")
        if not (current := _awaiting_confirmation(act, fight, revision, tally)):
            return
        if participant and (participant.side != fight.reporting_side(current) or not act.by.is_organizer):
            _assent(act, fight, participant, current, ambushes, partial(ResultConfirmed, by=act.actor))
            return
        absent = [
            each.steward or each.seat for each in fight.participants if each.side != fight.reporting_side(current)
        ]
        act.record(ConfirmedForAbsent(by=act.actor, absent=[seat_ref(seat) for seat in absent]), fight=fight)
        confirm(act, fight, current)


def confirm_as(
    act: Act,
    fight: Fight,
    participant: Participant,
    *,
    revision: int,
    tally: str | None,
    ambushes: Collection[int] = (),
    how: Confirmation,
) -> None:
    """Confirm for a participant whose player the caller has identified.

    `ambushes` are the numbers of those that he says he sprang, where the report's claim leaves a choice.
    """
    if current := _awaiting_confirmation(act, fight, revision, tally):
        _assent(act, fight, participant, current, ambushes, how)


def _assent(
    act: Act, fight: Fight, participant: Participant, current: Result, ambushes: Collection[int], how: Confirmation
) -> None:
    if participant.side == fight.reporting_side(current):
        raise refusal("own-report", "Your opponent must confirm your report.")
    for number in ambushes:
        spring_numbered(act, fight, participant, number)
    spring_for_owner(act, fight, participant, current.report)
    confirm(act, fight, current, how)


def _awaiting_confirmation(act: Act, fight: Fight, revision: int, tally: str | None) -> Result | None:
    """The revision that he read, if all is still as he read it. None if it has been confirmed already."""
    revisions = results(fight)
    read = next((each for each in revisions if each.revision == revision), None)
    if read and _stands_confirmed(fight, revisions, read.report):
        return None
    require_at_table(fight)
    if not revisions:
        raise refusal("no-report", "There is no report to confirm.")
    if not (read and read.current):
        message = "The report changed after you read it, so nothing was confirmed. Read it again first."
        raise refusal("stale-report", message)
    _require_tally_shown(fight, tally)
    return read


def refer_dispute(*, by: Viewer, battle: Battle, revision: int) -> None:
    """A player leaves a dispute to the organizer. Neither is asked to answer it again, until one sends a version."""
    with writing(by) as act:
        fight = act.fight(battle)
        if not fight.speaks_for(act.by):
            raise PermissionDenied("Only its players can leave a dispute to the organizer.")
        require_at_table(fight)
        if fight.battle.status != Status.DISPUTED:
            raise refusal("no-dispute", "There is no dispute to leave to the organizer. Send your own version first.")
        if fight.battle.referred:
            return
        if revision != len(results(fight)):
            raise refusal("stale-report", "A new version came in after you opened the page. Read it first.")
        fight.battle.referred = True
        act.record(DisputeReferred(by=act.actor, battle=matchup(fight)), fight=fight)


def rule_result(
    *,
    by: Viewer,
    battle: Battle,
    report: Report,
    revision: int,
    reason: str,
    tally: str | None = None,
    springs: Springs = (),
) -> None:
    """An organizer settles a dispute, or enters the result of a battle that no one has reported."""
    with writing(by, organizer=True) as act:
        fight = act.fight(battle)
        revisions = results(fight)
        if _stands_confirmed(fight, revisions, report):
            return
        require_at_table(fight)
        _require_shown(act, revisions, revision)
        _require_tally_shown(fight, tally)
        for index, number in springs:
            spring(act, fight, fight.participants[index], number)
        current = revise(act, fight, report, reason=reason)
        act.record(ResultRuled(by=act.actor, battle=matchup(fight), reason=reason), fight=fight)
        confirm(act, fight, current)


def _stands_confirmed(fight: Fight, revisions: Sequence[Result], report: Report) -> bool:
    return fight.battle.status == Status.CONFIRMED and report.is_same_as(revisions[-1].report)


def require_at_table(fight: Fight) -> None:
    if not fight.battle.is_at_table:
        state = "has been settled" if fight.battle.is_settled else "has not been revealed"
        raise refusal("not-at-table", f"This battle {state}, so nothing was changed.")


def _require_shown(act: Act, revisions: Sequence[Result], revision: int) -> None:
    """A form must not replace a version that came in after it was drawn."""
    if revision == len(revisions):
        return
    others = [each.author for each in revisions[revision:] if not act.by.holds(each.author_id)]
    if others:
        message = f"{others[-1].name} sent a different report after you opened this page. Compare, then send again."
    else:
        message = "Your earlier report did arrive, with other figures. Send this one again to replace it."
    raise refusal("stale-report", message, revision=len(revisions))


def _require_intended(agreed: Result | None, revision: int, *, confirming: bool) -> None:
    """The button that he pressed must have said what it would do."""
    if confirming and not agreed:
        message = "These are not the other side’s figures, so nothing was confirmed. You can send them as your own."
        raise refusal("not-the-same", message)
    if agreed and agreed.revision <= revision and not confirming:
        message = f"These are the figures that {agreed.author.name} reported. Confirm them, or change what is wrong."
        raise refusal("would-confirm", message)


def _require_tally_shown(fight: Fight, tally: str | None) -> None:
    if tally is not None and tally != (latest := tally_version(tallied(fight))):
        message = "More taps reached the tally after you opened the page, so nothing was confirmed. Check it first."
        raise refusal("stale-tally", message, tally=latest)
