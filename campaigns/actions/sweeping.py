"""Clearing out what has expired."""

from django.contrib.sessions.backends.db import SessionStore

from campaigns import ambient
from campaigns.models import Link


def sweep() -> None:
    SessionStore.clear_expired()
    Link.objects.filter(expires_at__lt=ambient.now()).delete()
