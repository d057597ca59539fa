"""Every prepared query in the source gives what its plain queryset gives."""

import pytest
from django.db.models import F, Model

from campaigns.actions.seats.links import guest_account
from campaigns.management.demo.season import play_demo
from campaigns.models import Seat
from campaigns.models.prepared import prepared
from tests.prepared_queries import add_missing_rows, all_queries, arguments_for, situations

# Each query is compared on at most this many tuples of arguments that find rows, and as many that find none.
MOST_CASES = 12


def spelled_out(value, parents=()):
    """A row as plain data, with its types, its annotations and the related rows that were fetched with it."""
    if isinstance(value, Model):
        if any(value is parent for parent in parents):
            return "the row that holds this one"
        attributes = vars(value) | value._state.fields_cache
        del attributes["_state"]
        return type(value), spelled_out(attributes, (*parents, value))
    if isinstance(value, dict):
        return {name: spelled_out(each, parents) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return type(value), [spelled_out(each, parents) for each in value]
    return type(value), value


def are_alike(rows, queryset):
    """Unless the query asks for an order, that depends on the plan, which PostgreSQL may change between two calls."""
    given, expected = ([repr(spelled_out(row)) for row in each] for each in (rows, queryset))
    return given == expected if queryset.ordered else sorted(given) == sorted(expected)


def spread(cases):
    return cases[:: len(cases) // MOST_CASES + 1]


def test_every_prepared_query_gives_the_rows_of_its_plain_queryset(club):
    # Another campaign's rows come first, so that a query has something to leave out.
    club.fight(club.ann, club.bob)
    campaign = play_demo(players=9, rounds=3, seed=1, founder=guest_account())
    add_missing_rows(campaign)
    known = situations(campaign)
    queries = all_queries()
    assert queries

    never_found_a_row = []
    for query in queries:
        answers = {arguments: query(*arguments) for arguments in arguments_for(query, known)}
        with_rows = [arguments for arguments, rows in answers.items() if rows]
        without_rows = [arguments for arguments, rows in answers.items() if not rows]
        for arguments in spread(with_rows) + spread(without_rows):
            plain = query.build(*arguments)
            assert are_alike(answers[arguments], plain), f"{query.name}{arguments}"
        if not with_rows:
            never_found_a_row.append(query.name)
    assert not never_found_a_row, "Add rows for these to `add_missing_rows` in tests/prepared_queries.py."


def test_a_parameter_with_an_unknown_name_fails_clearly():
    @prepared
    def by_colour(colour: str):
        return Seat.objects.filter(name=colour)

    with pytest.raises(LookupError, match="by_colour has a parameter called `colour`"):
        arguments_for(by_colour, [{"seat": [1]}])


def test_the_comparison_sees_annotations_and_related_rows(club):
    seats = Seat.objects.filter(pk=club.ann.seat.pk)
    joined = seats.select_related("campaign")
    renamed = joined.get()
    renamed.campaign.name = "Another"
    assert spelled_out(joined.get()) == spelled_out(joined.get())
    assert spelled_out(joined.get()) != spelled_out(renamed)
    assert spelled_out(seats.get()) != spelled_out(seats.annotate(rank=F("number")).get())
