"""Queries whose SQL is built once.

Django takes about twice as long to turn a queryset into SQL as the database takes to answer it, and it does so on every
request. The queries behind everyday pages are ordinary querysets under `@prepared`, which keeps the compiled form.
"""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections

P = ParamSpec("P")
Row = TypeVar("Row")
_LARGEST = 2**63 - 1


def prepared(build: Callable[P, Iterable[Row]]) -> Callable[P, list[Row]]:
    """Run the queryset that `build` returns. Its arguments are positional ints and strings, only ever compared with."""

    @lru_cache(maxsize=4)
    def compiled(kinds: tuple[type, ...]) -> tuple[Any, Any, str, list[Any], list[int | None]]:
        blanks = [f"\0{at}" if issubclass(kind, str) else 2**31 - 1 - at for at, kind in enumerate(kinds)]
        queryset: Any = build(*blanks)  # type: ignore[arg-type, call-arg]
        compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        if any(blank not in params for blank in blanks):
            raise TypeError(f"{build.__name__} does more with an argument than compare with it.")
        return queryset, compiler, sql, params, [blanks.index(param) if param in blanks else None for param in params]

    @wraps(build)
    def run(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        if any(isinstance(arg, int) and abs(arg) > _LARGEST for arg in args):
            return []
        queryset, compiler, sql, params, slots = compiled(tuple(map(type, args)))
        filled = tuple(param if at is None else args[at] for param, at in zip(params, slots, strict=True))
        # Copies, because threads share the originals.
        compiler, rows = copy(compiler), queryset.all()
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, filled)
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)

    return run
