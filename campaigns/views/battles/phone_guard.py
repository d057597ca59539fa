"""Middleware for a browser that has changed hands: a lent phone, or a tab left open by another account."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import ResolverMatch

from campaigns.phone_loans import Loan
from campaigns.rules.refusal import refusal
from campaigns.views.loaders import account
from campaigns.views.site import errors
from campaigns.views.site.middleware import Handler

# The routes that a lent phone opens: anywhere, in the loan's campaign, and for the loan's battle.
_REFERENCE = {"rules", "rules_file", "calculator", "umpire", "umpire_aid", "guides", "guide"}
_OPEN_TO_ANYONE = {"poll", "table_poll", "healthz", "take_back", *_REFERENCE}
_OF_THE_CAMPAIGN = {"campaign_rules", "campaign_rules_file", "campaign_umpire", "campaign_umpire_aid", "picture"}
_OF_THE_BATTLE = {"battle", "proof", "roll", "orders", "pass_phone", "guest_ambushes", "guest_confirm"}


@dataclass(eq=False)
class PhoneGuard:
    get_response: Handler

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return _refuse_other_account(request) or self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, args: object, kwargs: object) -> HttpResponse | None:
        """A lent phone opens only what its guest needs, so a new route is shut until it is listed here."""
        route = request.resolver_match
        if not route or route.url_name in _OPEN_TO_ANYONE:
            return None
        loan = Loan.of(request.session)
        if not loan or _is_for_guest(route, loan):
            return None
        if request.method == "POST":
            message = f"This phone is lent to {loan.guest}. {loan.host} must take it back first."
            return errors.refused(request, refusal("phone-lent", message))
        return redirect("take_back")


def _is_for_guest(route: ResolverMatch, loan: Loan) -> bool:
    if route.kwargs.get("slug") != loan.slug:
        return False
    if route.url_name in _OF_THE_BATTLE:
        return bool(route.kwargs["number"] == loan.battle)
    return route.url_name in _OF_THE_CAMPAIGN


def _refuse_other_account(request: HttpRequest) -> HttpResponse | None:
    """A script names the account that its page was drawn for, so that a stale tab cannot act for another."""
    drawn_for = request.headers.get("Dob-Account")
    if not drawn_for:
        return None
    user = account(request)
    if user and str(user.pk) == drawn_for:
        return None
    change = "signed in as someone else" if user else "been signed out"
    message = f"This browser has {change} since you opened the page. Sign in again in another tab, then press again."
    return errors.refused(request, refusal("other-account", message))
