"""Two players on one phone. The host is whoever is signed in on it; his opponent is the guest.

The guest's consent is `Participant.agreed_to_share`, so that a seal, a reissue or a change of mind ends it wherever the
phone is. It is never used before the host's own orders are final: what he might see then can no longer help him.
"""

from collections.abc import Collection
from functools import partial

from django.contrib.auth.hashers import check_password, make_password
from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.battles.impartiality import note_access
from campaigns.actions.references import seat_ref, warlord_ref
from campaigns.actions.results import reporting
from campaigns.actions.transaction import Act, touch, writing
from campaigns.models import Battle, Participant, Seat
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.refusal import Refusal, refusal
from campaigns.rules.words import counted
from campaigns.text.events.battles import Consent, DevicePassed, OrdersMadeFinal
from campaigns.text.events.results import ConfirmedByPin

PIN_TRIES = 5


def set_pin(*, by: Viewer, pin: str) -> None:
    """An empty PIN removes it."""
    hashed = make_password(pin) if pin else ""
    with writing(by, when_ended=True) as act:
        act.is_public = False
        Seat.objects.filter(pk=act.by.member().pk).update(pin=hashed, pin_misses=0)


def own_and_other(viewer: Viewer, fight: Fight) -> tuple[Participant, Participant]:
    for participant in fight.participants:
        if viewer.holds(participant.seat_id) and fight.may_share_phone:
            return participant, participant.opponent
    raise PermissionDenied("A phone can be shared only in a battle of two players.")


def _participants(act: Act, battle: Battle) -> tuple[Fight, Participant, Participant]:
    fight = act.fight(battle)
    return fight, *own_and_other(act.by, fight)


def _require_orders(fight: Fight, guest: Participant) -> None:
    if fight.battle.status != Status.ORDERS:
        raise refusal("orders-closed", "This battle is not waiting for orders, so nothing was changed.")
    if guest.is_sealed:
        raise refusal("guest-sealed", f"{guest.warlord.name} has sealed already, and needs no turn on this phone.")


def _set_consent(fight: Fight, guest: Participant, *, asked: bool, agreed: bool) -> None:
    if (guest.asked_to_share, guest.agreed_to_share) != (asked, agreed):
        guest.asked_to_share = asked
        guest.agreed_to_share = agreed
        guest.save(update_fields=["asked_to_share", "agreed_to_share"])
        touch(fight.battle)


def _finalize_host(act: Act, fight: Fight, host: Participant) -> None:
    """Orders that the host sealed earlier become final, and are hidden like any sealed on a shared device."""
    if host.is_sealed and host.sealed_by != Participant.Sealer.SHARED:
        host.sealed_by = Participant.Sealer.SHARED
        host.final = True
        host.save(update_fields=["sealed_by", "final"])
        act.record(OrdersMadeFinal(warlord=warlord_ref(host)), fight=fight)


def start_passing(*, by: Viewer, battle: Battle) -> None:
    """Also asks the guest, who can answer on a device of his own."""
    with writing(by) as act:
        fight, host, guest = _participants(act, battle)
        _require_orders(fight, guest)
        _finalize_host(act, fight, host)
        _set_consent(fight, guest, asked=not guest.seat.is_ownerless, agreed=guest.agreed_to_share)


def answer_request(*, by: Viewer, battle: Battle, agree: bool) -> None:
    """The guest, on his own device, consents, declines, or takes his consent back."""
    with writing(by) as act:
        fight, guest, _ = _participants(act, battle)
        if agree and not guest.asked_to_share:
            raise refusal("not-asked", "That request has been withdrawn.")
        if agree:
            _require_orders(fight, guest)
        _set_consent(fight, guest, asked=agree, agreed=agree)


def stop_passing(*, by: Viewer, battle: Battle) -> None:
    """End the guest's turn, or the request for one. Another turn needs his consent again."""
    with writing(by, when_ended=True) as act:
        fight, _, guest = _participants(act, battle)
        _set_consent(fight, guest, asked=False, agreed=False)


