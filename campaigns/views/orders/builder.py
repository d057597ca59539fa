"""Rolling the levy, and the army builder."""

from dataclasses import dataclass, replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.actions.orders import commands as actions
from campaigns.forms.base import errors_in_words
from campaigns.forms.orders import ArmyForm, LevyForm, OrdersForm, army_fields
from campaigns.models import Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.builder import builder
from campaigns.queries.orders.envelopes import OwnEnvelope, last_army, own_envelope
from campaigns.queries.orders.sealing import Doubts, doubts_about, why_final
from campaigns.rules.orders import fill
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.stance import Terms
from campaigns.rules.refusal import Refusal
from campaigns.views.battles.page import battle_response
from campaigns.views.loaders import PASSING, own_participant_or_404
from campaigns.views.responses import get_or_post, page, refusals_shown_on, wants_parts


@require_POST
def roll(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer, fight, participant = own_participant_or_404(request, slug, number, index)
    form = LevyForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.roll_levy(by=viewer, participant=participant, typed=form.cleaned_data["typed"])
            return redirect(fight.battle)
    return battle_response(request, viewer, fight, errors=errors_in_words(form), typed=request.POST.get("typed", ""))


@dataclass(frozen=True)
class Building:
    """One request to the builder, with all that it has loaded."""

    request: HttpRequest
    viewer: Viewer
    fight: Fight
    participant: Participant
    envelope: OwnEnvelope
    terms: Terms

    @property
    def is_shared(self) -> bool:
        return self.viewer.is_lent or self.request.session.get(PASSING) == self.participant.battle_id

    @property
    def finality(self) -> str:
        return why_final(self.participant, shared=self.is_shared)


@get_or_post
def orders(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    """The stance is posted or comes from his draft. It is a secret, so it is never in the address."""
    viewer, fight, participant = own_participant_or_404(request, slug, number, index)
    envelope = own_envelope(viewer, fight, participant)
    if not envelope or participant.final:
        _say_why_closed(request, fight, participant)
        return redirect(fight.battle)
    kept = envelope.draft or envelope.sealed
    asked = request.POST.get("stance") or (kept and kept.stance)
    terms = next((terms for terms in envelope.muster.choices if terms.stance.key == asked), None)
    if not terms:
        return redirect(fight.battle)
    building = Building(request, viewer, fight, participant, envelope, terms)
    if request.method != "POST":
        return _open(building, kept)
    if request.POST.get("do") == "choose":
        return _choose(building, kept)
    return _receive(building)


def _say_why_closed(request: HttpRequest, fight: Fight, participant: Participant) -> None:
    """Nothing is said of a seal sent again after its answer was lost: the next page shows that it stands."""
    if request.method != "POST":
        return
    if fight.battle.is_revealed:
        form = ArmyForm(request.POST, fight.rules.domain(participant.domain))
        sent = replace(form.orders(request.POST.get("stance", "")), ambushes=())
        if sent != participant.orders:
            messages.error(request, "Both sides have been revealed, so nothing was changed.")
    elif participant.final:
        messages.info(request, "Your orders are sealed and final.")
    else:
        messages.error(request, "This side is not ready for orders, so nothing was changed.")


def _open(building: Building, kept: Orders | None) -> HttpResponse:
    start = kept if kept and kept.stands else fill.start(building.terms, building.envelope.roster)
    return _show(building, start, building.envelope.version)


def _choose(building: Building, kept: Orders | None) -> HttpResponse:
    """Until he touches the army the draft has no stands, so that a deadline gives default orders, not a bare start."""
    stance = building.terms.stance.key
    draft = replace(kept, stance=stance) if kept else Orders(stance, {})
    actions.save_draft(
        by=building.viewer, participant=building.participant, orders=draft, version=building.envelope.version
    )
    if "HX-Request" in building.request.headers:
        return _open(building, draft)
    return redirect(building.request.path)


def _receive(building: Building) -> HttpResponse:
    """`do` is seal, fill or save. With none, it is the builder saving a draft as he goes."""
    posted, terms = building.request.POST, building.terms
    form = OrdersForm(posted, terms.domain)
    chosen = form.orders(terms.stance.key)
    version = form.cleaned_data.get("version", building.envelope.version)
    sealing = posted.get("do") == "seal" or "anyway" in posted
    if not form.is_valid():
        return _show(building, chosen, version, typed=posted.dict(), errors=errors_in_words(form), unsealed=sealing)
    if posted.get("do") == "fill":
        chosen = _filled(building, chosen)
    doubts = _open_doubts(building, form, chosen) if sealing else None
    order = {"by": building.viewer, "participant": building.participant, "orders": chosen, "version": version}
    try:
        if sealing and not doubts:
            actions.seal_orders(**order, shared=building.is_shared)
            return redirect(building.fight.battle)
        actions.save_draft(**order)
    except Refusal as refused:
        if sealing and refused.code == "stale-orders":
            version = refused.problems[0].figures["version"]  # He has been told; his next seal replaces.
        told = [problem.message for problem in refused.problems]
        return _show(building, chosen, version, errors=told, unsealed=sealing)
    return _show(building, chosen, version, saved=True, doubts=doubts)


def _filled(building: Building, chosen: Orders) -> Orders:
    untouched = chosen.stands == fill.start(building.terms, {}).stands
    model = (building.envelope.roster or last_army(building.participant)) if untouched else None
    return fill.fill(building.terms, chosen, model)


def _open_doubts(building: Building, form: OrdersForm, chosen: Orders) -> Doubts | None:
    if chosen == building.envelope.sealed:
        return None
    promised = form.cleaned_data["replaceable"]
    doubts = doubts_about(building.terms, chosen, building.finality, promised_replaceable=promised)
    return doubts if doubts and doubts.token != form.cleaned_data["anyway"] else None


def _show(building: Building, shown: Orders, version: int, **context: Any) -> HttpResponse:
    terms = building.terms
    built = builder(terms, shown, context.pop("typed", None) or army_fields(terms.domain, shown))
    listed = {problem.message for problem in built.problems}
    context |= {
        "errors": [error for error in context.get("errors", []) if error not in listed],
        "participant": building.participant,
        "terms": terms,
        "builder": built,
        "version": version,
        "finality": building.finality,
        "roster_cut": building.envelope.roster_cut,
    }
    template = "orders/builder.html#builder" if wants_parts(building.request) else "orders/builder.html"
    return page(building.request, building.viewer, template, tab="battles", **context)
