"""A person's own account."""

from collections.abc import Callable
from functools import wraps

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.actions.accounts import credentials
from campaigns.forms.accounts import DeleteAccountForm, FirstPasswordForm
from campaigns.models import User
from campaigns.paths import path_to
from campaigns.queries.accounts import awaits_verifying, run_alone
from campaigns.views.loaders import account
from campaigns.views.responses import posted, refusals_shown_on


def own_account(view: Callable[[HttpRequest, User], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Hand the view the account that is signed in, and limit how fast it is changed."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        user = account(request)
        if not user:
            return redirect_to_login(request.path)
        return ratelimit.consume_or_429(request, action="account") or view(request, user)

    return guarded


@own_account
def overview(request: HttpRequest, user: User) -> HttpResponse:
    context = {
        "title": "Your account",
        "sends_mail": settings.SENDS_MAIL,
        "gets_battle_mail": settings.SENDS_MAIL and user.wants_mail,
        "unverified": awaits_verifying(user),
    }
    return render(request, "accounts/overview.html", context)


@own_account
def set_password(request: HttpRequest, user: User) -> HttpResponse:
    if user.has_usable_password():
        return redirect("account_change_password")
    form = FirstPasswordForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            username = form.cleaned_data["username"]
            password = form.cleaned_data["password1"]
            credentials.set_first_password(user=user, username=username, password=password)
            update_session_auth_hash(request, user)
            messages.success(request, f"You can now sign in anywhere as {username}.")
            return redirect("account")
    intro = "With these you can sign in from any device. Those that are signed in stay so."
    return account_form(request, form=form, title="Set a password", intro=intro)


def account_form(request: HttpRequest, **context: object) -> HttpResponse:
    """A page that is one form, and leads back to the account."""
    return render(request, "form.html", {"button": "Save", "back": path_to("account"), **context})


@own_account
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = DeleteAccountForm(posted(request), user=user)
    if form.is_valid():
        with refusals_shown_on(form):
            credentials.delete_account(user=user)
            logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("home")
    context = {
        "form": form,
        "title": "Delete your account",
        "back": path_to("account"),
        "button": "Delete my account",
        "run_alone": run_alone(user),
    }
    return render(request, "accounts/delete.html", context)
