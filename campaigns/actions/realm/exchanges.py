"""A winner picks other spoils."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.realm.holdings import enter
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import writing
from campaigns.models import Battle, LandEvent
from campaigns.queries.realm.events import realm_of
from campaigns.queries.realm.exchanges import ExchangeOffer, own_participant
from campaigns.rules.realm.holdings import battle_titles
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.spoils import SpoilsExchanged


def exchange_spoils(*, by: Viewer, battle: Battle, returned: int, fief: int, version: str) -> None:
    """Give back one fief and pick another. Sending the same exchange again changes nothing."""
    with writing(by) as act:
        fight = act.fight(battle)
        own = own_participant(act.by, fight)
        if not own:
            raise PermissionDenied("Only the winner can pick other spoils.")
        realm = realm_of(act.campaign)
        offer = ExchangeOffer(fight, own, realm)
        if _is_made(offer, returned, fief):
            act.is_public = False
            return
        refuse_if(offer.obstacle)
        if version != offer.version:
            raise refusal("stale", "The land has changed since you opened the page, so nothing was done. Pick again.")
        if fief not in offer.alternatives.get(returned, ()):
            raise refusal("not-allowed", "Your spoils do not allow that fief. Pick one from the list.")
        assert realm
        assert fight.battle.moment
        exchange = LandEvent(
            kind=LandEvent.Kind.EXCHANGE, seat=own.seat, battle=fight.battle, returned=returned, fief=fief
        )
        enter(act, realm, exchange)
        geography = realm.geography
        rows = act.campaign.land_changes.filter(battle=fight.battle.moment).order_by("pk")
        fight.battle.name_from_spoils = battle_titles(geography, [row.change for row in rows])[fight.battle.moment]
        exchanged = SpoilsExchanged(
            warlord=warlord_ref(own), returned=geography.fief(returned).name, fief=geography.fief(fief).name
        )
        act.record(exchanged, fight=fight)


def _is_made(offer: ExchangeOffer, returned: int, fief: int) -> bool:
    """It is his latest exchange for the battle, and still stands."""
    battle = offer.fight.battle
    seat = offer.participant.seat
    latest = LandEvent.objects.filter(battle=battle, seat=seat).order_by("moment").last()
    if not (offer.realm and latest and (latest.returned, latest.fief) == (returned, fief)):
        return False
    return battle.campaign.land_changes.filter(battle=battle.moment, moment=latest.moment).exists()
