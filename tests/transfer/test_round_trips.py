"""The import is strict, but must never refuse a state that play can reach."""

from django.db import transaction
from hypothesis import settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from campaigns.queries.transfer.writing import exported
from tests.transfer.seasons import less_import
from tests.transfer.test_export import moved
from tests.trust.test_random_seasons import Seasons


class TravellingSeasons(Seasons):
    @invariant()
    def everything_agrees(self):
        with transaction.atomic():
            data, campaign = moved(self.club.campaign)
            assert less_import(exported(campaign)) == less_import(data)
            transaction.set_rollback(True)


def test_a_random_season_makes_the_round_trip_at_every_step(db):
    run_state_machine_as_test(TravellingSeasons, settings=settings(max_examples=4, stateful_step_count=15))
