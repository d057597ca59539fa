"""A player's own warlord: creating him, his roster and stands, and spending honor."""

import re
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.warlords import editing
from campaigns.forms.base import errors_in_words
from campaigns.forms.orders import ArmyForm, army_fields
from campaigns.forms.warlords.editing import OwnedStandsForm, PronounForm, PurchaseForm, WarlordForm
from campaigns.models import Warlord
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import totals
from campaigns.queries.orders.builder import troop_rows, warlord_about
from campaigns.queries.orders.levies import known_musters
from campaigns.queries.realm.events import RISES
from campaigns.queries.realm.spoils import fief_of_latest_purchase, has_unheld_fief
from campaigns.queries.results.recorded_games import recorded_games_of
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
    seat = seat_or_404(viewer, number)
    if not viewer.may_manage(seat):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_create_warlord(viewer.campaign, seat), viewer.campaign):
        return answer
    form = WarlordForm(posted(request), viewer.campaign.rules)
    is_own = viewer.holds(seat.pk)
    return form_page(
        request,
        viewer,
        form,
        lambda: editing.create_warlord(by=viewer, seat=seat, **form.cleaned_data),
        back=path_to("campaign" if is_own else "players", slug),
        title="Create your warlord" if is_own else f"Create a warlord for {seat.name}",
        intro="Your warlord leads your army, and rises in rank by earning honor. "
        "You can change all this until you roll the dice for your first battle.",
        button="Raise the banner",
    )


def _viewer_and_living_warlord(request: HttpRequest, slug: str, number: int) -> tuple[Viewer, Warlord]:
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    if not warlord.heads_line:
        raise PermissionDenied(f"{warlord.name} no longer leads the family.")
    return viewer, warlord


class _FixedFields(NamedTuple):
    names: list[str]
    reason: str


def _fixed_fields(viewer: Viewer, warlord: Warlord) -> _FixedFields:
    """The fields that the viewer knows he cannot change."""
    if not viewer.may_manage(warlord.seat):
        return _FixedFields(["motivation", "domain"], "Only the warlord’s own player chooses motivation and domain.")
    if known_musters(viewer, warlord).exists():
        return _FixedFields(
            ["motivation", "domain"], f"{warlord.name} has rolled for a battle, so motivation and domain are fixed."
        )
    if recorded_games_of(warlord).exists():
        return _FixedFields(["motivation", "domain"], f"{warlord.name} has fought, so motivation and domain are fixed.")
    if warlord.generation > 1:
        return _FixedFields(["domain"], "An heir keeps the family’s domain.")
    return _FixedFields([], "")


@get_or_post
def edit(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _viewer_and_living_warlord(request, slug, number)
    if not (viewer.is_organizer or viewer.holds(warlord.seat_id)):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), warlord):
        return answer
    current = {
        "name": warlord.name,
        "pronoun": warlord.pronoun,
        "motivation": warlord.motivation,
        "domain": warlord.domain,
    }
    form = WarlordForm(posted(request), viewer.campaign.rules, **current)
    fixed = _fixed_fields(viewer, warlord)
    # A page opened before a field became fixed still sends it. Keep it then, so that the change is refused.
    for name in fixed.names:
        if name not in request.POST:
            del form.fields[name]
    return form_page(
        request,
        viewer,
        form,
        lambda: editing.change_warlord(by=viewer, warlord=warlord, **(current | form.cleaned_data)),
        back=warlord.get_absolute_url(),
        title=f"Change {warlord.name}",
        intro=fixed.reason,
        button="Save",
    )


@get_or_post
def pronoun(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    """For a warlord who can no longer be edited: one who has fallen, or the house's, or in a season that has ended."""
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    if not (viewer.is_organizer or viewer.holds(warlord.seat_id)):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), warlord):
        return answer
    form = PronounForm(posted(request), initial={"pronoun": warlord.pronoun})
    return form_page(
        request,
        viewer,
        form,
        lambda: editing.change_pronoun(by=viewer, warlord=warlord, **form.cleaned_data),
        back=warlord.get_absolute_url(),
        title=f"Change the pronoun of {warlord.name}",
        button="Save",
    )


