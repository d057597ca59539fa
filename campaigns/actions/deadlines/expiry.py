"""Applying deadlines that have passed: by the clock, or else by an organizer. `rules.deadlines` says which."""

import logging

from django.db import transaction

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.battles.impartiality import make_final
from campaigns.actions.battles.setup import unsettled
from campaigns.actions.orders import sealing
from campaigns.actions.references import matchup
from campaigns.actions.results.settlement import confirm
from campaigns.actions.transaction import Act, writing, writing_unseated
from campaigns.models import Battle, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.orders.envelopes import envelope_of, muster_of, roster_of
from campaigns.rules.deadlines import Deadline, OverdueCause, why_left_to_organizer
from campaigns.rules.orders import fill, legality
from campaigns.rules.orders.army import Orders
from campaigns.rules.refusal import Refusal, refusal
from campaigns.text.events.deadlines import BattleOverdue, DeadlineApplied, DeadlineResumed
from campaigns.text.events.results import ConfirmedByDeadline

log = logging.getLogger(__name__)


def fire_due() -> None:
    """Act on each deadline that has passed, oldest first. Any number of workers may call this at once."""
    due = Battle.objects.filter(campaign__hidden_until=None, wake_at__lte=ambient.now())
    for battle in due.order_by("wake_at", "pk"):
        try:
            _fire(battle)
        except Exception:
            log.exception("The deadline of battle %s could not be kept", battle.pk)


def _fire(battle: Battle) -> None:
    with writing_unseated(battle.campaign_id) as act:
        fight = act.fight(battle)
        battle = fight.battle
        due = fight.battle.wake_at
        if not due or due > act.now:
            act.is_public = False  # Another worker was first.
        elif cause := why_left_to_organizer(_next_deadline(battle), late_by=act.now - due):
            _hand_over(act, fight, cause)
        elif battle.status == Status.REPORTED:
            _confirm_unanswered(act, fight)
        elif not _seal_for_the_late(act, battle):
            _hand_over(act, fight, "unsealable")


def apply_deadline(*, by: Viewer, battle: Battle, version: str) -> bool:
    """Do what the clock left to the organizer. False if the orders still cannot be sealed.

    That failure hints that a warlord has rolled for another battle, so it goes on the record for all to learn alike.
    """
    with writing(by, organizer=True) as act:
        fight = unsettled(act, battle, version)
        battle = fight.battle
        if battle.overdue and battle.deadline and battle.deadline > act.now:
            battle.overdue = False
            act.record(DeadlineResumed(by=act.actor, battle=matchup(fight)), fight=fight)
            return True
        if not (battle.overdue and _next_deadline(battle).can_be_applied):
            raise refusal("nothing-to-apply", "No missed deadline is waiting for you in this battle.")
        if battle.status == Status.ORDERS:
            make_final(act, fight)
        act.record(DeadlineApplied(by=act.actor, battle=matchup(fight)), fight=fight)
        if battle.status == Status.REPORTED:
            _confirm_unanswered(act, fight)
        elif not _seal_for_the_late(act, battle):
            _hand_over(act, fight, "still-unsealable")
            return False
        return True


def _next_deadline(battle: Battle) -> Deadline:
    if battle.status == Status.CHALLENGE:
        return Deadline.ANSWER_TO_CHALLENGE
    if battle.status == Status.REPORTED:
        return Deadline.CONFIRMATION
    if battle.status == Status.ORDERS and battle.orders_due:
        return Deadline.ORDERS
    return Deadline.GAME


def _hand_over(act: Act, fight: Fight, cause: OverdueCause) -> None:
    fight.battle.overdue = True
    act.record(BattleOverdue(battle=matchup(fight), cause=cause), fight=fight)


def _confirm_unanswered(act: Act, fight: Fight) -> None:
    confirm(act, fight, results(fight)[-1], ConfirmedByDeadline)


def _seal_for_the_late(act: Act, battle: Battle) -> bool:
    """Seal for every participant who is late or, if one is mustered for another battle, for none.

    To seal some alone would bind them and leave the rest free, and would show who has rolled elsewhere.
    """
    try:
        with transaction.atomic():
            for index in range(battle.participants.count()):
                fight = act.fight(battle)
                if not fight.participants[index].is_sealed:
                    _seal_for(act, fight, fight.participants[index])
    except Refusal:
        return False
    return True


def _seal_for(act: Act, fight: Fight, participant: Participant) -> None:
    envelope = envelope_of(participant) or sealing.muster(act, fight, participant, None)
    muster = muster_of(fight, envelope).owning(participant.warlord.owned)
    draft = Orders.from_json(envelope.draft) if envelope.draft else None
    if draft and not legality.problems(muster.terms(draft.stance), draft):
        sealing.seal(act, fight, participant, envelope, draft, Participant.Sealer.DRAFT)
    else:
        orders = fill.default_orders(muster, roster_of(muster, envelope.profile, participant.warlord))
        sealing.seal(act, fight, participant, envelope, orders, Participant.Sealer.DEFAULT)
