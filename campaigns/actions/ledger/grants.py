"""Granting and docking honor."""

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.ledger.repairs import repairing
from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import writing
from campaigns.models import Seat
from campaigns.queries.ledger.events import is_entered, totals
from campaigns.rules.ledger import Cause, Granted
from campaigns.rules.refusal import refusal
from campaigns.text.events.ledger import GrantNote, HonorAdjusted


def adjust_honor(
    *, by: Viewer, seat: Seat, honor: int, reason: str, key: str, purse: int | None = None, as_debt: bool = False
) -> None:
    """Grant honor or, below zero, dock it. With `purse`, his honor to spend changes by that instead.

    `key` names the form, so that pressing twice counts once.
    """
    if purse == honor:
        purse = None
    with writing(by, organizer=True) as act:
        seat = act.seat(seat)
        if is_entered(act.campaign, key):
            raise refusal("already-done", "That has been entered already.")
        if not (honor or purse):
            raise refusal("no-honor", "Enter an amount other than 0.")
        granted = Granted(act.next_moment(), seat.pk, Cause.GRANT, honor, purse)
        act.record(HonorAdjusted(by=act.actor, seat=seat_ref(seat), honor=honor, purse=purse, reason=reason))
        note = GrantNote(reason=reason)
        if min(honor, purse or 0) >= 0:
            posting.post(act, granted, note=note, key=key)
            return
        if (earned := totals(seat.pk).earned) < -honor:
            raise refusal("dock-too-large", f"{seat.name} has earned {earned} honor, so no more can be taken away.")
        with repairing(act, reason, as_debt=as_debt):
            posting.post(act, granted, note=note, key=key)
