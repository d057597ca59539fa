"""One phone between two players: the screens between their turns, and the PIN."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Role, Viewer
from campaigns.actions import passing
from campaigns.forms.club_night import NewPinForm, PinForm, PressForm
from campaigns.models import Side
from campaigns.models.battles import Status
from campaigns.queries.fights import Fight
from campaigns.queries.table import table_seen
from campaigns.rules.presses import Spring
from campaigns.views.board import ambush_context
from campaigns.views.loaders import GUEST_SIDE, PASSING, fight_or_404, member_or_404
from campaigns.views.pages import get_or_post, page, posted, refusals_flashed, refusals_shown_on
from campaigns.views.table import pressed


def _screen(request: HttpRequest, viewer: Viewer, fight: Fight, name: str, **context: object) -> HttpResponse:
    own, other = passing.own_and_other(viewer, fight)
    context |= {"battle": fight.battle, "own": own, "other": other, "pin_tries": passing.PIN_TRIES}
    return page(request, viewer, f"passing/{name}.html", title="One phone", tab="battles", **context)


def _handed_over(request: HttpRequest, viewer: Viewer, fight: Fight, form: PinForm) -> bool:
    if form.is_valid():
        with refusals_shown_on(form):
            request.session[GUEST_SIDE] = passing.hand_over(by=viewer, battle=fight.battle, **form.cleaned_data).pk
            return True
    return False


def _stop(request: HttpRequest, viewer: Viewer, fight: Fight) -> None:
    passing.stop_passing(by=viewer, battle=fight.battle)
    request.session.pop(GUEST_SIDE, None)
    if request.session.get(PASSING) == fight.battle.pk:
        del request.session[PASSING]


def _stage(request: HttpRequest, viewer: Viewer, fight: Fight, own: Side, other: Side) -> str:
    if fight.role(viewer, other) == Role.SHARED:
        return "lent"
    if own.asked_to_share or own.agreed_to_share:
        return "consent"
    if request.session.get(PASSING) != fight.battle.pk:
        return "start"
    return "hand_over" if own.is_sealed else "host"


def _choose(request: HttpRequest, viewer: Viewer, fight: Fight, choice: str) -> None:
    if choice == "start":
        passing.start_passing(by=viewer, battle=fight.battle)
        request.session.pop(GUEST_SIDE, None)
        request.session[PASSING] = fight.battle.pk
    elif choice in ("agree", "decline"):
        passing.answer_request(by=viewer, battle=fight.battle, agree=choice == "agree")
    elif choice == "stop":
        _stop(request, viewer, fight)


@get_or_post
def pass_phone(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    fight, choice = fight_or_404(viewer, number), request.POST.get("do")
    own, other = passing.own_and_other(viewer, fight)
    if fight.battle.status != Status.ORDERS:
        return redirect(fight.battle)
    form = PinForm(request.POST if choice == "take" else None)
    if _handed_over(request, viewer, fight, form):
        request.session[PASSING] = fight.battle.pk
        return redirect(fight.battle)
    if choice and not form.is_bound:
        with refusals_flashed(request):
            _choose(request, viewer, fight, choice)
        return redirect(request.path if choice == "agree" else fight.battle)
    return _screen(request, viewer, fight, _stage(request, viewer, fight, own, other), form=form)


@get_or_post
def guest_ambushes(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """After the reveal, a guest with no phone borrows the host's again, to place or spring his ambushes."""
    viewer = member_or_404(request, slug)
    fight, choice = fight_or_404(viewer, number), request.POST.get("do")
    _, guest = passing.own_and_other(viewer, fight)
    if not fight.battle.is_at_table:
        return redirect(fight.battle)
    if choice == "stop":
        _stop(request, viewer, fight)
        return redirect("table", slug, number)
    if fight.role(viewer, guest) == Role.SHARED:
        return _lent_at_table(request, viewer, fight, guest)
    form = PinForm(request.POST if choice == "take" else None)
    if _handed_over(request, viewer, fight, form):
        return redirect(request.path)
    return _screen(request, viewer, fight, "hand_over", form=form)


def _lent_at_table(request: HttpRequest, viewer: Viewer, fight: Fight, guest: Side) -> HttpResponse:
    form, refused = PressForm(posted(request)), []
    if form.is_bound and not (refused := pressed(viewer, fight, [form])):
        if not isinstance(form.keyed[1], Spring):
            return redirect(request.path)
        _stop(request, viewer, fight)
        return redirect("table", viewer.campaign.slug, fight.battle.number)
    table = table_seen(viewer, fight)
    context = ambush_context(table) | {"camp": table.camps[guest.index], "refused": refused, "typed": request.POST}
    return _screen(request, viewer, fight, "ambushes", **context)


@get_or_post
def pin(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = member_or_404(request, slug), NewPinForm(posted(request))
    if "remove" in request.POST or form.is_valid():
        chosen = "" if "remove" in request.POST else form.cleaned_data["pin"]
        passing.set_pin(by=viewer, pin=chosen)
        messages.success(request, "Your PIN is set." if chosen else "Your PIN has been removed.")
        return redirect(request.path)
    context = {"form": form, "button": "Set my PIN", "pin_tries": passing.PIN_TRIES}
    return page(request, viewer, "passing/pin.html", title="Your PIN", **context)
