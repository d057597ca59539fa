"""The import is strict, but must never refuse a state that play can reach."""

from hypothesis import settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from tests.transfer.seasons import after_a_round_trip
from tests.trust.random_seasons import Seasons
from tests.trust.world import undone


class TravellingSeasons(Seasons):
    @invariant()
    def it_makes_the_round_trip(self):
        with undone():
            after_a_round_trip(self.club.campaign)


def test_a_random_season_makes_the_round_trip_at_every_step(db):
    run_state_machine_as_test(TravellingSeasons, settings=settings(max_examples=4, stateful_step_count=15))
