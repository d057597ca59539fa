"""The page on which a winner picks other spoils."""

from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.realm.exchanges import exchange_spoils
from campaigns.forms.spoils import ExchangeForm
from campaigns.models import Campaign
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.exchanges import ExchangeOffer, own_participant
from campaigns.queries.realm.lords import lords_of
from campaigns.queries.realm.small_maps import SmallMap
from campaigns.rules.realm.spoils import spoils_of
from campaigns.rules.words import capitalized
from campaigns.text import spoils as words
from campaigns.views.loaders import fight_or_404, member_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, refusals_flashed

# How many of the choices are listed at first, and outlined on the map.
NEAREST = 6


class _FiefChoice(NamedTuple):
    number: int
    name: str
    state: str


@get_or_post
def exchange(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    own = own_participant(viewer, fight)
    if not own:
        raise PermissionDenied("Only the winner can pick other spoils.")
    if request.method == "POST":
        form = ExchangeForm(request.POST)
        if not form.is_valid():
            messages.error(request, "Pick a fief (a piece of land) from the list.")
            return redirect(request.get_full_path())
        with refusals_flashed(request):
            exchange_spoils(by=viewer, battle=fight.battle, **form.cleaned_data)
            returned, fief = form.cleaned_data["returned"], form.cleaned_data["fief"]
            messages.success(request, _exchange_in_words(viewer.campaign, returned, fief))
            return redirect(fight.battle)
    offer = ExchangeOffer(fight, own, realm_of(viewer.campaign))
    if request.method == "POST":
        return redirect(fight.battle if offer.obstacle else request.get_full_path())
    return turned_away(request, offer.obstacle, fight.battle) or _choices_page(request, viewer, offer)


def _exchange_in_words(campaign: Campaign, returned: int, fief: int) -> str:
    realm = realm_of(campaign)
    if not realm:  # The map has just been turned off.
        return "Your spoils have been changed."
    old, new = (realm.geography.fief(number).name for number in (returned, fief))
    return f"You have given up {old}, and picked {new} instead."


def _choices_page(request: HttpRequest, viewer: Viewer, offer: ExchangeOffer) -> HttpResponse:
    assert offer.realm
    geography = offer.realm.geography
    won = list(offer.alternatives)
    returned = next((fief for fief in won if str(fief) == request.GET.get("fief")), won[0])
    lords = lords_of(viewer.campaign)
    names = {seat: lord.name for seat, lord in lords.items()}
    others = offer.alternatives[returned]
    choices = [
        _FiefChoice(fief, geography.fief(fief).name, capitalized(words.state(offer.land.holdings[fief], names)))
        for fief in others
    ]
    description = "The nearest of the fiefs that you can pick are outlined."
    return page(
        request,
        viewer,
        "spoils/exchange.html",
        tab="battles",
        title="Pick other spoils",
        battle=offer.fight.battle,
        version=offer.version,
        verb=words.verb(spoils_of(offer.fight.rules, offer.participant.stance)),
        returned=geography.fief(returned),
        kept=[geography.fief(fief) for fief in won if fief != returned],
        nearest=choices[:NEAREST],
        further=choices[NEAREST:],
        map=SmallMap(viewer.campaign, offer.realm, lords, description, others[:NEAREST], also_shown=[returned]),
    )