def _ready(act: Act, battle: Battle) -> tuple[Fight, Participant, Participant]:
    """The guest takes a turn to give his orders or, at the table, to see to his ambushes."""
    fight, host, guest = _participants(act, battle)
    if not fight.battle.is_at_table:
        _require_orders(fight, guest)
        if not host.is_sealed:
            raise refusal("seal-first", "Seal your own orders before you pass the phone.")
    return fight, host, guest


def hand_over(*, by: Viewer, battle: Battle, pin: str = "") -> Participant:
    """Give the guest his turn, on the record. Returns him."""
    proven = _try_pin(by, battle, pin) if pin else None
    with writing(by) as act:
        fight, host, guest = _ready(act, battle)
        seat = guest.seat
        consent = _proven_consent(guest, proven)
        if fight.battle.is_revealed:
            Participant.objects.filter(pk=host.pk).update(final=True)
        else:
            _finalize_host(act, fight, host)
        _set_consent(fight, guest, asked=False, agreed=True)
        note_access(act, fight, guest)
        passed = DevicePassed(
            host=seat_ref(host.seat), guest=seat_ref(seat), for_ambushes=fight.battle.is_revealed, consent=consent
        )
        if seat.is_ownerless and not fight.battle.has_mark(passed):
            fight.battle.add_mark(passed)
        act.record(passed, fight=fight)
        return guest


def _proven_consent(guest: Participant, proven_pin: str | None) -> Consent:
    seat = guest.seat
    if seat.pin == proven_pin:
        Seat.objects.filter(pk=seat.pk).update(pin_misses=0)
        return "pin"
    if seat.is_ownerless:
        return "unclaimed"
    if guest.agreed_to_share and guest.asked_to_share:
        return "own-device"
    raise refusal("no-consent", f"{seat.name} must type their PIN, or agree on their own device.")


def confirm_as_guest(
    *, by: Viewer, battle: Battle, pin: str, revision: int, tally: str | None, ambushes: Collection[int] = ()
) -> None:
    """The guest confirms the host's report, with his PIN for a signature."""
    proven = _try_pin(by, battle, pin)
    with writing(by) as act:
        fight, host, guest = _participants(act, battle)
        if guest.seat.pin != proven:
            raise refusal("no-consent", f"The PIN of {guest.seat.name} has just been changed. Type the new one.")
        Seat.objects.filter(pk=guest.seat_id).update(pin_misses=0)
        how = partial(ConfirmedByPin, host=seat_ref(host.seat), guest=seat_ref(guest.seat))
        reporting.confirm_as(act, fight, guest, revision=revision, tally=tally, ambushes=ambushes, how=how)


def _try_pin(by: Viewer, battle: Battle, pin: str) -> str:
    """Returns the hash that it matched. The try is spent first, so guesses sent together are counted too."""
    with writing(by) as act:
        act.is_public = False
        _, _, guest = _ready(act, battle)
        seat = guest.seat
        if not seat.pin or seat.pin_misses >= PIN_TRIES:
            raise _no_pin(seat)
        seat.pin_misses += 1
        seat.save(update_fields=["pin_misses"])
    # Hashing is slow by design, so it is kept out of the campaign's lock.
    if check_password(pin, seat.pin):
        return seat.pin
    if left := PIN_TRIES - seat.pin_misses:
        raise refusal("wrong-pin", f"That is not the PIN of {seat.name}. {counted(left, 'try', 'tries')} left.")
    raise _no_pin(seat)


def _no_pin(seat: Seat) -> Refusal:
    advice = "They can set a new one on their own device."
    if seat.pin:
        return refusal("pin-locked", f"The PIN of {seat.name} is locked after {PIN_TRIES} wrong tries. {advice}")
    return refusal("no-pin", f"{seat.name} has no PIN. {advice}")
