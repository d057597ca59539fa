"""The link to a player's calendar feed."""

from campaigns.access import Viewer
from campaigns.actions.seats.links import mint
from campaigns.actions.transaction import writing
from campaigns.models import Link


def new_feed(*, by: Viewer) -> str:
    """Mint the link, in place of any earlier one."""
    with writing(by, when_ended=True) as act:
        act.is_public = False
        seat = act.by.member()
        seat.links.filter(kind=Link.Kind.CALENDAR).delete()
        return mint(Link.Kind.CALENDAR, campaign=act.campaign, seat=seat)
