"""Starting states that are played through the real actions once, and then copied row for row."""

import pickle
from dataclasses import dataclass
from functools import cache, wraps
from random import SystemRandom

from django.apps import apps
from django.core.cache import caches
from django.db import connection, transaction

from campaigns import ambient
from campaigns.models import Campaign
from campaigns.models.campaigns import new_stamp

_IF_IN_USE = "SELECT '{table}' WHERE EXISTS (SELECT 1 FROM {table})"


def built_once(build):
    """On an empty site, a repeated call with equal arguments restores what the first one wrote and returned.

    `build` may depend only on its arguments, the clock and chance.
    Battles keep their stamps, so a server that outlives the test must not be shown restored ones.
    """
    snapshots = []

    @wraps(build)
    def restored_or_built(*arguments, **options):
        if _tables_in_use():
            return build(*arguments, **options)
        conditions = arguments, options, _moment(), _state_of_chance()
        for taken_under, snapshot in snapshots:
            if taken_under == conditions:
                return snapshot.restore()
        # On PostgreSQL no row's key is then its number, or the key of another kind of row, so a mix-up shows.
        _set_sequences({name: 10_000 * number for number, name in enumerate(_sequences(), 1)})
        built = build(*arguments, **options)
        snapshots.append((conditions, Snapshot(_rows(), _sequences(), pickle.dumps(built), _state_of_chance())))
        return built

    return restored_or_built


@dataclass(frozen=True)
class Snapshot:
    rows: dict
    sequences: dict
    returned: bytes
    state_of_chance: tuple | None

    def restore(self):
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            for table, rows in self.rows.items():
                places = ", ".join(["%s"] * len(rows[0]))
                cursor.executemany(f"INSERT INTO {table} ({_columns()[table]}) VALUES ({places})", rows)
            # Neither this process nor a server may show a fragment from an earlier test.
            for pk in Campaign.objects.values_list("pk", flat=True):
                Campaign.objects.filter(pk=pk).update(stamp=new_stamp())
        caches["template_fragments"].clear()
        _set_sequences(self.sequences)
        if self.state_of_chance:
            ambient.chance().setstate(self.state_of_chance)
        return pickle.loads(self.returned)


def _models():
    """All but those that migrating fills."""
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.app_label not in ("auth", "contenttypes")]


@cache
def _columns():
    """Each table's, as a list for SQL."""
    return {
        model._meta.db_table: ", ".join(f'"{field.column}"' for field in model._meta.concrete_fields)
        for model in _models()
    }


def _rows():
    """Each table's rows, by its name."""
    found = {}
    with connection.cursor() as cursor:
        for table in _tables_in_use():
            cursor.execute(f"SELECT {_columns()[table]} FROM {table} ORDER BY 1")
            found[table] = cursor.fetchall()
    return found


def empty_the_site():
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A server may be running. TRUNCATE would keep it out too, but makes a new file for every table and index.
            cursor.execute(f"LOCK {', '.join(_columns())} IN EXCLUSIVE MODE")
        for table in _tables_in_use():
            cursor.execute(f"DELETE FROM {table}")


def _tables_in_use():
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(_IF_IN_USE.format(table=table) for table in _columns()))
        return [table for (table,) in cursor.fetchall()]


def _state_of_chance():
    chance = ambient.chance()
    return None if isinstance(chance, SystemRandom) else chance.getstate()


def _moment():
    """By the real clock a snapshot serves for a minute, so that what it holds has always just happened."""
    return ambient.now() if _state_of_chance() else ambient.now().replace(second=0, microsecond=0)


def _sequences():
    """The last primary key that each has handed out. SQLite needs none, as it goes on from the largest."""
    if connection.vendor != "postgresql":
        return {}
    with connection.cursor() as cursor:
        cursor.execute("SELECT sequencename, last_value FROM pg_sequences WHERE sequencename ~ '^(campaigns|account)_'")
        return dict(sorted(cursor.fetchall()))


def _set_sequences(values):
    if values:
        with connection.cursor() as cursor:
            cursor.execute("SELECT " + ", ".join(f"setval('{name}', {value})" for name, value in values.items()))
