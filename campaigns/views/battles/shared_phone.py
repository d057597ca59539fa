"""One phone between two players: the screens between their turns, and the PIN."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Role, Viewer
from campaigns.actions.battles import shared_phone
from campaigns.forms.battles.shared_phone import GuestAssentForm, LendForm, NewPinForm, PinForm
from campaigns.forms.table_mode import PressForm
from campaigns.models import Participant
from campaigns.models.battles import Status
from campaigns.paths import path_to
from campaigns.phone_loans import Loan
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.report_summary import report_summary
from campaigns.queries.table_mode.board import board_for
from campaigns.rules.table_mode.buttons import SpringAmbush
from campaigns.views.loaders import PASSING, fight_or_404, is_passing, member_or_404
from campaigns.views.responses import get_or_post, page, posted, refusals_flashed, refusals_shown_on
from campaigns.views.table_mode.board import ambush_context
from campaigns.views.table_mode.page import apply_presses


def _screen(request: HttpRequest, viewer: Viewer, fight: Fight, name: str, **context: object) -> HttpResponse:
    own, other = shared_phone.own_and_other(viewer, fight)
    context |= {"battle": fight.battle, "own": own, "other": other, "pin_tries": shared_phone.PIN_TRIES}
    return page(request, viewer, f"battles/shared_phone/{name}.html", title="One phone", tab="battles", **context)


def _lend(request: HttpRequest, viewer: Viewer, fight: Fight, return_url: str) -> HttpResponse:
    """The first screen of every hand-over: the host locks his secrets and his account with a code."""
    form = LendForm(request.POST if request.POST.get("do") == "lend" else None)
    if not form.is_valid():
        return _screen(request, viewer, fight, "lend", form=form, return_url=return_url)
    host, guest = shared_phone.own_and_other(viewer, fight)
    loan = Loan(
        slug=viewer.campaign.slug,
        battle=fight.battle.number,
        host=host.seat.name,
        guest=guest.seat.name,
        errand_url=request.path,
        return_url=return_url,
    )
    loan.begin(request.session, form.cleaned_data["code"])
    return redirect(request.path)


def _hand_over(request: HttpRequest, viewer: Viewer, fight: Fight, loan: Loan, next_url: str) -> HttpResponse:
    """The second screen: the guest shows who he is."""
    form = PinForm(request.POST if request.POST.get("do") == "take" else None)
    if form.is_valid():
        with refusals_shown_on(form):
            guest = shared_phone.hand_over(by=viewer, battle=fight.battle, pin=form.cleaned_data["pin"])
            loan.admit(request.session, guest.pk)
            return redirect(next_url)
    return _screen(request, viewer, fight, "hand_over", form=form)


def end_turn(request: HttpRequest, viewer: Viewer, fight: Fight) -> None:
    """Hide the guest's secrets. The host's stay locked until he gives his code."""
    shared_phone.stop_passing(by=viewer, battle=fight.battle)
    if loan := Loan.of(request.session):
        loan.admit(request.session, None)
    if is_passing(request, fight):
        del request.session[PASSING]


@get_or_post
def pass_phone(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """Giving both players' orders on one phone. The screen depends on how far the hand-over has got."""
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    own, other = shared_phone.own_and_other(viewer, fight)
    if fight.battle.status != Status.ORDERS:
        return redirect(fight.battle)
    choice = request.POST.get("do", "")
    if choice in ("start", "stop", "agree", "decline"):
        with refusals_flashed(request):
            return _choose(request, viewer, fight, choice)
        return redirect(fight.battle)
    battle_url = fight.battle.get_absolute_url()
    if fight.role(viewer, other) == Role.SHARED:
        return _screen(request, viewer, fight, "lent")
    if loan := Loan.of(request.session):
        return _hand_over(request, viewer, fight, loan, battle_url)
    if own.asked_to_share or own.agreed_to_share:
        return _screen(request, viewer, fight, "consent")
    if not is_passing(request, fight):
        return _screen(request, viewer, fight, "start")
    if not own.is_sealed:
        return _screen(request, viewer, fight, "host")
    return _lend(request, viewer, fight, battle_url)


def _choose(request: HttpRequest, viewer: Viewer, fight: Fight, choice: str) -> HttpResponse:
    if choice == "start":
        shared_phone.start_passing(by=viewer, battle=fight.battle)
        request.session[PASSING] = fight.battle.pk
    elif choice == "stop":
        end_turn(request, viewer, fight)
        if viewer.is_lent:
            return redirect("take_back")
    elif not viewer.is_lent:
        shared_phone.answer_request(by=viewer, battle=fight.battle, agree=choice == "agree")
    return redirect(request.path if choice == "agree" else fight.battle)


@get_or_post
def guest_ambushes(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """After the reveal, a guest with no phone borrows the host's again, to place or spring his ambushes."""
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    _, guest = shared_phone.own_and_other(viewer, fight)
    if not (fight.battle.is_at_table and fight.battle.has_armies):
        return redirect(fight.battle)
    loan = Loan.of(request.session)
    if not loan:
        return _lend(request, viewer, fight, path_to("table", slug, number))
    if request.POST.get("do") == "stop":
        end_turn(request, viewer, fight)
        return redirect("take_back")
    if fight.role(viewer, guest) == Role.SHARED:
        return _lent_at_table(request, viewer, fight, guest)
    return _hand_over(request, viewer, fight, loan, request.path)


def _lent_at_table(request: HttpRequest, viewer: Viewer, fight: Fight, guest: Participant) -> HttpResponse:
    """The guest's own ambushes. Springing one ends his turn."""
    form = PressForm(posted(request))
    refused = apply_presses(viewer, fight, [form]) if form.is_bound else []
    if form.is_bound and not refused:
        _, button = form.keyed
        if not isinstance(button, SpringAmbush):
            return redirect(request.path)
        end_turn(request, viewer, fight)
        return redirect("take_back")
    table = board_for(viewer, fight)
    context = ambush_context(table) | {"camp": table.camps[guest.index], "refused": refused, "typed": request.POST}
    return _screen(request, viewer, fight, "ambushes", **context)


@get_or_post
def guest_confirm(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """A guest with no phone reads the host's report on the host's, and confirms it."""
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    _, guest = shared_phone.own_and_other(viewer, fight)
    summary = report_summary(viewer, fight)
    if not summary or summary.confirmer != guest:
        return redirect(fight.battle)
    if not viewer.is_lent:
        return _lend(request, viewer, fight, fight.battle.get_absolute_url())
    form = GuestAssentForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            shared_phone.confirm_as_guest(by=viewer, battle=fight.battle, **form.cleaned_data)
            messages.success(request, "The result is confirmed.")
            return redirect("take_back")
    return _screen(request, viewer, fight, "confirm", form=form, summary=summary)


@get_or_post
def pin(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    if "remove" in request.POST:
        shared_phone.set_pin(by=viewer, pin="")
        messages.success(request, "Your PIN has been removed.")
        return redirect(request.path)
    form = NewPinForm(posted(request))
    if form.is_valid():
        shared_phone.set_pin(by=viewer, pin=form.cleaned_data["pin"])
        messages.success(request, "Your PIN is set.")
        return redirect(request.path)
    context = {"form": form, "button": "Set my PIN", "pin_tries": shared_phone.PIN_TRIES}
    return page(request, viewer, "battles/shared_phone/pin.html", title="Your PIN", **context)
