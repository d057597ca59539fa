"""A revealed battle, and phones at its table."""

import pytest

from campaigns.actions.table_mode import taps
from campaigns.rules.table_mode.buttons import PlaceAmbush
from tests.cast import FRENCH_AMBUSH, Club


@pytest.fixture
def club(transactional_db):
    club = Club()
    club.battle = club.arrange(club.ann, club.bob)
    club.reveal(club.battle, FRENCH_AMBUSH)
    return club


@pytest.fixture
def placed(club):
    """Ann's ambush has its place, so that turn 1 ends without a warning."""
    taps.press(by=club.ann, battle=club.battle, presses=[("place", PlaceAmbush(0, 1, "light", "The orchard"))])


@pytest.fixture
def phone(club, device):
    def at_the_table(viewer, **options):
        page = device(viewer.user, **options)
        page.goto(f"{club.url}b/1/table/")
        return page

    return at_the_table
