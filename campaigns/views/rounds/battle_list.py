"""The list of a round's battles."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.queries.results.recorded_games import may_record_any
from campaigns.queries.rounds.listing import RoundListing
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import page


@require_safe
def battle_list(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    if number is not None and not 1 <= number <= campaign.round_number:
        raise Http404
    round_number = number or campaign.round_number
    return page(
        request,
        viewer,
        "rounds/battles.html",
        tab="battles",
        preview_title=f"{campaign.name}, round {round_number}",
        listing=RoundListing(campaign, round_number),
        round_number=round_number,
        round_numbers=range(1, campaign.round_number + 1),
        may_record=may_record_any(viewer),
    )
