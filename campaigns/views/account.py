"""A person's own account."""

from collections.abc import Callable
from functools import wraps

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from campaigns.actions import accounts, letters
from campaigns.forms.accounts import DeleteAccountForm, FirstPasswordForm, MailForm
from campaigns.models import User
from campaigns.queries.accounts import run_alone
from campaigns.views.loaders import account
from campaigns.views.pages import posted, refusals_shown_on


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
    return render(request, "account/overview.html", {"title": "Your account", "sends_mail": settings.SENDS_MAIL})


@own_account
def set_password(request: HttpRequest, user: User) -> HttpResponse:
    if user.has_usable_password():
        return redirect("account_change_password")
    form = FirstPasswordForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            username, password = form.cleaned_data["username"], form.cleaned_data["password1"]
            accounts.set_first_password(user=user, username=username, password=password)
            update_session_auth_hash(request, user)
            messages.success(request, f"You can now sign in anywhere as {username}.")
            return redirect("account")
    intro = "With these you can sign in from any device. Those that are signed in stay so."
    return _form_page(request, form=form, title="Set a password", intro=intro)


@own_account
def mail(request: HttpRequest, user: User) -> HttpResponse:
    form = MailForm(posted(request), initial={"email": user.email, "wants_mail": user.wants_mail})
    if form.is_valid():
        accounts.set_mail(user=user, address=form.cleaned_data["email"], wanted=form.cleaned_data["wants_mail"])
        messages.success(request, "Saved.")
        return redirect("account")
    intro = "No other player sees your address. Leave it empty to remove it."
    return _form_page(request, form=form, title="Mail", intro=intro)


def _form_page(request: HttpRequest, **context: object) -> HttpResponse:
    return render(request, "form.html", {"button": "Save", "back": "/account/", **context})


@own_account
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = DeleteAccountForm(posted(request), user=user)
    if form.is_valid():
        with refusals_shown_on(form):
            accounts.delete_account(user=user)
            logout(request)
            messages.success(request, "Your account has been deleted.")
            return redirect("/")
    context = {"form": form, "title": "Delete your account", "back": "/account/", "run_alone": run_alone(user)}
    return render(request, "account/delete.html", context)


@csrf_exempt
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """The link in each mail. A mail program posts to it with no cookie, and it can do nothing else."""
    user = letters.addressee(token)
    if not user:
        raise Http404
    if request.method == "POST":
        accounts.set_mail(user=user, address=user.email, wanted=False)
    return render(request, "account/stop_mail.html", {"stopped": request.method == "POST" or not user.wants_mail})
