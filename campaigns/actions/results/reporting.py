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
from campaigns.queries.results.assent import counts_at_once, has_a_say, version_confirmed_by, yet_to_confirm
from campaigns.queries.results.report_summary import tally_version
from campaigns.queries.table_mode.board import tallied
from campaigns.rules.refusal import refusal, refuse_any
from campaigns.rules.results import bounds
from campaigns.rules.results.report import SIDES, Report
from campaigns.text.events.base import HistoryEvent
from campaigns.text.events.results import (
    ConfirmedForAbsent,
    DisputeReferred,
    ResultAssented,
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


def require_within_bounds(fight: Fight, report: Report, reporter: int | None) -> None:
    """`reporter` is an index, or None for a ruling."""
    claims_ambush = any(bounds.ambushes_claimed(fight.rules, account) for account in report.accounts)
    claimable = claimable_ambushes(fight, reporter) if claims_ambush else ()
    refuse_any(bounds.problems(fight.rules, fight.fielded(claimable), report))


def revise(
    act: Act, fight: Fight, report: Report, *, participant: Participant | None = None, reason: str = ""
) -> Result:
    """Check a report against the armies, and make it the current revision."""
    reporter = participant.index if participant else None
    require_within_bounds(fight, report, reporter)
    for each, account in zip(fight.participants, report.accounts, strict=True):
        if account.army:
            each.stance = account.army.stance
            each.points = account.army.points
            each.save(update_fields=["stance", "points"])
    is_first = fight.battle.status in (Status.ORDERS, Status.REVEALED)
    earlier = 0 if is_first else Result.objects.filter(battle=fight.battle).update(current=False)
    return Result.objects.create(
        revision=earlier + 1,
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
    """Report for both sides, or send back changes. Returns whether it matched another's, and so made it count.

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
        agreed = version_confirmed_by(fight, revisions, participant, report)
        if own and own is not agreed and own.revision > revision and report.is_same_as(own.report):
            return False
        require_at_table(fight)
        # Going back to an earlier version must not pass over one from an ally that he has not seen.
        if not (agreed and (agreed.current or revisions[-1].reporter == participant.index)):
            _require_shown(act, revisions, revision)
        _require_intended(agreed, revision, confirming=confirming)
        for index, number in springs:
            spring(act, fight, fight.participants[index], number)
        if agreed:
            _require_tally_shown(fight, tally)
            _agree(act, fight, participant, agreed)
        elif counts_at_once(fight, report, participant):
            _require_tally_shown(fight, tally)
            confirm(act, fight, revise(act, fight, report, participant=participant))
        elif not (own and own.current and report.is_same_as(own.report)):
            answering = bool(revisions and revisions[-1].current and revisions[-1].reporter != participant.index)
            _put_forward(act, fight, revise(act, fight, report, participant=participant), answering=answering)
        return agreed is not None and fight.battle.status == Status.CONFIRMED


def _agree(act: Act, fight: Fight, participant: Participant, theirs: Result) -> None:
    spring_for_owner(act, fight, participant, theirs.report)
    matched = partial(ResultsMatched, by=act.actor)
    if theirs.current:
        _add_assent(act, fight, participant, theirs, matched)
        return
    revived = revise(act, fight, theirs.report, participant=participant)
    assert theirs.reporter is not None
    revived.assents = [theirs.reporter]
    if yet_to_confirm(fight, revived):
        revived.save(update_fields=["assents"])
        _put_forward(act, fight, revived, answering=True)
    else:
        confirm(act, fight, revived, matched)


def _add_assent(act: Act, fight: Fight, participant: Participant, current: Result, how: Confirmation) -> None:
    """The report counts if his was the last word that it needed."""
    is_repeated = participant.index in current.assents
    current.assents = sorted({*current.assents, participant.index})
    if not yet_to_confirm(fight, current):
        confirm(act, fight, current, how)
    elif not is_repeated:
        current.save(update_fields=["assents"])
        act.record(ResultAssented(by=act.actor, battle=matchup(fight)), fight=fight)


def _put_forward(act: Act, fight: Fight, current: Result, *, answering: bool) -> None:
    if answering:
        fight.battle.status = Status.DISPUTED
    sent = ResultDisputed if answering else ResultReported
    ask_to_confirm(act, fight, current, sent(by=act.actor, battle=matchup(fight)))


def ask_to_confirm(act: Act, fight: Fight, current: Result, sent: HistoryEvent) -> None:
    battle = fight.battle
    if battle.status != Status.DISPUTED:
        battle.status = Status.REPORTED
    battle.confirm_due = act.now + timedelta(days=battle.confirm_days) if battle.confirm_days else None
    battle.overdue = False
    battle.referred = False
    act.record(sent, fight=fight)
    notices.notify(act, "confirm", fight, yet_to_confirm(fight, current))


def confirm_result(
    *,
    by: Viewer,
    battle: Battle,
    revision: int,
    tally: str | None = None,
    ambushes: Collection[int] = (),
    for_absent: bool = False,
) -> None:
    """One of the other side confirms, and so does the player of each warlord whom the report kills.

    So can an organizer, for those who are absent, on the record. One who has a say of his own gives only that, however
    often he presses, unless he asks to confirm `for_absent`.
    """
    with writing(by) as act:
        fight = act.fight(battle)
        participant = fight.speaks_for(act.by)
        if not (participant or act.by.is_organizer):
            raise PermissionDenied("Only its players, or an organizer, can confirm a battle.")
        if not (current := _awaiting_confirmation(act, fight, revision, tally)):
            return
        if participant and (not act.by.is_organizer or (has_a_say(fight, current, participant) and not for_absent)):
            _assent(act, fight, participant, current, ambushes, partial(ResultConfirmed, by=act.actor))
            return
        for side in SIDES:
            if absent := [each.steward or each.seat for each in yet_to_confirm(fight, current) if each.side == side]:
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
    if participant.side == fight.reporting_side(current) and not has_a_say(fight, current, participant):
        who = "Your opponent must confirm your" if fight.is_duel else "The other side must confirm your side’s"
        raise refusal("own-report", f"{who} report.")
    for number in ambushes:
        spring_numbered(act, fight, participant, number)
    spring_for_owner(act, fight, participant, current.report)
    _add_assent(act, fight, participant, current, how)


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
    """A player leaves a dispute to the organizer. No one is asked to answer it again, until one sends a version."""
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
        state = "is over" if fight.battle.is_settled else "has not been revealed"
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
