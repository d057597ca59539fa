"""What every way of signing a browser in shares."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.actions.accounts.credentials import replace_key
from campaigns.actions.seats import requests
from campaigns.models import User
from campaigns.views.loaders import account


def browser_secret(request: HttpRequest) -> str:
    """Known to this browser alone, even before it has a session, and replaced when it signs in."""
    return str(request.META.get("CSRF_COOKIE", ""))


def sign_in(request: HttpRequest, user: User) -> None:
    """Do nothing if `user` is already signed in, since signing in again would make his other tabs' forms stale."""
    if account(request) != user:
        old_browser = browser_secret(request)
        login(request, user)
        requests.after_sign_in(old_browser=old_browser, new_browser=browser_secret(request))


def displaced_by(request: HttpRequest, user: User | None) -> User | None:
    """The other account, if any, that signing `user` in would sign out of this browser."""
    signed_in = account(request)
    return signed_in if signed_in != user else None


def welcome(request: HttpRequest, user: User) -> None:
    """Sign in someone who has just taken a seat. If he has no way back in, the next page shows him a key."""
    # If the account has a key but is not signed in here, he is retrying, and never got the page that showed the key.
    knows_key = account(request) == user and user.key_digest
    sign_in(request, user)
    if not (knows_key or user.has_usable_password()):
        show_new_key(request, user)


def show_new_key(request: HttpRequest, user: User) -> None:
    key = replace_key(user=user)
    html = render_to_string("account/messages/new_key.html", {"key": key})
    messages.info(request, SafeString(html))
