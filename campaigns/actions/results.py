"""Reporting a battle, and confirming the report."""

from collections.abc import Collection
from datetime import timedelta

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions import books, lines, mail
from campaigns.actions.rounds import close_finished_rounds
from campaigns.actions.writing import Act, Kind, writing
from campaigns.models import Ambush, Battle, Result, Side
from campaigns.models.battles import Status
from campaigns.queries.fights import Fight, results, sprung_counts
from campaigns.rules import army, honor, result
from campaigns.rules.ledger import Cause, Combatant, Fought
from campaigns.rules.refusal import refusal, refuse_any
from campaigns.rules.result import Fate, Report

Springs = Collection[tuple[int, int]]


def spring(act: Act, fight: Fight, side: Side, number: int, *, ruled: bool = False) -> None:
    """Spring one ambush, which shows everyone what was sealed for it. Only its commander can.

    Once a result is confirmed every ambush is known, and an amendment can have one `ruled` sprung.
    """
    if not (ruled or fight.role(act.by, side)):
        raise PermissionDenied("Only its owner can spring an ambush.")
    ambush = Ambush.objects.filter(side=side, number=number).first()
    if not ambush:
        raise refusal("no-ambush", f"{side.warlord.name} laid no ambush {number}.")
    if ambush.troop and ambush.troop not in side.orders.stands:
        raise refusal("ambush-mended-away", f"The troops of ambush {number} are no longer in the army.")
    if not ambush.sprung_at:
        ambush.sprung_at = act.now
        ambush.save()
        troop = fight.rules.domain(side.domain).by_key.get(ambush.troop)
        text = f"{side.warlord.name} sprang an ambush{f' of {ambush.stands} {troop.name}' if troop else ''}."
        act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])


def _at_table(act: Act, battle: Battle, revision: int) -> tuple[Fight, Result | None]:
    """The battle and its latest report, which must be the `revision` that the form showed (0 for none)."""
    fight = act.fight(battle)
    if not fight.battle.is_at_table:
        state = "has been settled" if fight.battle.is_settled else "has not been revealed"
        raise refusal("not-at-table", f"This battle {state}, so nothing was changed.")
    latest = next(reversed(results(fight)), None)
    if revision != (latest.revision if latest else 0):
        message = "A report came in after you opened this page. Look at it on the battle page, or send yours again."
        raise refusal("stale-report", message, revision=latest.revision if latest else 0)
    return fight, latest


def revise(act: Act, fight: Fight, report: Report, *, side: Side | None = None, reason: str = "") -> Result:
    """Check a report against the armies, and make it the current revision."""
    refuse_any(result.problems(fight.rules, fight.fielded(sprung_counts(fight)), report))
    earlier = Result.objects.filter(battle=fight.battle)
    return Result.objects.create(
        revision=earlier.update(current=False) + 1,
        battle=fight.battle,
        data=report.as_json(),
        side=side.index if side else None,
        author=act.by.member(),
        reason=reason,
        at=act.now,
    )


def report_result(*, by: Viewer, battle: Battle, report: Report, revision: int, springs: Springs = ()) -> None:
    """Report for both sides, or send back changes. `springs` are the (side, number) of ambushes to spring with it."""
    with writing(by) as act:
        fight, latest = _at_table(act, battle, revision)
        if not (side := fight.speaks_for(act.by)):
            raise PermissionDenied("Only its players can report a battle.")
        for index, number in springs:
            spring(act, fight, fight.sides[index], number)
        answering = latest is not None and latest.side != side.index
        if latest and latest.data == report.as_json():
            if answering:
                confirm(act, fight, latest, f"Confirmed by {act.actor}.")
            return
        current, enemy, battle = revise(act, fight, report, side=side), fight.enemy(side), fight.battle
        if act.by.holds(enemy.steward_id):
            confirm(act, fight, current, "")
            return
        battle.status = Status.DISPUTED if answering or battle.status == Status.DISPUTED else Status.REPORTED
        battle.confirm_due = act.now + timedelta(days=battle.confirm_days) if battle.confirm_days else None
        battle.overdue = False
        text = f"{act.actor} {'sent back changes to the report of' if answering else 'reported'} {fight.title}."
        act.record(Kind.RESULT, text, fight=fight)
        mail.notify(act, "confirm", fight, [enemy])


