"""Coming back to a seat from its invitation: by one's key, or by asking the organizer."""

from allauth.core import ratelimit
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from campaigns import ambient
from campaigns.actions.seats import links, requests
from campaigns.forms.accounts import KeyForm
from campaigns.forms.seats.seat import AnswerForm, AskForm
from campaigns.models import Link, SeatRequest
from campaigns.queries.seats.requests import own_request
from campaigns.rules.refusal import refusal
from campaigns.views.accounts.keys import signed_in_by_key
from campaigns.views.accounts.signing_in import browser_secret
from campaigns.views.loaders import account, organizer_or_404
from campaigns.views.responses import get_or_post, posted, refusals_flashed, refusals_shown_on
from campaigns.views.seats.invitations import enter_seat, held_seat, own_seat_request


@get_or_post
def come_back(request: HttpRequest, token: str) -> HttpResponse:
    """Offer two forms: one for his key, and one to ask the organizer. The second needs a link that the site knows."""
    link = links.find_invitation(token)
    if held := held_seat(request, link):
        return render(request, "seats/seated.html", {"seat": held})
    is_asking = "ask" in request.POST
    key_form = KeyForm(None if is_asking else posted(request))
    if signed_in_by_key(request, key_form):
        return _after_key(request, link)
    ask_form = None
    if link:
        ask_form = AskForm(request.POST if is_asking else None, link, request.GET.get("name", ""))
        if ask_form.is_valid():
            with refusals_shown_on(ask_form):
                return _ask(request, link, ask_form)
    context = {
        "link": link,
        "key_form": key_form,
        "ask_form": ask_form,
        "seat_request": own_seat_request(request, link),
        "displaced": account(request),
    }
    return render(request, "seats/come_back.html", context)


def _after_key(request: HttpRequest, link: Link | None) -> HttpResponse:
    if held := held_seat(request, link):
        return redirect(held.campaign)
    if not link:
        return redirect("home")
    messages.warning(request, "That key is not for a player in this campaign. Ask the organizer to let you back.")
    return redirect(request.path)


def _ask(request: HttpRequest, link: Link, form: AskForm) -> HttpResponse:
    browser = browser_secret(request)
    if not ratelimit.consume(request, action="ask_back", key=browser):
        raise refusal("asked-too-often", "Too many requests have come from here. Try again in an hour.")
    seat_request = requests.ask(link=link, browser=browser, user=account(request), **form.cleaned_data)
    return redirect("waiting", seat_request.seat.campaign.slug)


@get_or_post
def waiting(request: HttpRequest, slug: str) -> HttpResponse:
    user = account(request)
    if user and (held := user.seats.filter(campaign__slug=slug).first()):
        return redirect(held.campaign)
    seat_request = own_request(slug, browser_secret(request), ambient.now())
    if seat_request and request.method == "POST":
        with refusals_flashed(request):
            return enter_seat(request, requests.reclaim_seat(request=seat_request, user=user))
    return render(request, "seats/waiting.html", {"seat_request": seat_request, "slug": slug})


@require_safe
def poll(request: HttpRequest, slug: str) -> HttpResponse:
    """Reload the waiting page once the organizer has answered."""
    seat_request = own_request(slug, browser_secret(request), ambient.now())
    is_waiting = seat_request and seat_request.status == SeatRequest.Status.WAITING
    return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()


@require_POST
def answer(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = AnswerForm(request.POST)
    with refusals_flashed(request):
        if not form.is_valid():
            raise refusal("stale", "That answer could not be read. Give it again.")
        request_id = form.cleaned_data["request"]
        choice = form.cleaned_data["answer"]
        if choice == "decline":
            seat = requests.decline(by=viewer, request_id=request_id)
            messages.success(request, f"You declined a request to be let back as {seat.name}.")
        else:
            seat = requests.let_back(by=viewer, request_id=request_id, as_organizer=choice == "organizer")
            role = "an organizer" if seat.is_organizer else "a player"
            messages.success(request, f"{seat.name} is let back, as {role}.")
    return redirect("desk", slug)
