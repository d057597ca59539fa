"""An account's email address: giving it, verifying it, and stopping mail to it."""

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaigns.actions.accounts import email
from campaigns.forms.accounts import CodeForm, MailForm
from campaigns.models import User
from campaigns.notifications.mail import addressee
from campaigns.paths import path_to
from campaigns.queries.accounts import awaits_verifying
from campaigns.rules.refusal import refusal
from campaigns.views.accounts.overview import account_form, own_account
from campaigns.views.responses import posted, refusals_shown_on


@own_account
def mail(request: HttpRequest, user: User) -> HttpResponse:
    form = MailForm(posted(request), initial={"email": user.email, "wants_mail": user.wants_mail})
    if form.is_valid():
        email.set_mail(user=user, address=form.cleaned_data["email"], wanted=form.cleaned_data["wants_mail"])
        if "email" in form.changed_data and awaits_verifying(user):
            send_code(request, user)
            return redirect("account_verify_mail")
        messages.success(request, "Saved.")
        return redirect("account")
    intro = "No other player sees your address. Leave it empty to remove it."
    return account_form(request, form=form, title="Mail", intro=intro)


def send_code(request: HttpRequest, user: User) -> None:
    if ratelimit.consume(request, action="send_code", key=user.email, user=user):
        get_adapter().send_mail("account/email/verify", user.email, {"code": email.code_for(user)})
        messages.success(request, f"A code is on its way to {user.email}. Type it in under Account.")
    else:
        messages.error(request, "Too many codes have been sent. Use one that has come, or ask again in an hour.")


@require_POST
@own_account
def send_code_again(request: HttpRequest, user: User) -> HttpResponse:
    if awaits_verifying(user):
        send_code(request, user)
    return redirect("account_verify_mail")


@own_account
def verify(request: HttpRequest, user: User) -> HttpResponse:
    if not awaits_verifying(user):
        return redirect("account")
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            if not ratelimit.consume(request, action="try_code"):
                raise refusal("too-many-codes", "Too many wrong codes. Try again in an hour.")
            email.verify(user=user, code=form.cleaned_data["code"])
            messages.success(request, "Your address is confirmed.")
            return redirect("account")
    context = {"form": form, "title": "Confirm your address", "button": "Confirm it", "back": path_to("account")}
    return render(request, "accounts/verify.html", context)


@csrf_exempt
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """The link in each mail. A mail program posts to it with no cookie, and it can do nothing else."""
    user = addressee(token)
    if not user:
        raise Http404
    if request.method == "POST":
        email.set_mail(user=user, address=user.email, wanted=False)
    return render(request, "accounts/stop_mail.html", {"stopped": request.method == "POST" or not user.wants_mail})
