"""The host takes back a phone that he has lent."""

from contextlib import suppress

from allauth.core import ratelimit
from django.contrib.auth import logout
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaigns.forms.battles.shared_phone import TakeBackForm
from campaigns.phone_loans import Loan
from campaigns.views.battles.shared_phone import end_turn
from campaigns.views.loaders import account, fight_or_404, member_or_404
from campaigns.views.responses import get_or_post, posted


@get_or_post
def take_back(request: HttpRequest) -> HttpResponse:
    loan = Loan.of(request.session)
    if not loan:
        return redirect("home")
    user = account(request)
    # The guest could press "Sign this phone out", so it is offered only if the host has a way to sign in again.
    may_sign_out = not user or user.has_usable_password() or bool(user.key_digest)
    if may_sign_out and "sign-out" in request.POST:
        _end_guests_turn(request, loan)
        logout(request)
        return redirect("account_login")
    form = TakeBackForm(posted(request))
    if form.is_valid():
        if not ratelimit.consume(request, action="take_back", key=loan.nonce):
            form.add_error("code", "There have been too many wrong tries. Wait a quarter of an hour.")
        elif not loan.opens_to(form.cleaned_data["code"]):
            form.add_error("code", f"That is not the code that {loan.host} chose when lending the phone.")
        else:
            _end_guests_turn(request, loan)
            loan.end(request.session)
            return redirect(loan.return_url)
    context = {"title": "One phone", "form": form, "loan": loan, "may_sign_out": may_sign_out}
    return render(request, "battles/shared_phone/take_back.html", context)


def _end_guests_turn(request: HttpRequest, loan: Loan) -> None:
    """There is none to end if the host has since lost his seat, or the campaign is gone."""
    with suppress(Http404, PermissionDenied):
        viewer = member_or_404(request, loan.slug)
        end_turn(request, viewer, fight_or_404(viewer, loan.battle))
