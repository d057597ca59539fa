"""Putting mail in the outbox. `letters` words it, and `outbox` sends it."""

from collections.abc import Iterable

from django.conf import settings

from campaigns.actions.transaction import Act
from campaigns.models import Mail, Participant, Seat
from campaigns.queries.battles.fights import Fight


def notify(act: Act, kind: str, fight: Fight, participants: Iterable[Participant]) -> None:
    """Tell the players of these sides of `orders` due, a battle `revealed`, or a report to `confirm`."""
    if not settings.SENDS_MAIL:
        return
    seats = Seat.objects.filter(
        pk__in=[participant.steward_id or participant.seat_id for participant in participants], user__wants_mail=True
    )
    Mail.objects.filter(seat__in=seats, battle=fight.battle, kind=kind).delete()
    Mail.objects.bulk_create(
        Mail(seat=seat, battle=fight.battle, kind=kind, due_at=act.now) for seat in seats.exclude(user__email="")
    )
