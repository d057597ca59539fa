"""Filters and functions for the land that battles win, and for their names. None makes a query while the map is off."""

from collections.abc import Iterable
from typing import Any

from campaigns.access import Viewer
from campaigns.models import Participant
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.battles.names import may_name
from campaigns.queries.orders.builder import StanceAdvice
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.exchanges import ExchangeOffer, own_participant
from campaigns.queries.realm.lords import lords_of
from campaigns.queries.realm.small_maps import SmallMap
from campaigns.queries.realm.spoils import battle_spoils, forecasts, with_spoils
from campaigns.templating.library import Library

register = Library()
register.function(with_spoils)


@register.part("spoils/card.html")
def spoils_card(viewer: Viewer, fight: Fight) -> dict[str, Any]:
    """Never cache it: only a winner who has not rolled again is offered an exchange."""
    campaign = viewer.campaign
    realm = realm_of(campaign) if fight.battle.status == Status.CONFIRMED else None
    if not realm:
        return {}
    spoils = battle_spoils(realm, fight)
    own = own_participant(viewer, fight)
    description = "The fiefs of this battle are outlined."
    return {
        "viewer": viewer,
        "campaign": campaign,
        "battle": fight.battle,
        "spoils": spoils,
        "map": SmallMap(campaign, realm, lords_of(campaign), description, spoils.fiefs) if spoils.fiefs else None,
        "may_exchange": own and not ExchangeOffer(fight, own, realm).obstacle,
    }


@register.function
def with_forecasts(participant: Participant, advice: Iterable[StanceAdvice]) -> list[tuple[StanceAdvice, str]]:
    """Each stance with the land that it would win."""
    told = forecasts(participant)
    return [(stance, told.get(stance.key, "")) for stance in advice]


@register.filter
def is_offered_naming(viewer: Viewer, fight: Fight) -> bool:
    """Not before there is a battle to tell of."""
    battle = fight.battle
    has_story = battle.status == Status.CONFIRMED or bool(battle.given_name)
    return has_story and may_name(viewer, fight) and not obstacles.to_write(viewer.campaign)
