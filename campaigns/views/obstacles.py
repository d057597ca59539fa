"""Offering no form that is bound to be refused."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.models import Battle, Campaign, Warlord
from campaigns.rules.refusal import Problem


def turned_away(
    request: HttpRequest, obstacle: Problem | None, back: Campaign | Battle | Warlord | str
) -> HttpResponse | None:
    """Send someone who asks for a form `back` with the reason, if one of `queries.obstacles` is in the way.

    A form that he has already filled in goes on to its action, whose refusal keeps what he typed.
    """
    if not obstacle or request.method == "POST":
        return None
    messages.error(request, obstacle.message)
    return redirect(back)
