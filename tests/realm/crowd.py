"""A club as large as a map has room for."""

from random import Random

from campaigns.models import Seat, Warlord
from campaigns.rules.warlords import heraldry


def crowd(club, players=60, name="Sir Geoffrey of Number {}"):
    """Add players and their warlords directly, which is quick. They have no castles until a realm is drawn."""
    campaign = club.campaign
    for number in range(5, players + 1):
        seat = Seat.objects.create(campaign=campaign, number=number, name=f"Player {number}")
        Warlord.objects.create(
            campaign=campaign,
            seat=seat,
            number=number,
            name=name.format(number),
            motivation="heroic",
            domain="welsh",
            arms=heraldry.starting_arms(Random(number), ()),
            first_rank=3,
            rank=3,
        )
