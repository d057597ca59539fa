"""From the levy to the reveal: what a participant's commander asks for."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Role, Viewer
from campaigns.actions.orders import sealing
from campaigns.actions.transaction import Act, writing
from campaigns.models import Envelope, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.envelopes import envelope_of
from campaigns.rules.orders.army import Orders
from campaigns.rules.refusal import refusal

_SEALERS = {
    Role.OWN: Participant.Sealer.PLAYER,
    Role.PROXY: Participant.Sealer.PROXY,
    Role.SHARED: Participant.Sealer.SHARED,
}


def _commanded(act: Act, participant: Participant) -> tuple[Fight, Participant, Participant.Sealer]:
    fight = act.fight(participant.battle)
    participant = fight.reloaded(participant)
    role = fight.role(act.by, participant)
    if fight.battle.is_recorded:
        raise refusal("orders-closed", "This game has been recorded as played without the site, so it takes no orders.")
    if fight.battle.status != Status.ORDERS:
        state = "Both sides have been revealed" if fight.battle.is_revealed else "This battle is not waiting for orders"
        raise refusal("orders-closed", f"{state}, so nothing was changed.")
    if role not in _SEALERS:
        raise PermissionDenied("These are not your orders to give.")
    if participant.final:
        raise refusal("orders-final", "These orders are sealed and final.")
    return fight, participant, _SEALERS[role]


def roll_levy(*, by: Viewer, participant: Participant, typed: str = "", shown: str = "") -> None:
    """Muster for this battle. Rolling again does nothing.

    `typed` holds any real dice or cards, and `shown` is the battle's `scenario_version` as the page had it.
    """
    with writing(by) as act:
        act.is_public = False
        fight, participant, _ = _commanded(act, participant)
        if envelope_of(participant):
            return
        if shown and shown != fight.battle.scenario_version:
            raise refusal("scenario-changed", "The scenario has just changed. Read it, and then roll.")
        sealing.muster(act, fight, participant, typed)


def _envelope(act: Act, fight: Fight, participant: Participant) -> Envelope:
    if envelope := envelope_of(participant):
        return envelope
    if not fight.rules.event:
        raise refusal("not-mustered", "Roll your levy first.")
    return sealing.muster(act, fight, participant, "")


def _require_current(envelope: Envelope, version: int) -> None:
    if version != envelope.version:
        message = "You sealed other orders after you opened this page, and those count. Seal again to replace them."
        raise refusal("stale-orders", message, version=envelope.version)


def save_draft(*, by: Viewer, participant: Participant, orders: Orders, version: int) -> None:
    """Keep a list that need not be legal yet. No one else can tell that it was saved."""
    with writing(by) as act:
        act.is_public = False
        fight, participant, _ = _commanded(act, participant)
        envelope = _envelope(act, fight, participant)
        _require_current(envelope, version)
        envelope.draft = orders.as_json()
        envelope.save(update_fields=["draft"])


def seal_orders(*, by: Viewer, participant: Participant, orders: Orders, version: int, shared: bool = False) -> None:
    """Seal, or replace a seal. On a `shared` device the seal is final, and the envelope stays shut until the reveal."""
    with writing(by) as act:
        fight, participant, sealer = _commanded(act, participant)
        envelope = _envelope(act, fight, participant)
        if not shared and envelope.tenure == participant.seat.tenure and envelope.sealed == orders.as_json():
            return  # The same seal again, as a retry sends it.
        _require_current(envelope, version)
        sealing.seal(act, fight, participant, envelope, orders, Participant.Sealer.SHARED if shared else sealer)