def confirm_result(*, by: Viewer, battle: Battle, revision: int) -> None:
    """The other side confirms. So can an organizer, for a player who is absent, on the record."""
    with writing(by) as act:
        fight, latest = _at_table(act, battle, revision)
        side = fight.speaks_for(act.by)
        if not (side or act.by.is_organizer):
            raise PermissionDenied("Only its players, or an organizer, can confirm a battle.")
        if not latest or latest.side is None:
            raise refusal("no-report", "There is no report to confirm.")
        if side and side.index != latest.side:
            confirm(act, fight, latest, f"Confirmed by {act.actor}.")
        elif act.by.is_organizer:
            absent = fight.sides[1 - latest.side]
            text = f"{act.actor}, as organizer, confirmed the report for {(absent.steward or absent.seat).name}."
            act.record(Kind.RULING, text, fight=fight, ruling=True)
            confirm(act, fight, latest, "")
        else:
            raise refusal("own-report", "Your opponent must confirm your report.")


def rule_result(
    *, by: Viewer, battle: Battle, report: Report, revision: int, reason: str, springs: Springs = ()
) -> None:
    """An organizer settles a dispute, or enters the result of a battle that no one has reported."""
    with writing(by, organizer=True) as act:
        fight, _ = _at_table(act, battle, revision)
        for index, number in springs:
            spring(act, fight, fight.sides[index], number)
        current = revise(act, fight, report, reason=reason)
        act.record(Kind.RULING, f"{act.actor} ruled on the result of {fight.title}: {reason}", fight=fight, ruling=True)
        confirm(act, fight, current, "")


def sum_up(act: Act, fight: Fight, report: Report) -> str:
    """Mark the battle as fought and note the outcome on its sides. Returns it in words."""
    fielded, battle = fight.fielded(), fight.battle
    sizes = [army.cost(own.domain, own.stands) for own in fielded]
    gains = []
    for side, award in zip(fight.sides, honor.awards(fight.rules, fielded, report), strict=True):
        side.outcome, side.fate = report.outcome(side.index), report.accounts[side.index].fate
        side.held, side.honor, side.underdog = award.held, award.honor, sizes[side.index] < sizes[1 - side.index]
        side.mustered = False
        side.save(update_fields=["outcome", "fate", "held", "honor", "underdog", "mustered"])
        gains.append(
            f"{side.warlord.name} earned {award.honor} honor{'' if award.held else ', halved for not holding'}"
        )
    battle.status, battle.overdue = Status.CONFIRMED, False
    battle.settled_at, battle.moment = battle.settled_at or act.now, battle.moment or act.next_moment()
    first, second = (own.name for own in (fielded[::-1] if report.winner == 1 else fielded))
    outcome = f"{first} and {second} fought to a draw" if report.winner is None else f"{first} defeated {second}"
    return f"{outcome}. {'; '.join(gains)}."


def leaves_heir(fight: Fight, side: Side, fate: str) -> bool:
    return fate == Fate.KILLED and not side.seat.is_house and not fight.rules.event


def confirm(act: Act, fight: Fight, current: Result, how: str) -> None:
    battle = fight.battle
    act.record(Kind.RESULT, f"{sum_up(act, fight, current.report)} {how}".strip(), fight=fight)
    sides = tuple(Combatant(None if s.seat.is_house else s.seat_id, s.honor or 0, Fate(s.fate)) for s in fight.sides)
    fought = Fought(battle.moment or 0, fight.rules, sides)
    for posting in books.post(act, fought, battle=battle, result=current, round=battle.round.number):
        if posting.cause == Cause.RANSOM_PAID:
            captive = fight.sides[fight.seat_ids.index(posting.seat)]
            text = f"{captive.warlord.name} paid {fight.enemy(captive).warlord.name} a ransom of {-posting.spend}."
            act.record(Kind.HONOR, text, fight=fight)
        elif posting.cause == Cause.DEATH and posting.earned:
            fallen = fight.sides[fight.seat_ids.index(posting.seat)]
            text = f"The death of {fallen.warlord.name} cost his line {-posting.earned} honor."
            act.record(Kind.HONOR, text, fight=fight, seats=[posting.seat])
    for side in fight.sides:
        if leaves_heir(fight, side, side.fate):
            lines.bury(act, fight, side)
    if battle.round.number < act.campaign.round_number:
        close_finished_rounds(act)
