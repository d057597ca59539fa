"""Turning the map off and on. Callers check access, and tell the chronicle."""

from django.db.models import Min

from campaigns.actions.realm.holdings import reconcile, rename_battles
from campaigns.actions.transaction import Act
from campaigns.models import LandEvent, Participant, Seat
from campaigns.queries.realm import drawing
from campaigns.rules.refusal import refuse_if


def switch_map(act: Act) -> None:
    """Call it once `has_map` has changed. A map that is off keeps its realm, exchanges and grants."""
    campaign = act.campaign
    if not campaign.has_map:
        rename_battles(campaign, {})
    elif drawing.stored_realm(campaign):
        _settle_latecomers(act)
        reconcile(campaign)
    else:
        refuse_if(drawing.to_have_map(campaign))


def _settle_latecomers(act: Act) -> None:
    settlings = act.campaign.land_events.filter(kind=LandEvent.Kind.SETTLING)
    lines = act.campaign.seats.filter(warlords__heads_line=True)
    for seat in lines.exclude(pk__in=settlings.values("seat")).order_by("number"):
        moment = _first_moment(act, seat)
        round_number = 0 if moment else act.campaign.round_number
        act.campaign.land_events.create(
            kind=LandEvent.Kind.SETTLING, seat=seat, moment=moment or act.next_moment(), round=round_number
        )


def _first_moment(act: Act, seat: Seat) -> int | None:
    """Of a battle or an entry in the ledger. A replay settles a player before anything else of the same moment."""
    fought = Participant.objects.filter(seat=seat).aggregate(first=Min("battle__moment"))["first"]
    entered = act.campaign.ledger.filter(seat=seat).aggregate(first=Min("moment"))["first"]
    return min(filter(None, (fought, entered)), default=None)
