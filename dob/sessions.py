"""Django's database sessions and allauth's sign-in, with the two queries of every request prepared."""

from collections.abc import Iterable

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import User
from campaigns.models.prepared import prepared


@prepared
def _sessions(key: str) -> Iterable[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _users(pk: int) -> Iterable[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _sessions(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_users(user_id)), None)
