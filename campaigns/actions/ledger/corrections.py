"""Corrections that repair history: change the record, replay the whole ledger, and post the difference."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.references import matchup, seat_ref
from campaigns.actions.results.reporting import Springs, revise, spring
from campaigns.actions.results.settlement import leaves_heir, sum_up
from campaigns.actions.rounds import byes
from campaigns.actions.transaction import Act, lock, touch, writing
from campaigns.actions.warlords import succession
from campaigns.models import Battle, LedgerEntry, Participant, Result, Seat
from campaigns.models.battles import AT_TABLE, Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.ledger.consequences import Consequences, Snapshot
from campaigns.queries.ledger.events import history, totals
from campaigns.queries.results.participant_results import ParticipantResult
from campaigns.rules import ledger
from campaigns.rules.ledger import Cause, Granted
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.results.report import Fate, Report
from campaigns.rules.words import listed
from campaigns.text.events.ledger import (
    EarlierRecordCorrected,
    GrantNote,
    HonorAdjusted,
    MarkedAmended,
    MarkedVoided,
    PurchaseUndone,
    ResultAmended,
    ResultVoided,
)


def preview(by: Viewer, correct: Callable[[], None]) -> Consequences:
    """What a correction would change. It is really made, then rolled back, so the preview cannot differ from it."""
    with transaction.atomic():
        before = Snapshot.of(lock(by.campaign.pk))
        correct()
        consequences = before.compared_with(Snapshot.of(by.campaign))
        transaction.set_rollback(True)
    return consequences


def make_if(by: Viewer, correct: Callable[[], None], is_agreed: Callable[[Consequences], bool]) -> Consequences | None:
    """Make a correction if what it would change is agreed, or else return that. No write can come between the two."""
    with transaction.atomic():
        lock(by.campaign.pk)
        consequences = preview(by, correct)
        if not is_agreed(consequences):
            return consequences
        correct()
    return None


@contextmanager
def _repairing(act: Act, reason: str, *, as_debt: bool) -> Iterator[None]:
    """After the caller has changed the record, bring the ledger into line with it.

    A purchase that can no longer be afforded is undone or, `as_debt`, left owing.
    """
    debts = ledger.debts(history(act.campaign).replay())
    yield
    after = history(act.campaign)
    replayed = after.replay() if as_debt else ledger.replay_within_means(after.first_ranks, after.events, debts)
    for seat, book in replayed.of.items():
        if book.earned < 0:
            name = Seat.objects.get(pk=seat).name
            message = f"{name} was docked honor that this takes away. Grant him {-book.earned} back first."
            raise refusal("below-zero", message)
    undone = posting.reconcile(act, replayed, reason)
    _mark_later_battles(undone, reason)
    for entry in undone:
        if entry.cause == Cause.PURCHASE:
            act.record(PurchaseUndone(seat=seat_ref(entry.seat), purchase=entry.note))


def _mark_later_battles(undone: list[LedgerEntry], reason: str) -> None:
    """Those that a line has fought since the first of its entries that was undone."""
    first_undone: dict[int, LedgerEntry] = {}
    for entry in undone:
        first_undone.setdefault(entry.seat_id, entry)
    for seat, entry in first_undone.items():
        for battle in Battle.objects.filter(participants__seat=seat, revealed_at__gt=entry.at):
            touch(battle, EarlierRecordCorrected(reason=reason))


def _settled(act: Act, battle: Battle, version: str) -> Fight:
    fight = act.fight(battle, version)
    if not fight.battle.is_settled:
        raise refusal("not-settled", "This battle has no confirmed result to correct.")
    return fight


def amend_result(
    *,
    by: Viewer,
    battle: Battle,
    report: Report,
    reason: str,
    version: str,
    as_debt: bool = False,
    springs: Springs = (),
) -> None:
    """Replace a confirmed result, or give one to a revealed battle that was set aside."""
    with writing(by, organizer=True) as act, _repairing(act, reason, as_debt=as_debt):
        fight = _settled(act, battle, version)
        if not fight.battle.is_revealed:
            raise refusal("not-revealed", "This battle was never revealed, so it can have no result.")
        refuse_if(obstacles.to_amend(fight))
        if fight.battle.moment:
            for index, number in springs:
                spring(act, fight, fight.participants[index], number, ruled=True)
        if fight.battle.status == Status.CALLED_OFF and not fight.battle.is_challenge:
            byes.replace_byes(act, fight)
        revise(act, fight, report, reason=reason)
        _change_fates(act, fight, [account.fate for account in report.accounts])
        result = sum_up(act, fight, report)
        fight.battle.add_mark(MarkedAmended(by=act.actor, reason=reason))
        act.record(ResultAmended(by=act.actor, reason=reason, result=result), fight=fight)


def void_result(*, by: Viewer, battle: Battle, reason: str, version: str, as_debt: bool = False) -> None:
    """Strike out a confirmed result or a forfeit."""
    with writing(by, organizer=True) as act, _repairing(act, reason, as_debt=as_debt):
        fight = _settled(act, battle, version)
        refuse_if(obstacles.to_void(fight.battle))
        _change_fates(act, fight, ["" for _ in fight.participants])
        Participant.objects.filter(battle=fight.battle).update(**ParticipantResult()._asdict())
        Result.objects.filter(battle=fight.battle).update(current=False)
        fight.battle.status = Status.VOID
        fight.battle.add_mark(MarkedVoided(by=act.actor, reason=reason))
        act.record(ResultVoided(by=act.actor, battle=matchup(fight), reason=reason), fight=fight)


def _change_fates(act: Act, fight: Fight, fates: list[str]) -> None:
    for participant, fate in zip(fight.participants, fates, strict=True):
        was_dead = leaves_heir(fight, participant, participant.fate)
        is_dead = leaves_heir(fight, participant, fate)
        if was_dead and not is_dead:
            succession.restore(act, fight, participant)
        elif is_dead and not was_dead:
            _require_no_later_battle(fight, participant)
            succession.bury(act, fight, participant)


def _require_no_later_battle(fight: Fight, participant: Participant) -> None:
    fought = participant.warlord.participants.filter(battle__status__in=[*AT_TABLE, Status.CONFIRMED])
    later = Q(battle__revealed_at__gt=fight.battle.revealed_at) | Q(fate=Fate.KILLED)
    if fight.battle.moment:  # One fought earlier but entered later would be paid to his heir.
        later |= Q(battle__moment__gt=fight.battle.moment)
    if numbers := sorted(fought.filter(later).values_list("battle__number", flat=True)):
        noun = "battle" if len(numbers) == 1 else "battles"
        since = f"he has fought since, in {noun} {listed(map(str, numbers))}"
        raise refusal("fought-since", f"{participant.warlord.name} cannot have died here: {since}.")


def adjust_honor(*, by: Viewer, seat: Seat, honor: int, reason: str, key: str, as_debt: bool = False) -> None:
    """Grant honor or, below zero, dock it. `key` names the form, so that pressing twice counts once."""
    with writing(by, organizer=True) as act:
        seat = act.seat(seat)
        if LedgerEntry.objects.filter(campaign=act.campaign, key=key).exclude(key="").exists():
            raise refusal("already-done", "That has been entered already.")
        if not honor:
            raise refusal("no-honor", "Enter an amount other than 0.")
        granted = Granted(act.next_moment(), seat.pk, Cause.GRANT, honor)
        act.record(HonorAdjusted(by=act.actor, seat=seat_ref(seat), honor=honor, reason=reason))
        note = GrantNote(reason=reason)
        if honor > 0:
            posting.post(act, granted, note=note, key=key)
            return
        if (earned := totals(seat.pk).earned) < -honor:
            raise refusal("dock-too-large", f"{seat.name} has earned {earned} honor, so no more can be docked.")
        with _repairing(act, reason, as_debt=as_debt):
            posting.post(act, granted, note=note, key=key)
