from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaigns.models import Seat
from campaigns.models.prepared import prepared
from tests.cast import Club


@prepared
def seats(slug, least):
    return Seat.objects.filter(campaign__slug=slug, number__gte=least).select_related("campaign").order_by("number")


def test_it_gives_fresh_rows_for_each_call_on_any_thread(transactional_db):
    Club()
    Club("Another")

    def ask(least):
        found = [(seat.campaign.name, seat.number) for seat in seats("another", least)]
        connection.close()
        return found

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(ask, [1, 2, 3, 4] * 10))
    assert answers == [[("Another", number) for number in range(least, 5)] for least in [1, 2, 3, 4] * 10]
    Seat.objects.update(name="Renamed")
    assert {seat.name for seat in seats("the-marches", 1)} == {"Renamed"}
    assert (seats("' OR 1=1 --", 1), seats("another", 10**30)) == ([], [])


def test_an_argument_that_would_be_baked_into_the_sql_is_refused(db):
    with pytest.raises(TypeError):
        prepared(lambda count: Seat.objects.all()[:count])(2)
