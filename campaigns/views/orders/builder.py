"""Rolling the levy, and the army builder."""

from collections.abc import Mapping, Sequence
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
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.builder import builder
from campaigns.queries.orders.envelopes import OwnEnvelope, last_army, own_envelope
from campaigns.queries.orders.sealing import SealWarning, seal_warning, why_final
from campaigns.rules.orders import fill
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.stance import Terms
from campaigns.rules.refusal import Refusal
from campaigns.text.events.scenarios import OrdersBegunAgain
from campaigns.views.battles.page import battle_response
from campaigns.views.loaders import is_passing, own_participant_or_404
from campaigns.views.responses import get_or_post, page, refusals_shown_on, wants_parts


@require_POST
def roll(request: HttpRequest, slug: str, number: int, index: int) -> HttpResponse:
    viewer, fight, participant = own_participant_or_404(request, slug, number, index)
    form = LevyForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            actions.roll_levy(by=viewer, participant=participant, **form.cleaned_data)
            return redirect(fight.battle)
    return battle_response(request, viewer, fight, errors=errors_in_words(form), typed=request.POST.get("typed", ""))


@dataclass(frozen=True)
class BuilderVisit:
    """One request to the builder, with all that it has loaded."""

    request: HttpRequest
    viewer: Viewer
    fight: Fight
    participant: Participant
    envelope: OwnEnvelope
    terms: Terms

    @property
    def is_shared(self) -> bool:
        return self.viewer.is_lent or is_passing(self.request, self.fight)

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
    stance = request.POST.get("stance") or (kept and kept.stance)
    muster = envelope.muster.owning(participant.warlord.owned)
    terms = next((choice for choice in muster.choices if choice.stance.key == stance), None)
    if not terms:
        return redirect(fight.battle)
    visit = BuilderVisit(request, viewer, fight, participant, envelope, terms)
    if request.method != "POST":
        return _open(visit, kept)
    if request.POST.get("do") == "choose":
        return _choose_stance(visit, kept)
    return _receive_army(visit)


def _say_why_closed(request: HttpRequest, fight: Fight, participant: Participant) -> None:
    """Say why a POST changed nothing.

    The revealed orders themselves may be sent again, if the first answer was lost. That is no error, so it is not told.
    """
    if request.method != "POST":
        return
    if recorded := obstacles.to_use_armies(fight.battle):
        messages.error(request, f"Nothing was sealed. {recorded.message}")
    elif fight.battle.is_revealed:
        form = ArmyForm(request.POST, fight.rules.domain(participant.domain))
        sent = replace(form.orders(request.POST.get("stance", "")), ambushes=())
        if sent != participant.orders:
            messages.error(request, "Both sides have been revealed, so nothing was changed.")
    elif participant.final:
        messages.info(request, "Your orders are sealed and final.")
    elif fight.battle.has_mark(OrdersBegunAgain()):
        message = "Nothing was sealed, as the scenario has changed. Read it below. You keep your dice and saved draft."
        messages.warning(request, message)
    else:
        messages.error(request, "This side is not ready for orders, so nothing was changed.")


def _open(visit: BuilderVisit, kept: Orders | None) -> HttpResponse:
    start = kept if kept and kept.stands else fill.start(visit.terms, visit.envelope.roster)
    return _show(visit, start, visit.envelope.version)


def _choose_stance(visit: BuilderVisit, kept: Orders | None) -> HttpResponse:
    stance = visit.terms.stance.key
    # A new draft has no stands. If he never touches it, a deadline then seals default orders, not the bare minimum.
    draft = replace(kept, stance=stance) if kept else Orders(stance, {})
    actions.save_draft(by=visit.viewer, participant=visit.participant, orders=draft, version=visit.envelope.version)
    if "HX-Request" in visit.request.headers:
        return _open(visit, draft)
    return redirect(visit.request.path)


def _receive_army(visit: BuilderVisit) -> HttpResponse:
    """`do` is seal, fill or save. With none, it is the builder saving a draft as he goes."""
    posted = visit.request.POST
    form = OrdersForm(posted, visit.terms.domain)
    chosen = form.orders(visit.terms.stance.key)
    version = form.cleaned_data.get("version", visit.envelope.version)
    sealing = posted.get("do") == "seal" or "anyway" in posted
    if not form.is_valid():
        return _show(visit, chosen, version, typed=posted.dict(), errors=errors_in_words(form), seal_failed=sealing)
    if posted.get("do") == "fill":
        chosen = _filled(visit, chosen)
    warning = _unconfirmed_warning(visit, form, chosen) if sealing else None
    try:
        if sealing and not warning:
            actions.seal_orders(
                by=visit.viewer, participant=visit.participant, orders=chosen, version=version, shared=visit.is_shared
            )
            return redirect(visit.fight.battle)
        actions.save_draft(by=visit.viewer, participant=visit.participant, orders=chosen, version=version)
    except Refusal as refused:
        if sealing and refused.code == "stale-orders":
            # This page tells him of the other seal, so his next seal may replace it.
            version = refused.problems[0].figures["version"]
        errors = [problem.message for problem in refused.problems]
        return _show(visit, chosen, version, errors=errors, seal_failed=sealing)
    return _show(visit, chosen, version, saved=True, warning=warning)


def _filled(visit: BuilderVisit, chosen: Orders) -> Orders:
    """An army that he has not touched is filled to resemble his roster, or else his last army."""
    is_untouched = chosen.stands == fill.start(visit.terms, {}).stands
    model = None
    if is_untouched:
        model = visit.envelope.roster or last_army(visit.participant)
    return fill.fill(visit.terms, chosen, model)


def _unconfirmed_warning(visit: BuilderVisit, form: OrdersForm, chosen: Orders) -> SealWarning | None:
    if chosen == visit.envelope.sealed:
        return None
    warning = seal_warning(visit.terms, chosen, visit.finality, promised_replaceable=form.cleaned_data["replaceable"])
    return warning if warning and warning.token != form.cleaned_data["anyway"] else None


def _show(
    visit: BuilderVisit,
    shown: Orders,
    version: int,
    *,
    typed: Mapping[str, Any] | None = None,
    errors: Sequence[str] = (),
    seal_failed: bool = False,
    saved: bool = False,
    warning: SealWarning | None = None,
) -> HttpResponse:
    """Draw the builder. Its fields hold what was `typed`, if that is given, and otherwise the orders `shown`."""
    built = builder(visit.terms, shown, typed or army_fields(visit.terms.domain, shown))
    return page(
        visit.request,
        visit.viewer,
        "orders/builder_form.html" if wants_parts(visit.request) else "orders/builder.html",
        tab="battles",
        participant=visit.participant,
        terms=visit.terms,
        builder=built,
        version=version,
        finality=visit.finality,
        roster_cut=visit.envelope.roster_cut,
        errors=built.not_listed(errors),
        seal_failed=seal_failed,
        saved=saved,
        warning=warning,
    )
