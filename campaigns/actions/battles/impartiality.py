"""What keeps an organizer honest in his own battle."""

from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import Act
from campaigns.models import Levy, Participant, Seat
from campaigns.models.battles import UNSETTLED, Status
from campaigns.queries.battles.fights import Fight, fights
from campaigns.rules.refusal import refusal
from campaigns.rules.words import listed
from campaigns.text.events.seats import OpponentSeatTouched


def make_final(act: Act, fight: Fight) -> None:
    """Before he can learn of an enemy's or an ally's orders or hurry them, his own must be sealed past changing."""
    own = next((participant for participant in fight.participants if act.by.holds(participant.seat_id)), None)
    if not own:
        return
    # After the reveal it lets him act for a seat that has changed hands, whose ambushes he can spring but not read.
    has_ambushes = fight.battle.is_at_table and fight.battle.has_armies
    is_inherited = has_ambushes and any(other.seat.tenure > 1 for other in own.others)
    if fight.battle.status != Status.ORDERS and not is_inherited:
        return
    if not own.is_sealed:
        enemies = listed(enemy.seat.name for enemy in own.enemies)
        message = (
            f"You face {enemies} in battle {fight.battle.number}. Seal your own orders first; they will then be final."
        )
        raise refusal("seal-first", message)
    own.final = True
    own.save(update_fields=["final"])


def commit_first(act: Act, seat: Seat, what_he_did: type[OpponentSeatTouched]) -> None:
    """Apply `make_final` to each of his open battles with this seat, and mark them with what he did."""
    shared = Participant.objects.filter(seat=seat, battle__participants__seat=act.by.member()).values("battle")
    for fight in fights(act.campaign, pk__in=shared, status__in=UNSETTLED):
        make_final(act, fight)
        touched = fight.of_seat(seat.pk)
        note_access(act, fight, touched)
        is_ally = any(act.by.holds(ally.seat_id) for ally in touched.allies)
        act.is_public = True
        act.record(what_he_did(by=act.actor, seat=seat_ref(seat), is_ally=is_ally), fight=fight)


def note_access(act: Act, fight: Fight, participant: Participant) -> None:
    """Remember that the actor has been able to see this participant's secrets."""
    for other in participant.others:
        if act.by.holds(other.seat_id):
            other.saw_enemy = True
            other.save(update_fields=["saw_enemy"])
    if not fight.battle.is_revealed:
        levy = Levy.objects.get(warlord=participant.warlord_id, spent=False)
        levy.witnesses = sorted({*levy.witnesses, act.by.member().pk})
        levy.save(update_fields=["witnesses"])
