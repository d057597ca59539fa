"""A round's dispatch as a page."""

from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Campaign
from campaigns.paths import absolute, path_to
from campaigns.queries.dispatch.rounds import round_dispatch
from campaigns.text.dispatch import MOST_CHARACTERS, chat_text
from campaigns.views.fragments import cached_text
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


def require_round(campaign: Campaign, number: int) -> None:
    if not 1 <= number <= campaign.round_number:
        raise Http404


@require_safe
def dispatch(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    require_round(campaign, number)
    # It is gathered only if the cached fragments are out of date.
    told = cache(lambda: round_dispatch(campaign, number))
    url = absolute(request, path_to("dispatch", slug, number))
    room = MOST_CHARACTERS - len(url) - 1
    key = f"{campaign.stamp}:{number}"
    return public_page(
        request,
        viewer,
        "dispatch/page.html",
        f"The dispatch of round {number}",
        tab="battles",
        number=number,
        dispatch=told,
        description=cached_text(f"dispatch_headline:{key}", lambda: told().headline),
        chat_text=cached_text(f"dispatch_text:{key}:{room}", lambda: chat_text(told(), most_characters=room)),
        page_url=url,
        filename=f"{slug}-round-{number}.png",
        earlier=number - 1,
        later=number + 1 if number < campaign.round_number else None,
    )
