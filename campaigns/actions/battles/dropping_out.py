"""One warlord leaves a battle before the reveal, and it goes on without him. Callers check that it can."""

from campaigns.actions import notices
from campaigns.actions.orders import mustering, sealing
from campaigns.actions.rounds import byes
from campaigns.actions.transaction import Act
from campaigns.models import Mustering, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.text.events.battles import DroppedOut


def drop_out(act: Act, fight: Fight, participant: Participant, why: DroppedOut, *, as_ruling: bool = False) -> None:
    """His orders are thrown away unread. His levy carries over, and any bye that he gave up comes back."""
    battle = fight.battle
    Mustering.objects.filter(participant=participant).update(participant=None, is_current=False)
    Participant.objects.filter(pk=participant.pk).delete()
    battle.lineup = tuple(participant.others)
    if battle.is_outside_draw and participant.index == 0:
        battle.challenger_dropped = True
    battle.add_mark(why)
    if battle.status == Status.CHALLENGE:
        begin_if_accepted(act, fight)
    act.record(why, fight=fight, as_ruling=as_ruling)
    mustering.renew_known_levies(act, [participant])
    byes.restore_bye(act, participant)
    sealing.reveal_if_sealed(act, fight)


def begin_if_accepted(act: Act, fight: Fight) -> None:
    """A challenge becomes a battle when it awaits no one. The caller records the answer, which saves the battle."""
    if not fight.yet_to_accept:
        fight.battle.status = Status.ORDERS
        notices.notify(act, "orders", fight, fight.participants)
