"""What `@prepared` does and refuses. test_prepared_queries.py checks the queries that use it."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from datetime import date, time

import pytest
from django.db import connection
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from campaigns import ambient
from campaigns.models import Seat, Tap, User
from campaigns.models.prepared import prepared
from tests.cast import Club


@prepared
def seats(slug: str, least: int):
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


def numbers(rows):
    return [seat.number for seat in rows]


def test_it_builds_nothing_after_the_first_call(club):
    builds = []

    @prepared
    def numbered(number: int):
        builds.append(number)
        return Seat.objects.filter(number=number)

    numbered(1)
    builds.clear()
    assert numbers(numbered(2)) == [2]
    assert not builds


def test_a_number_too_large_for_the_database_is_compared_rightly(club):
    @prepared
    def of_campaign(campaign: int):
        return Seat.objects.filter(campaign=campaign)

    assert numbers(seats("the-marches", -(10**30))) == [1, 2, 3, 4]
    assert of_campaign(10**30) == []


def test_a_constant_that_equals_a_stand_in_stays_constant(club):
    stand_ins = []

    @prepared
    def spy(number: int):
        stand_ins.append(number)
        return Seat.objects.filter(number=number)

    spy(1)
    for constant in stand_ins:
        Seat.objects.filter(pk=club.cat.seat.pk).update(number=constant)
        assert numbers(numbered_or(constant)(2)) == sorted([2, constant])


def numbered_or(constant):
    @prepared
    def query(number: int):
        return Seat.objects.filter(Q(number=number) | Q(number=constant)).order_by("number")

    return query


def test_small_columns_json_constants_and_the_databases_own_clock_are_allowed(club):
    @prepared
    def with_misses(misses: int):
        return Seat.objects.filter(pin_misses=misses, user__date_joined__lte=Now()).order_by("number")

    @prepared
    def with_data(battle: int):
        return Tap.objects.filter(battle=battle).exclude(data=[])

    User.objects.update(date_joined=timezone.now().replace(year=2020, day=1))
    assert numbers(with_misses(0)) == [1, 2, 3, 4]
    assert with_data(1) == []


def test_keyword_arguments_are_refused():
    with pytest.raises(TypeError, match="keyword argument 'least'"):
        seats("the-marches", least=1)
    with pytest.raises(TypeError, match="keyword argument 'number'"):
        seats("the-marches", 1, number=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("a", True), "takes `least: int`, not bool"),
        (("a", None), "takes `least: int`, not NoneType"),
        ((None, 1), "takes `slug: str`, not NoneType"),
        (("a", "1"), "takes `least: int`, not str"),
        (("a", 1.5), "takes `least: int`, not float"),
        (("a",), "takes 2 arguments, not 1"),
        (("a", 1, 2), "takes 2 arguments, not 3"),
    ],
)
def test_arguments_of_the_wrong_kind_are_refused(arguments, message):
    with pytest.raises(TypeError, match=message):
        seats(*arguments)


def with_default(number: int = 1): ...
def with_keyword(*, number: int): ...
def with_any_number(*numbers: int): ...
def with_any_keywords(**filters: int): ...
def with_bool(plays: bool): ...
def with_optional(number: int | None): ...
def with_row(seat: Seat): ...
def with_no_annotation(number): ...


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (with_default, "has a default"),
        (with_keyword, "positional"),
        (with_any_number, "positional"),
        (with_any_keywords, "positional"),
        (with_bool, "int or str"),
        (with_optional, "int or str"),
        (with_row, "int or str"),
        (with_no_annotation, "int or str"),
    ],
)
def test_a_function_with_the_wrong_parameters_is_refused_where_it_is_defined(build, message):
    with pytest.raises(TypeError, match=message):
        prepared(build)


TIME = "holds a date or a time"
VARIES = "differs between two builds"
UNSOUND = {
    "the time": (TIME, lambda number, name: Tap.objects.filter(at__lte=timezone.now())),
    "a day": (TIME, lambda number, name: Tap.objects.filter(at__date=date(2027, 1, 2))),
    "an hour": (TIME, lambda number, name: Tap.objects.filter(at__time__gte=time(12))),
    "a subquery's time": (
        TIME,
        lambda number, name: Seat.objects.filter(user__in=User.objects.filter(last_login__lte=ambient.now())),
    ),
    "the year as a number": (VARIES, lambda number, name: Seat.objects.filter(number=ambient.now().year)),
    "the time zone": (VARIES, lambda number, name: Tap.objects.filter(at__hour=number)),
    "chance": (VARIES, lambda number, name: Seat.objects.filter(name=secrets.token_hex())),
    "a slice": (VARIES, lambda number, name: Seat.objects.all()[:number]),
    "a sum": (VARIES, lambda number, name: Seat.objects.filter(number=number, tenure=number + 1)),
    "a branch": (VARIES, lambda number, name: Seat.objects.filter(number=number) if number else Seat.objects.all()),
    "a fallback": (VARIES, lambda number, name: Seat.objects.filter(name=name or "Ann")),
    "lower case": (VARIES, lambda number, name: Seat.objects.filter(name=name.lower())),
    "a pattern": (VARIES, lambda number, name: Seat.objects.filter(name__contains=name)),
    "an argument in JSON": (VARIES, lambda number, name: Tap.objects.filter(data={"nth": number})),
    "another query": ("runs a query", lambda number, name: Seat.objects.filter(number=Seat.objects.count())),
    "a list": ("must return a queryset", lambda number, name: []),
    "a prefetch": ("prefetch_related", lambda number, name: Seat.objects.prefetch_related("warlords")),
}


@pytest.mark.parametrize(("message", "build"), UNSOUND.values(), ids=UNSOUND)
def test_a_query_that_would_keep_a_stale_value_is_refused_at_every_call(db, message, build):
    @prepared
    def query(number: int, name: str):
        return build(number, name)

    for _ in range(2):
        with pytest.raises(TypeError, match=message):
            query(1, "Ann")
