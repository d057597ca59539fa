"""Sparing the walks a request whose answer cannot have changed.

An answer follows from the request, the tables that it reads, the clock and chance. The walks send every request at
every stage, though most read nothing that the stages change. Such a request is sent once, and its answer is checked
each time. It is sent again as soon as any row differs in any table that its SQL named.
"""

import re
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from unittest.mock import patch

from django.db import connection

from campaigns import ambient
from campaigns.models import Campaign

# Nearly every request loads the campaign and every stage changes these, so they count only when they are looked at.
_COUNTERS = ("stamp", "moments")


class Answers:
    """For one set of settings, under a scripted clock, and for requests that leave nothing behind."""

    def __init__(self):
        self._given = defaultdict(list)
        self._versions = defaultdict(list)

    @contextmanager
    def as_things_stand(self):
        """Gives `answer(question, ask)`, which is what `ask()` returns. The database must not change meanwhile."""
        state = self._state()
        with _noting_reads() as read:

            def answer(question, ask):
                given = self._given[question, ambient.now()]
                for rested_on, earlier in given:
                    if rested_on.items() <= state.items():
                        return earlier
                read.clear()
                chance = ambient.chance().getstate()
                new = ask()
                if ambient.chance().getstate() == chance:
                    given.append(({name: state[name] for name in read & state.keys()}, new))
                return new

            yield answer
        assert self._state() == state

    def _state(self):
        """For each table and counter, a number that stands for its contents."""
        state = {}
        for name, contents in _contents().items():
            versions = self._versions[name]
            if contents not in versions:
                versions.append(contents)
            state[name] = versions.index(contents)
        return state


def request_key(who, method, url, data=None, **headers):
    """The test client checks no CSRF token, and each page has another."""
    fields = tuple(field for field in (data or {}).items() if field[0] != "csrfmiddlewaretoken")
    return who, method, url, fields, tuple(headers.items())


def _contents():
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
            found[table] = cursor.fetchall()
    campaigns = list(Campaign.with_hidden.order_by("pk").values())
    found |= {f"Campaign.{name}": [row.pop(name) for row in campaigns] for name in _COUNTERS}
    return found | {Campaign._meta.db_table: campaigns}


@contextmanager
def _noting_reads():
    """Collects every word of SQL, and each counter whose stored value is looked at."""
    read = set()

    def note_sql(execute, sql, *rest):
        read.update(_words(sql))
        return execute(sql, *rest)

    def noting(name):
        stored = set(Campaign.with_hidden.values_list(name, flat=True))

        def look(campaign):
            value = vars(campaign)[name]
            if value in stored:
                read.add(f"Campaign.{name}")
            return value

        return property(look, lambda campaign, value: vars(campaign).update({name: value}))

    with connection.execute_wrapper(note_sql), ExitStack() as patches:
        for name in _COUNTERS:
            patches.enter_context(patch.object(Campaign, name, noting(name)))
        yield read


@lru_cache(maxsize=4096)
def _words(sql):
    return frozenset(re.findall(r"\w+", sql))
