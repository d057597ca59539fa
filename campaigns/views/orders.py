"""Rolling the levy, and the army builder."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import Viewer
from campaigns.actions import orders as actions
from campaigns.forms.army import OrdersForm, army_fields
from campaigns.forms.base import errors_in_words
from campaigns.forms.season import LevyForm
from campaigns.models import Side
from campaigns.queries.builder import builder
from campaigns.queries.envelopes import OwnEnvelope, last_army, own_envelope
from campaigns.rules import fill
from campaigns.rules.army import Orders
from campaigns.rules.refusal import Refusal
from campaigns.rules.stance import Terms
from campaigns.views.battles import battle_response
from campaigns.views.loaders import PASSING, own_side_or_404
from campaigns.views.pages import get_or_post, page, refusals_shown_on


@require_POST
def roll(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer, fight, side = own_side_or_404(request, slug, number, index)
    form = LevyForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.roll_levy(by=viewer, side=side, typed=form.cleaned_data["typed"])
            return redirect(fight.battle)
    return battle_response(request, viewer, fight, errors=errors_in_words(form), typed=request.POST.get("typed", ""))


@get_or_post
def orders(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer, fight, side = own_side_or_404(request, slug, number, index)
    envelope = own_envelope(viewer, fight, side)
    if not envelope or side.final:
        if request.POST.get("do"):
            messages.error(request, _why_closed(side))
        return redirect(fight.battle)
    kept = envelope.draft or envelope.sealed
    asked = request.POST.get("stance") or request.GET.get("stance") or (kept and kept.stance)
    terms = next((terms for terms in envelope.muster.choices if terms.stance.key == asked), None)
    if not terms:
        messages.error(request, "Choose a stance first.")
        return redirect(fight.battle)
    if request.method == "POST":
        return _receive(request, viewer, side, envelope, terms)
    start = replace(kept, stance=terms.stance.key) if kept else fill.start(terms, envelope.roster)
    return _show(request, viewer, side, terms, start, envelope.version)


def _why_closed(side: Side) -> str:
    if side.battle.is_revealed:
        return "Both sides have been revealed, so nothing was changed."
    return (
        "Your orders are sealed and final."
        if side.final
        else "This side is not ready for orders, so nothing was changed."
    )


def _receive(request: HttpRequest, viewer: Viewer, side: Side, envelope: OwnEnvelope, terms: Terms) -> HttpResponse:
    """`do` is seal, fill or save. With none, it is the builder saving a draft as he goes."""
    form, do = OrdersForm(request.POST, terms.domain), request.POST.get("do")
    chosen, version = form.orders(terms.stance.key), form.cleaned_data.get("version", envelope.version)
    if not form.is_valid():
        return _show(
            request, viewer, side, terms, chosen, version, typed=request.POST.dict(), errors=errors_in_words(form)
        )
    try:
        if do == "seal":
            shared = request.session.get(PASSING) == side.battle_id
            actions.seal_orders(by=viewer, side=side, orders=chosen, version=version, shared=shared)
            return redirect(side.battle)
        if do == "fill":
            untouched = chosen.stands == fill.start(terms, {}).stands
            chosen = fill.fill(terms, chosen, (envelope.roster or last_army(side)) if untouched else None)
        actions.save_draft(by=viewer, side=side, orders=chosen, version=version)
    except Refusal as refused:
        if do == "seal" and refused.code == "stale-orders":
            version = refused.problems[0].figures["version"]  # He has been told; his next seal replaces.
        told = [problem.message for problem in refused.problems]
        return _show(request, viewer, side, terms, chosen, version, errors=told, unsealed=do == "seal")
    return _show(request, viewer, side, terms, chosen, version, saved=True)


def _show(
    request: HttpRequest, viewer: Viewer, side: Side, terms: Terms, shown: Orders, version: int, **context: Any
) -> HttpResponse:
    built = builder(terms, shown, context.pop("typed", None) or army_fields(terms.domain, shown))
    context["errors"] = [
        error for error in context.get("errors", []) if all(error != p.message for p in built.problems)
    ]
    context["passing"] = request.session.get(PASSING) == side.battle_id
    template = "army/orders.html"
    if "HX-Request" in request.headers:
        template = "army/orders.html#builder" if request.POST.get("do") else "army/summary.html"
    return page(request, viewer, template, tab="battles", side=side, builder=built, version=version, **context)