@get_or_post
def roster(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _viewer_and_living_warlord(request, slug, number)
    if not viewer.holds(warlord.seat_id):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), warlord):
        return answer
    rules = viewer.campaign.rules
    domain = rules.domain(warlord.domain)
    household = fill.roster_budget(rules, warlord.estate)
    typed = request.POST.dict()
    if not typed:
        saved = fill.trimmed(domain, household, warlord.roster)
        typed = army_fields(domain, Orders("", saved))
    form = ArmyForm(typed, domain)
    stands = form.orders("").stands
    if request.POST.get("do") and form.is_valid():
        with refusals_shown_on(form):
            editing.save_roster(by=viewer, warlord=warlord, stands=stands)
            messages.success(request, "Your roster is saved. It will start each new army.")
            return redirect(warlord)
    problems = legality.roster_problems(rules, domain, household, stands)
    errors = [*errors_in_words(form), *(problem.message for problem in problems)]
    return page(
        request,
        viewer,
        "warlords/roster_total.html" if wants_parts(request) else "warlords/roster.html",
        warlord=warlord,
        errors=list(dict.fromkeys(errors)),
        rows=troop_rows(domain, rules.unit, typed),
        cost=army.cost(domain, stands),
        household=household,
        domain=domain,
        cut=fill.roster_cut(rules, domain, warlord.estate, warlord.roster),
        about_warlord=warlord_about(domain, rules.unit),
    )


@get_or_post
def owned_stands(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _viewer_and_living_warlord(request, slug, number)
    if not viewer.holds(warlord.seat_id):
        raise PermissionDenied(NOT_YOURS)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), warlord):
        return answer
    domain = viewer.campaign.rules.domain(warlord.domain)
    form = OwnedStandsForm(posted(request), domain, warlord.owned, warlord.owned_version)

    def save() -> None:
        editing.save_owned_stands(by=viewer, warlord=warlord, stands=form.stands, version=form.cleaned_data["version"])
        messages.success(request, "Your stands are saved. “Fill for me” will keep within them.")

    return form_page(
        request,
        viewer,
        form,
        save,
        back=_battle_left(request, slug) or warlord.get_absolute_url(),
        template="warlords/owned_stands.html",
        title="The stands that you own",
        button="Save",
    )


def _battle_left(request: HttpRequest, slug: str) -> str:
    """The address of the battle from which he came, if `?battle=` names one."""
    number = request.GET.get("battle", "")
    return path_to("battle", slug, int(number)) if re.fullmatch(r"[0-9]{1,6}", number) else ""


class _ShownOffer(NamedTuple):
    offer: advancement.Offer
    # How much more honor he needs for it.
    shortfall: int
    is_land_left: bool

    @property
    def remark(self) -> str:
        effect = f"{self.offer.effect}."
        if self.is_land_left and self.offer.item in RISES:
            effect += " It brings a fief."
        return f"{effect} You need {self.shortfall} more." if self.shortfall else effect

    @property
    def is_affordable_rank(self) -> bool:
        return self.offer.item == "rank" and not self.shortfall


@get_or_post
def advance(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, warlord = _viewer_and_living_warlord(request, slug, number)
    if not viewer.may_manage(warlord.seat):
        raise PermissionDenied(NOT_YOURS)
    if viewer.campaign.rules.event:
        raise Http404
    if answer := turned_away(request, obstacles.to_buy(viewer, warlord.seat), warlord):
        return answer
    form = PurchaseForm(posted(request))
    if form.is_valid():
        with refusals_flashed(request):
            bought = editing.buy(by=viewer, warlord=warlord, **form.cleaned_data)
            fief = fief_of_latest_purchase(viewer.campaign, warlord.seat_id, bought.item)
            with_fief = f", and with it the fief of {fief}" if fief else ""
            messages.success(request, f"{bought.name} is yours{with_fief}.")
        return redirect(request.get_full_path())
    earned, purse = totals(warlord.seat_id)
    offers = [offer.made_to(warlord.pronouns) for offer in advancement.offers(viewer.campaign.rules, warlord.estate)]
    musters = known_musters(viewer, warlord).filter(is_current=True)
    is_land_left = has_unheld_fief(viewer.campaign)
    return page(
        request,
        viewer,
        "warlords/advance.html",
        warlord=warlord,
        battle_left=_battle_left(request, slug),
        earned=earned,
        purse=purse,
        offers=[_ShownOffer(offer, max(offer.price - purse, 0), is_land_left) for offer in offers],
        mustered_for=musters.values_list("participant__battle__number", flat=True).first(),
    )
