"""The list of a round's battles."""

from collections.abc import Iterable
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.models import Bye, Campaign, Round, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.results.recorded_games import may_record_any
from campaigns.queries.rounds.tables import round_tables
from campaigns.text.rounds import round_title
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import page


@require_safe
def battle_list(request: HttpRequest, slug: str, number: int | None = None) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    if number is not None and not 1 <= number <= campaign.round_number:
        raise Http404
    round_number = number or campaign.round_number
    # These are fetched only if the template's cached fragments are out of date.
    tables = cache(lambda: round_tables(campaign, round_number))

    def shown_round() -> Round | None:
        return tables()[0].fight.battle.round if tables() else None

    return page(
        request,
        viewer,
        "rounds/battles.html",
        tab="battles",
        preview_title=f"{campaign.name}, round {round_number}",
        heading=lambda: _heading(campaign, round_number, shown_round()),
        round=shown_round,
        round_number=round_number,
        round_numbers=range(1, campaign.round_number + 1),
        may_record=may_record_any(viewer),
        tables=tables,
        byes=lambda: _warlords_with_byes(campaign.pk, round_number),
    )


@prepared
def _warlords_with_byes(campaign: int, round_number: int) -> Iterable[Warlord]:
    byes = Bye.objects.filter(round__campaign=campaign, round__number=round_number).values("seat")
    return Warlord.objects.filter(seat__in=byes, heads_line=True).select_related("seat").order_by("number")


def _heading(campaign: Campaign, number: int, round_: Round | None) -> str:
    return round_title(number, round_.name if round_ else "", campaign.planned_rounds) if number else "Battles"
