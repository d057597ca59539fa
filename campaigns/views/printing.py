"""The pages that are meant for paper."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.seats.links import invite
from campaigns.forms.base import Form
from campaigns.models import Warlord
from campaigns.pictures.qr import qr_svg
from campaigns.queries import printing
from campaigns.queries.battles.fights import round_fights
from campaigns.queries.ledger.events import totals
from campaigns.queries.standings import standings
from campaigns.rules.results.report import Fate
from campaigns.rules.warlords import advancement, heraldry
from campaigns.views.loaders import fight_or_404, organizer_or_404, viewer_or_404, warlord_or_404
from campaigns.views.responses import absolute, page, posted, refusals_shown_on


def _sheet(request: HttpRequest, viewer: Viewer, name: str, title: str, **context: object) -> HttpResponse:
    defaults = {"rules": viewer.campaign.rules, "back": viewer.campaign.get_absolute_url(), "now": ambient.now()}
    return page(request, viewer, f"printing/{name}.html", title=title, **defaults | context)


@require_safe
def battle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    title, back = f"Battle {number}", fight.battle.get_absolute_url()
    if not fight.battle.is_revealed:
        return page(request, viewer, "printing/unrevealed.html", title=title, back=back)
    owner = next(
        (participant for participant in fight.commanded(viewer) if str(participant.index) == request.GET.get("side")),
        None,
    )
    if "side" in request.GET and not owner:
        raise PermissionDenied("You do not command that side.")
    url = absolute(request, reverse("report", args=[slug, number]))
    return _sheet(
        request,
        viewer,
        "battle",
        title,
        back=back,
        battle=fight.battle,
        rules=fight.rules,
        sheet=printing.battle_sheet(viewer, fight, owner),
        owner=owner,
        may_report=bool(fight.speaks_for(viewer)) or viewer.is_organizer,
        fates=list(Fate),
        url=url,
        qr=qr_svg(url, "QR code of the result form"),
    )


@require_safe
def warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found, rules = warlord_or_404(viewer, number), viewer.campaign.rules
    return _sheet(
        request,
        viewer,
        "warlord",
        found.name,
        warlord=found,
        back=found.get_absolute_url(),
        blazon=heraldry.blazon(found.arms),
        rank=rules.rank(found.rank).name,
        household=rules.amount(rules.household(found.rank, found.esteem)),
        motivation=next((one.name for one in rules.motivations if one.key == found.motivation), found.motivation),
        domain=next((one.name for one in rules.domains if one.key == found.domain), found.domain),
        offers=advancement.offers(rules, found.estate) if found.heads_line else [],
        battles=printing.battles_of(found),
        causes=printing.honor_by_cause(found),
        totals=totals(found.seat_id),
    )


@require_safe
def pairings(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    round_ = get_object_or_404(viewer.campaign.rounds, number=number)
    byes = Warlord.objects.filter(seat__byes__round=round_, heads_line=True).select_related("seat").order_by("number")
    paired = round_fights(viewer.campaign, number)
    return _sheet(request, viewer, "pairings", f"Pairings for round {number}", round=round_, fights=paired, byes=byes)


@require_safe
def table(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    rows = [(row, viewer.campaign.rules.rank(row.warlord.rank).name) for row in standings(viewer.campaign)]
    return _sheet(request, viewer, "standings", "Standings", rows=rows)


def invitations(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, form = organizer_or_404(request, slug), Form(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            urls = [(seat, absolute(request, reverse("link", args=[token]))) for seat, token in invite(by=viewer)]
            cards = [(seat, url, qr_svg(url, f"QR code of the link for {seat.name}")) for seat, url in urls]
            return _sheet(request, viewer, "invitations", "Invitation cards", cards=cards)
    intro = "Each unclaimed seat gets a card with a new link. Links that you handed out before still work."
    return page(request, viewer, "form.html", title="Invitation cards", intro=intro, form=form, button="Make the cards")
