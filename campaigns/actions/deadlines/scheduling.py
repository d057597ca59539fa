"""Setting and postponing deadlines. `expiry` has what happens when one passes."""

from dataclasses import dataclass
from datetime import datetime

from campaigns.access import Viewer
from campaigns.actions.battles.impartiality import make_final
from campaigns.actions.battles.setup import unsettled
from campaigns.actions.references import matchup
from campaigns.actions.rounds.lifecycle import latest_open
from campaigns.actions.transaction import Act, writing
from campaigns.models import Battle
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.deadlines import postponements
from campaigns.rules.deadlines import on_the_clock, put_off
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.deadlines import BattlePostponed, DeadlinesChanged


@dataclass(frozen=True)
class Deadlines:
    orders_due: datetime | None = None
    play_due: datetime | None = None
    confirm_days: int | None = None

    def check(self, now: datetime) -> None:
        if any(due and due <= now for due in (self.orders_due, self.play_due)):
            raise refusal("deadline-past", "A deadline must be in the future.")
        if self.orders_due and self.play_due and self.play_due < self.orders_due:
            raise refusal("deadline-order", "The game cannot be due before the orders are.")


def set_deadlines(*, by: Viewer, battle: Battle, deadlines: Deadlines, version: str) -> None:
    """Set the deadlines that are still ahead of a battle. A waiting report gets its days anew."""
    with writing(by, organizer=True) as act:
        fight = unsettled(act, battle, version)
        battle = fight.battle
        due = deadlines.orders_due
        deadlines.check(act.now)
        if due and (not battle.orders_due or due < battle.orders_due):
            make_final(act, fight)
        if not battle.is_revealed:
            battle.orders_due = due
        battle.play_due = deadlines.play_due
        battle.confirm_days = deadlines.confirm_days
        is_awaited = battle.status == Status.REPORTED
        days = battle.confirm_days if is_awaited else None
        battle.confirm_due = put_off(act.now, days, act.campaign.zone) if days else None
        battle.overdue = False
        next_due = on_the_clock(battle.deadline, act.campaign.zone) if battle.deadline else None
        act.record(DeadlinesChanged(by=act.actor, battle=matchup(fight), next_due=next_due), fight=fight)


def postpone_battle(*, by: Viewer, battle: Battle, days: int, version: str) -> None:
    with writing(by, organizer=True) as act:
        fight = unsettled(act, battle, version)
        refuse_if(obstacles.to_postpone(fight.battle))
        refuse_if(postponements.of_battle(fight, act.now).problem(days))
        _put_off(act, fight, days)


def postpone_round(*, by: Viewer, days: int, version: str) -> None:
    """Put off every deadline of the latest round that is still to be met. The form names the round’s `version`."""
    with writing(by, organizer=True) as act:
        round_ = latest_open(act)
        if not round_ or version != round_.version:
            raise refusal("stale", "The round’s deadlines have changed since you opened the page.")
        refuse_if(obstacles.to_postpone_round(act.campaign, round_))
        postponement = postponements.of_round(act.campaign, round_, act.now)
        refuse_if(postponement.problem(days))
        for field, due in postponement.round_deadlines(days).items():
            setattr(round_, field, put_off(due, days, act.campaign.zone))
        round_.save()
        for fight in postponement.fights:
            _put_off(act, fight, days)


def _put_off(act: Act, fight: Fight, days: int) -> None:
    battle = fight.battle
    for field, due in battle.unmet_deadlines.items():
        setattr(battle, field, put_off(due, days, act.campaign.zone))
    battle.overdue = False
    act.record(BattlePostponed(by=act.actor, battle=matchup(fight), days=days), fight=fight)
