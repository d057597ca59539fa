"""Filters and functions for the pages of the levy and the orders."""

from campaigns.access import Viewer
from campaigns.models import Participant
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import totals
from campaigns.rules.warlords.advancement import Offer, offers
from campaigns.templating.library import Library
from campaigns.text.armies import army_text

register = Library()
register.function(army_text)


@register.function
def affordable_rank(viewer: Viewer, participant: Participant) -> Offer | None:
    """The next rank, if the viewer could buy it now for a warlord who has yet to roll. It takes at most one query."""
    seat = participant.seat
    if viewer.is_lent or not viewer.may_manage(seat) or obstacles.to_buy(viewer, seat):
        return None
    for offer in offers(viewer.campaign.rules, participant.warlord.estate):
        if offer.item == "rank" and not offer.problem(totals(seat.pk).purse):
            return offer.made_to(participant.warlord.pronouns)
    return None


@register.filter
def last_to_seal(participant: Participant) -> str:
    """Whose seal will reveal his orders."""
    return "your opponent" if len(participant.others) == 1 else "the last warlord"


@register.filter
def spelled_out(unit: str) -> str:
    """The unit of army size, for where a player first meets it. A campaign's own unit is left as it is."""
    return "AP (army points)" if unit == "AP" else unit


@register.filter
def revealed_army_text(participant: Participant) -> str:
    rules = participant.battle.rules
    return army_text(rules, rules.domain(participant.domain), participant.orders, participant.warlord.name)
