"""A club as large as a map has room for."""

from itertools import count
from random import Random

from campaigns.models import LandChange, Realm, Seat, Warlord
from campaigns.rules.realm.events import Claimant, Contested
from campaigns.rules.realm.spoils import Spoils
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


def fight_over(club, rounds):
    """Move the land as if everyone had fought in each round, without the battles."""
    campaign = club.campaign
    realm = Realm.objects.get(campaign=campaign)
    land, chance, moments = realm.land, Random(1), count(campaign.moments + 1)
    seats = list(campaign.seats.values_list("number", flat=True))
    for number in range(1, rounds + 1):
        chance.shuffle(seats)
        for first, second in zip(seats[::2], seats[1::2], strict=True):
            winner = Claimant(first, 6, held=True, spoils=chance.choice(list(Spoils)), lost=False)
            loser = Claimant(second, 2, held=chance.random() < 0.5, spoils=None, lost=True)
            land.apply(Contested(moment=next(moments), round=number, claimants=(winner, loser)))
    realm.land = land
    realm.save()
    LandChange.objects.bulk_create(LandChange(campaign=campaign, **change._asdict()) for change in land.changes)
    campaign.round_number = rounds
    campaign.save()
