"""Seals that were made without a time take it from the chronicle."""

from datetime import timedelta

from campaigns import ambient
from campaigns.models import Participant
from tests.cast import FRENCH_AMBUSH, Club
from tests.transfer.seasons import START, moved

ANNS_SECOND = START + timedelta(hours=1)
BOBS = START + timedelta(hours=2)


def sealed_at_three_times():
    with ambient.scripted(1, START):
        club = Club()
        battle = club.arrange(club.ann, club.bob)
        club.arrange(club.olive, club.cat)
        club.seal(battle, 0)
    with ambient.scripted(2, ANNS_SECOND):
        club.seal(battle, 0, FRENCH_AMBUSH, version=1)
    with ambient.scripted(3, BOBS):
        club.seal(battle, 1)
    return club


def seal_times():
    return list(Participant.objects.order_by("battle__number", "index").values_list("sealed_at", flat=True))


def test_an_import_gains_them(db):
    moved(sealed_at_three_times().campaign)
    assert seal_times() == [ANNS_SECOND, BOBS, None, None]
