"""The personal key: making one, and signing in with it."""

from allauth.account.utils import get_next_redirect_url
from allauth.core import ratelimit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.actions.accounts.credentials import owner_of_key
from campaigns.forms.accounts import KeyForm
from campaigns.models import User
from campaigns.rules.refusal import refusal
from campaigns.views.accounts.overview import own_account
from campaigns.views.accounts.signing_in import browser_secret, show_new_key, sign_in
from campaigns.views.loaders import account
from campaigns.views.responses import get_or_post, posted, refusals_shown_on


@own_account
def replace(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST" and not user.has_usable_password():
        show_new_key(request, user)
    return redirect("account")


@get_or_post
def enter(request: HttpRequest) -> HttpResponse:
    form = KeyForm(posted(request))
    if signed_in_by_key(request, form):
        return redirect(get_next_redirect_url(request) or "home")
    context = {"form": form, "title": "Sign in with your key", "button": "Use my key", "displaced": account(request)}
    return render(request, "accounts/key.html", context)


def signed_in_by_key(request: HttpRequest, form: KeyForm) -> User | None:
    """Sign in the key's owner, or else put the reason on the form."""
    if form.is_valid():
        with refusals_shown_on(form):
            if not ratelimit.consume(request, action="personal_key", key=browser_secret(request)):
                raise refusal("too-many-keys", "Too many keys have been tried. Try again in five minutes.")
            user = owner_of_key(form.cleaned_data["key"])
            sign_in(request, user)
            messages.success(request, "Welcome back.")
            return user
    return None
