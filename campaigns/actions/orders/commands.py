"""From the levy to the reveal: what a side's commander asks for."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Role, Viewer
from campaigns.actions.orders import sealing
from campaigns.actions.transaction import Act, writing
from campaigns.models import Envelope, Side
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.envelopes import envelope_rows
from campaigns.rules.orders.army import Orders
from campaigns.rules.refusal import refusal

_SEALERS = {Role.OWN: Side.Sealer.PLAYER, Role.PROXY: Side.Sealer.PROXY, Role.SHARED: Side.Sealer.SHARED}


def _commanded(act: Act, side: Side) -> tuple[Fight, Side, Side.Sealer]:
    fight = act.fight(side.battle)
    side = fight.sides[side.index]
    role = fight.role(act.by, side)
    if fight.battle.status != Status.ORDERS:
        state = "Both sides have been revealed" if fight.battle.is_revealed else "This battle is not awaiting orders"
        raise refusal("orders-closed", f"{state}, so nothing was changed.")
    if role not in _SEALERS:
        raise PermissionDenied("These are not your orders to give.")
    if side.final:
        raise refusal("orders-final", "These orders are sealed and final.")
    return fight, side, _SEALERS[role]


def roll_levy(*, by: Viewer, side: Side, typed: str = "") -> None:
    """Muster for this battle. `typed` holds any real dice or cards. Rolling again does nothing."""
    with writing(by) as act:
        act.is_public = False
        fight, side, _ = _commanded(act, side)
        if not side.mustered:
            sealing.muster(act, fight, side, typed)


def _envelope(act: Act, fight: Fight, side: Side) -> Envelope:
    if side.mustered:
        return envelope_rows(side.pk)[0]
    if not fight.rules.event:
        raise refusal("not-mustered", "Roll your levy first.")
    return sealing.muster(act, fight, side, "")


def _require_current(envelope: Envelope, version: int) -> None:
    if version != envelope.version:
        message = (
            "Your orders were sealed elsewhere after you opened this page, and those stand. Seal again to replace them."
        )
        raise refusal("stale-orders", message, version=envelope.version)


def save_draft(*, by: Viewer, side: Side, orders: Orders, version: int) -> None:
    """Keep a list that need not be legal yet. No one else can tell that it was saved."""
    with writing(by) as act:
        act.is_public = False
        fight, side, _ = _commanded(act, side)
        envelope = _envelope(act, fight, side)
        _require_current(envelope, version)
        envelope.draft = orders.as_json()
        envelope.save(update_fields=["draft"])


def seal_orders(*, by: Viewer, side: Side, orders: Orders, version: int, shared: bool = False) -> None:
    """Seal, or replace a seal. On a `shared` device the seal is final, and the envelope stays shut until the reveal."""
    with writing(by) as act:
        fight, side, sealer = _commanded(act, side)
        envelope = _envelope(act, fight, side)
        if not shared and envelope.tenure == side.seat.tenure and envelope.sealed == orders.as_json():
            return  # The same seal again, as a retry sends it.
        _require_current(envelope, version)
        sealing.seal(act, fight, side, envelope, orders, Side.Sealer.SHARED if shared else sealer)
