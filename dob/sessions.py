"""Sessions that survive a host's mistakes, since a player with no password may have no other way to sign in.

A cookie that this database does not know may be good again once the site is back on its own data folder, so it is
never dropped. The server's clock may be wrong, so the server expires no session: the browser does, after a year.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse

from campaigns.models import User
from campaigns.models.prepared import prepared

# When a new sign-in replaces a session key that this site does not know, the old key is kept here, latest first.
SPARE_COOKIE = "spare_sessions"
MOST_SPARES = 4


@prepared
def _sessions(key: str) -> Iterable[Session]:
    return Session.objects.filter(session_key=key)


@prepared
def _users(pk: int) -> Iterable[User]:
    return User.objects.filter(pk=pk, is_active=True)


class SessionStore(db.SessionStore):
    """The first of a browser's sessions that this site can read."""

    def __init__(self, session_key: str | None = None, spares: Sequence[str] = ()) -> None:
        self.offered = [key for key in (session_key, *spares) if key and key.isascii() and key.isalnum()]
        self.unknown: list[str] = []
        super().__init__(next(iter(self.offered), None))

    def load(self) -> dict[str, Any]:
        for key in self.offered:
            if data := self._read(key):
                self._session_key = key
                return data
            self.unknown.append(key)
        self._session_key = None
        return {}

    def _read(self, key: str) -> dict[str, Any]:
        """Empty if there is no such session, or if it was signed with another secret key."""
        return next((self.decode(row.session_data) for row in _sessions(key)), {})


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME), _spares(request))

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name = settings.SESSION_COOKIE_NAME
        assert isinstance(request.session, SessionStore)
        if name in response.cookies and request.COOKIES.get(name) in request.session.unknown:
            if response.cookies[name].value:
                _keep_spares(response, [request.COOKIES[name], *_spares(request)])
            else:
                del response.cookies[name]
        return response


def _spares(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(SPARE_COOKIE, "").split(".")[:MOST_SPARES]


def _keep_spares(response: HttpResponse, keys: list[str]) -> None:
    response.set_cookie(
        SPARE_COOKIE,
        ".".join(filter(None, keys[:MOST_SPARES])),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


class Backend(AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(iter(_users(user_id)), None)
