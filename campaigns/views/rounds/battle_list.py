"""The list of a round's battles."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Bye, Warlord
from campaigns.queries.results.recorded_games import may_record_any
from campaigns.queries.rounds.tables import round_tables
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import page


@require_safe
def battle_list(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    if number is not None and not 1 <= number <= campaign.round_number:
        raise Http404
    round_number = number or campaign.round_number
    byes = Bye.objects.filter(round__campaign=campaign.pk, round__number=round_number).values("seat")
    return page(
        request,
        viewer,
        "rounds/battles.html",
        tab="battles",
        preview_title=f"{campaign.name}, round {round_number}",
        heading=_heading(round_number, campaign.planned_rounds),
        round_number=round_number,
        round_numbers=range(1, campaign.round_number + 1),
        may_record=may_record_any(viewer),
        # Fetched only if the template's cached fragment is out of date.
        tables=lambda: round_tables(campaign, round_number),
        byes=Warlord.objects.filter(seat__in=byes, heads_line=True).select_related("seat").order_by("number"),
    )


def _heading(round_number: int, planned_rounds: int | None) -> str:
    if not round_number:
        return "Battles"
    if planned_rounds:
        return f"Round {round_number} of {planned_rounds}"
    return f"Round {round_number}"
