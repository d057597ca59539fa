"""A player's own warlord: creating him, his roster, and spending honor."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.warlords import editing
from campaigns.forms.base import errors_in_words
from campaigns.forms.orders import ArmyForm, army_fields
from campaigns.forms.warlords.editing import PurchaseForm, WarlordForm
from campaigns.models import Warlord
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import totals
from campaigns.queries.orders.builder import rows, warlord_about
from campaigns.queries.orders.levies import known_musters
from campaigns.rules.orders import army, fill, legality
from campaigns.rules.orders.army import Orders
from campaigns.rules.warlords import advancement
from campaigns.views.loaders import member_or_404, seat_or_404, warlord_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import (
    form_page,
    get_or_post,
    page,
    posted,
    refusals_flashed,
    refusals_shown_on,
    wants_parts,
)

NOT_YOURS = "That is another player’s warlord."


@get_or_post
def create(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    seat, rules = seat_or_404(viewer, number), viewer.campaign.rules
    if not viewer.may_manage(seat):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_create_warlord(viewer.campaign, seat), viewer.campaign):
        return answer
    form = WarlordForm(posted(request), rules)
    return form_page(
        request,
        viewer,
        form,
        lambda: editing.create_warlord(by=viewer, seat=seat, **form.cleaned_data),
        back=f"/c/{slug}/" if viewer.holds(seat.pk) else f"/c/{slug}/players/",
        title="Create your warlord" if viewer.holds(seat.pk) else f"Create a warlord for {seat.name}",
        intro="His motivation decides which deeds bring him most honor. You can change it until he first musters.",
        button="Raise his banner",
    )


def _living(request: HttpRequest, slug: str, number: int) -> tuple[Viewer, Warlord]:
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    if not warlord.heads_line:
        raise PermissionDenied(f"{warlord.name} no longer leads his line.")
    return viewer, warlord


def _fixed(viewer: Viewer, warlord: Warlord) -> tuple[list[str], str]:
    """The fields that the viewer knows he cannot change, and why."""
    if not viewer.may_manage(warlord.seat):
        return ["motivation", "domain"], "His motivation and domain are for his own player to choose."
    if known_musters(viewer, warlord).exists():
        return ["motivation", "domain"], "He has mustered, so his motivation and domain are fixed."
    if warlord.generation > 1:
        return ["domain"], "An heir keeps the domain of his line."
    return [], ""


@get_or_post
def edit(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _living(request, slug, number)
    if not (viewer.is_organizer or viewer.holds(warlord.seat_id)):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), warlord):
        return answer
    now = {"name": warlord.name, "motivation": warlord.motivation, "domain": warlord.domain}
    form = WarlordForm(posted(request), viewer.campaign.rules, **now)
    fixed, why = _fixed(viewer, warlord)
    # A page opened before a field became fixed still sends it. He must be refused, not passed over in silence.
    for name in fixed:
        if name not in request.POST:
            del form.fields[name]
    return form_page(
        request,
        viewer,
        form,
        lambda: editing.change_warlord(by=viewer, warlord=warlord, **now | form.cleaned_data),
        back=warlord.get_absolute_url(),
        title=f"Change {warlord.name}",
        intro=why,
        button="Save",
    )


@get_or_post
def roster(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _living(request, slug, number)
    if not viewer.holds(warlord.seat_id):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), warlord):
        return answer
    rules = viewer.campaign.rules
    domain, household = rules.domain(warlord.domain), fill.roster_budget(rules, warlord.estate)
    typed = request.POST.dict() or army_fields(domain, Orders("", fill.trimmed(domain, household, warlord.roster)))
    form = ArmyForm(typed, domain)
    stands = form.orders("").stands
    if request.POST.get("do") and form.is_valid():
        with refusals_shown_on(form):
            editing.save_roster(by=viewer, warlord=warlord, stands=stands)
            messages.success(request, "Your roster is saved. It will start each new army.")
            return redirect(warlord)
    errors = [*errors_in_words(form), *(p.message for p in legality.roster_problems(rules, domain, household, stands))]
    context = {"rows": rows(domain, rules.unit, typed), "cost": army.cost(domain, stands), "household": household}
    context |= {"domain": domain, "cut": fill.roster_cut(rules, domain, warlord.estate, warlord.roster)}
    context["about_warlord"] = warlord_about(domain, rules.unit)
    template = "warlords/roster.html#total" if wants_parts(request) else "warlords/roster.html"
    return page(request, viewer, template, warlord=warlord, errors=list(dict.fromkeys(errors)), **context)


@get_or_post
def advance(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _living(request, slug, number)
    if not viewer.may_manage(warlord.seat):
        raise PermissionDenied(NOT_YOURS)
    if viewer.campaign.rules.event:
        raise Http404
    if answer := turned_away(request, obstacles.to_buy(viewer, warlord.seat), warlord):
        return answer
    if (form := PurchaseForm(posted(request))).is_valid():
        with refusals_flashed(request):
            messages.success(request, f"{editing.buy(by=viewer, warlord=warlord, **form.cleaned_data).name} is yours.")
        return redirect(request.path)
    earned, purse = totals(warlord.seat_id)
    mustered = known_musters(viewer, warlord).filter(is_current=True)
    offers = [(offer, offer.price - purse) for offer in advancement.offers(viewer.campaign.rules, warlord.estate)]
    context = {"offers": offers, "mustered_for": mustered.values_list("participant__battle__number", flat=True).first()}
    return page(request, viewer, "warlords/advance.html", warlord=warlord, earned=earned, purse=purse, **context)
