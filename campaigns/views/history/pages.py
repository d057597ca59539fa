"""The pages that tell a campaign's story. Their data is lazy, so a cached fragment costs no query."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import Viewer
from campaigns.forms.history import ChronicleForm, ReceiptForm
from campaigns.queries.battles import proofs
from campaigns.queries.campaign.overview import Limits, Overview
from campaigns.queries.history import chronicle as chronicles
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.views.loaders import fight_or_404, viewer_or_404, warlord_or_404
from campaigns.views.responses import page


def _history(request: HttpRequest, viewer: Viewer, template: str, title: str, **context: Any) -> HttpResponse:
    context |= {"title": title, "home": f"/c/{viewer.campaign.slug}/"}
    shown = viewer.campaign.name if template == "campaign/overview.html" else title
    return page(request, viewer, template, preview_title=shown, **context)


@require_safe
def campaign(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = viewer.campaign
    annals = Overview(found, request.GET.get("sort", ""))
    news, headlines = cache(lambda: chronicles.latest_news(found.pk)), cache(lambda: chronicles.headlines(found))
    return _history(request, viewer, "campaign/overview.html", "Home", annals=annals, news=news, headlines=headlines)


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    annals = Overview(viewer.campaign, request.GET.get("sort", ""), Limits(rows=None, grid=24))
    return _history(request, viewer, "standings/page.html", "Standings", annals=annals)


@require_safe
def warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = warlord_or_404(viewer, number)
    life = WarlordProfile(viewer.campaign, found, whole="whole" in request.GET)
    powers = {"manages": viewer.may_manage(found.seat), "owns": viewer.holds(found.seat_id)}
    return _history(request, viewer, "warlords/profile.html", found.name, warlord=found, life=life, **powers)


@require_safe
def chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    form = ChronicleForm(request.GET) if request.GET else None
    if form:
        form.full_clean()
    chosen = {name: value for name, value in (form.cleaned_data if form else {}).items() if value is not None}
    context = {
        "leaf": chronicles.ChroniclePage(viewer.campaign, **chosen),
        "kinds": chronicles.Kind.choices,
        "form": form,
    }
    return _history(request, viewer, "history/chronicle.html", "Chronicle", tab="chronicle", **context)


@require_safe
def proof(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    found, form = proofs.dossiers(fight), ReceiptForm(request.GET if "kept" in request.GET else None)
    checks = [check for dossier in found for check in dossier.checks]
    context = {
        "fight": fight,
        "dossiers": found,
        "form": form,
        "matches": proofs.matching(found, form.cleaned_data["kept"]) if form.is_valid() else None,
        "left_behind": proofs.LEFT_BEHIND if proofs.LEFT_BEHIND in fight.battle.marks else "",
        "fails": any(check.fails for check in checks),
        "mended": any(not check.holds for check in checks),
    }
    return _history(request, viewer, "battles/proof.html", f"Fair play in battle {number}", tab="battles", **context)
