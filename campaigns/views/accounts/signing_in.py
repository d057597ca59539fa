"""What every way of signing a browser in shares."""

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest
from django.template.loader import render_to_string

from campaigns.actions.accounts.credentials import replace_key
from campaigns.actions.seats import requests
from campaigns.models import User
from campaigns.views.loaders import account


def browser_secret(request: HttpRequest) -> str:
    """Known to this browser alone, even before it has a session, and replaced when it signs in."""
    return str(request.META.get("CSRF_COOKIE", ""))


def sign_in(request: HttpRequest, user: User) -> None:
    """An account that is here already is left alone, since signing in makes the forms in its other tabs stale."""
    if account(request) != user:
        old_browser = browser_secret(request)
        login(request, user)
        requests.after_sign_in(old_browser=old_browser, new_browser=browser_secret(request))


def welcome(request: HttpRequest, user: User) -> None:
    """Sign in someone who has just taken a seat. If he has no way back in, the next page shows him a key."""
    # An account that is new to this browser has a key only if the answer that showed it was lost.
    knows_key = account(request) == user and user.key_digest
    sign_in(request, user)
    if not (knows_key or user.has_usable_password()):
        show_new_key(request, user)


def show_new_key(request: HttpRequest, user: User) -> None:
    messages.info(request, render_to_string("account/messages/new_key.html", {"key": replace_key(user=user)}))
