"""Putting mail in the outbox. `letters` words it, and `outbox` sends it."""

from collections.abc import Iterable

from django.conf import settings

from campaigns.actions.transaction import Act
from campaigns.models import Mail, Seat, Side
from campaigns.queries.battles.fights import Fight


def notify(act: Act, kind: str, fight: Fight, sides: Iterable[Side]) -> None:
    """Tell the players of these sides of `orders` due, a battle `revealed`, or a report to `confirm`."""
    if not settings.SENDS_MAIL:
        return
    seats = Seat.objects.filter(pk__in=[side.steward_id or side.seat_id for side in sides], user__wants_mail=True)
    Mail.objects.filter(seat__in=seats, battle=fight.battle, kind=kind).delete()
    Mail.objects.bulk_create(
        Mail(seat=seat, battle=fight.battle, kind=kind, due_at=act.now) for seat in seats.exclude(user__email="")
    )
