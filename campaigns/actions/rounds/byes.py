"""A bye gives way to a battle, and comes back if that is called off."""

from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import Act
from campaigns.models import Bye, Participant, Round, Warlord
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.text.events.rounds import ByeGiven, ByeReplaced


def give_bye(act: Act, round_: Round, *idle: Warlord | Participant) -> None:
    Bye.objects.bulk_create(Bye(round=round_, seat_id=who.seat_id) for who in idle)
    given = [ByeGiven(warlord=warlord_ref(who), round=round_.number) for who in idle]
    act.record_all(given, round_number=round_.number)


def replace_byes(act: Act, fight: Fight) -> None:
    round_ = fight.battle.round
    for participant in fight.participants:
        had_bye, _ = Bye.objects.filter(round=round_, seat=participant.seat).delete()
        if had_bye:
            _mark_in_place_of_bye(participant)
            act.record(ByeReplaced(warlord=warlord_ref(participant)), round_number=round_.number)


def _mark_in_place_of_bye(participant: Participant) -> None:
    participant.replaces_bye = True
    participant.save(update_fields=["replaces_bye"])


def restore_bye(act: Act, participant: Participant) -> None:
    """After a call-off, or his dropping out. Another battle set up for him in the round takes its place instead."""
    if not participant.replaces_bye or participant.seat.has_left:
        return
    round_ = participant.battle.round
    arranged = Participant.objects.filter(seat=participant.seat_id, battle__round=round_, battle__is_outside_draw=False)
    standing = arranged.exclude(battle__status__in=[Status.CALLED_OFF, Status.VOID]).order_by("pk")
    if other := standing.first():
        _mark_in_place_of_bye(other)
    else:
        give_bye(act, round_, participant)
