"""The pages that are meant for paper."""

from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.seats.links import invite
from campaigns.forms.base import Form
from campaigns.models import Participant, Warlord
from campaigns.paths import absolute, links_are_local, path_to
from campaigns.pictures.qr import public_qr_svg, qr_svg
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.campaign.overview import Overview
from campaigns.queries.ledger.events import totals
from campaigns.queries.printing.battle_sheet import FATE_LABELS, battle_sheet
from campaigns.queries.printing.pairings import printed_pairings
from campaigns.queries.printing.warlord_record import honor_by_cause, printed_battles
from campaigns.queries.results.recorded_games import may_record_any
from campaigns.rules.results.report import Fate
from campaigns.rules.rulebooks.ruleset import name_of
from campaigns.rules.warlords import advancement, heraldry
from campaigns.views.loaders import fight_or_404, organizer_or_404, viewer_or_404, warlord_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import page, posted, refusals_shown_on


def _sheet(request: HttpRequest, viewer: Viewer, name: str, title: str, **context: object) -> HttpResponse:
    defaults = {"rules": viewer.campaign.rules, "back": viewer.campaign.get_absolute_url(), "now": ambient.now()}
    return page(request, viewer, f"printing/{name}.html", title=title, **defaults | context)


@require_safe
def battle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_use_armies(fight.battle), fight.battle):
        return answer
    title = f"Battle {number}"
    back = fight.battle.get_absolute_url()
    if not fight.battle.is_revealed:
        return page(request, viewer, "printing/unrevealed.html", title=title, back=back)
    owner = _owner_of_copy(request, viewer, fight)
    report_url = absolute(request, path_to("report", slug, number))
    return _sheet(
        request,
        viewer,
        "battle",
        title,
        back=back,
        battle=fight.battle,
        rules=fight.rules,
        sheet=battle_sheet(viewer, fight, owner),
        owner=owner,
        may_report=bool(fight.speaks_for(viewer)) or viewer.is_organizer,
        fate_labels=FATE_LABELS,
        report_url=report_url,
        qr=public_qr_svg(report_url, "QR code of the result form"),
    )


@require_safe
def blank_battle(request: HttpRequest, slug: str) -> HttpResponse:
    """For a game without the site. Its fields are those of the form that records one, in the same order."""
    viewer = viewer_or_404(request, slug)
    record_url = absolute(request, path_to("who_played", slug))
    return _sheet(
        request,
        viewer,
        "blank_battle",
        "Battle sheet",
        sides=("One side", "The other"),
        fates=list(Fate),
        may_record=may_record_any(viewer),
        record_url=record_url,
        qr=public_qr_svg(record_url, "QR code of the form that records a game"),
    )


def _owner_of_copy(request: HttpRequest, viewer: Viewer, fight: Fight) -> Participant | None:
    """The participant whose secret copy is asked for, if one is. The parameter `side` gives his index."""
    if "side" not in request.GET:
        return None
    for participant in fight.commanded(viewer):
        if request.GET["side"] == str(participant.index):
            return participant
    raise PermissionDenied("You do not command that side.")


@require_safe
def warlord(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    found = warlord_or_404(viewer, number)
    rules = viewer.campaign.rules
    honor_earned, honor_to_spend = totals(found.seat_id)
    offers = advancement.offers(rules, found.estate) if found.heads_line else []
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
        motivation=name_of(rules.motivations, found.motivation),
        domain=name_of(rules.domains, found.domain),
        offers=[offer.made_to(found.pronouns) for offer in offers],
        battles=printed_battles(found),
        causes=honor_by_cause(found),
        honor_earned=honor_earned,
        honor_to_spend=honor_to_spend,
    )


@require_safe
def pairings(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    round_ = get_object_or_404(viewer.campaign.rounds, number=number)
    byes = Warlord.objects.filter(seat__byes__round=round_, heads_line=True).select_related("seat").order_by("number")
    title = f"Pairings for round {number}"
    paired = printed_pairings(viewer.campaign, number)
    return _sheet(request, viewer, "pairings", title, round=round_, pairings=paired, byes=byes)


@require_safe
def standings_sheet(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    return _sheet(request, viewer, "standings", "Standings", overview=Overview(viewer.campaign))


class InvitationCard(NamedTuple):
    player: str
    url: str
    qr: str


def _invitation_card(request: HttpRequest, player: str, token: str) -> InvitationCard:
    url = absolute(request, reverse("link", args=[token]))
    return InvitationCard(player, url, qr_svg(url, f"QR code of the link for {player}"))


def invitations(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = Form(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            cards = [_invitation_card(request, seat.name, token) for seat, token in invite(by=viewer)]
            return _sheet(request, viewer, "invitations", "Invitation cards", cards=cards)
    intro = "Each player who has not joined yet gets a card with a new link. Earlier links still work."
    if links_are_local(request):
        intro += (
            " Cards made now would work only on this computer."
            " For phones on the same network, first start the site with “dob serve --lan”."
        )
    return page(request, viewer, "form.html", title="Invitation cards", intro=intro, form=form, button="Make the cards")
