"""A realm whose distances are easy to work out."""

from campaigns.actions.realm.founding import found_realm
from campaigns.actions.transaction import writing_unseated
from campaigns.models import Realm
from campaigns.rules.realm.geography import Fief, Geography

STEP = 100


def grid(columns=5, rows=4):
    """Square fiefs, numbered along the rows, and called "Fief 1" and so on."""
    corners = [(column * STEP, row * STEP) for row in range(rows) for column in range(columns)]
    fiefs = [
        Fief(number=number, name=f"Fief {number}", x=x + 50, y=y + 50, outline=f"M{x} {y}h100v100h-100z")
        for number, (x, y) in enumerate(corners, 1)
    ]
    return Geography(width=columns * STEP, height=rows * STEP, fiefs=fiefs)


def give_realm(club, geography=None):
    with writing_unseated(club.campaign.pk) as act:
        found_realm(act, geography or grid(), seed=1)


def land_of(club):
    return Realm.objects.get(campaign=club.campaign).land
