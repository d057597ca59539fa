"""Clearing out what has expired. The clock may be wrong, so nothing goes whose loss could lock a player out."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session

from campaigns import ambient
from campaigns.models import Link, Reminder, SeatRequest


def sweep() -> None:
    now = ambient.now()
    for session in Session.objects.filter(expire_date__lt=now):
        if _is_anonymous(session):
            session.delete()
    Reminder.objects.filter(deadline__lt=now).delete()
    SeatRequest.objects.filter(expires_at__lt=now).delete()
    Link.objects.filter(expires_at__lt=now).delete()


def _is_anonymous(session: Session) -> bool:
    """A session that decodes to nothing may be a sign-in made under another secret key, so it does not count."""
    data = session.get_decoded()
    return bool(data) and SESSION_KEY not in data
