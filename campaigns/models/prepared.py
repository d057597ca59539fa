"""Queries whose SQL is built once.

Django takes about twice as long to turn a queryset into SQL as the database takes to answer it, and it does so on every
request. A function under `@prepared` returns an ordinary queryset. At its first call it is built with stand-ins for its
arguments, and the SQL is kept. Every call then runs that SQL with the real arguments in the stand-ins' places.

That is right only if the arguments are all that can change, so a function that breaks these rules raises TypeError:

- Each parameter is positional, has no default, and is annotated `int` or `str`.
- It only hands its arguments to the queryset. It does not branch on them, calculate with them or slice by them.
- It reads nothing else that can change: not the clock, the time zone, chance or the database.

tests/site/test_prepared_queries.py checks every prepared query against its plain queryset.
`make bench ARGS=--prepared` shows what each one saves.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from functools import cached_property
from inspect import Parameter, signature
from typing import Any, Generic, NoReturn, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import ambient

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")

_LARGEST_INTEGER = 2**63 - 1
# Django hands dates and times to SQLite as text.
_DATE_OR_TIME = re.compile(r"\d{4}-\d\d-\d\d|\d\d:\d\d:\d\d")
_ANOTHER_TIME = datetime(1066, 10, 14, tzinfo=UTC)
_ANOTHER_ZONE = "Pacific/Kiritimati"

_VARIES = (
    "differs between two builds by more than its arguments. Only hand the arguments to the queryset, and work out "
    "anything else in the caller, or remove @prepared."
)
_FREEZES_TIME = (
    "holds a date or a time, which would stay as it was at the first call. Compare with the database's Now(), filter "
    "the rows in the caller, or remove @prepared."
)
_READS_DATABASE = "runs a query while it is built, and would keep the first answer. Use a subquery."

# Every prepared query in the modules that have been imported.
registry: list["PreparedQuery[*tuple[Any, ...], Any]"] = []


def prepared(build: Callable[[*Arguments], Iterable[Row]]) -> "PreparedQuery[*Arguments, Row]":
    """Make a function that returns a queryset into one that returns its rows, and builds the SQL only once."""
    query = PreparedQuery(build)
    registry.append(query)
    return query


@dataclass(frozen=True)
class CompiledQuery:
    queryset: QuerySet[Any]
    compiler: Any
    sql: str
    params: Sequence[Any]

    def rows(self, params: Sequence[Any]) -> list[Any]:
        """Have Django run the SQL with these parameters. It works on copies, because threads share the originals."""
        compiler = copy(self.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, tuple(params))
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)


@dataclass(frozen=True)
class QueryTemplate:
    compiled: CompiledQuery
    # For each SQL parameter that is an argument, its position among the parameters and among the arguments.
    slots: dict[int, int]

    def params_for(self, arguments: Sequence[Any]) -> list[Any]:
        params = list(self.compiled.params)
        for param_position, argument_position in self.slots.items():
            params[param_position] = arguments[argument_position]
        return params


class PreparedQuery(Generic[*Arguments, Row]):
    def __init__(self, build: Callable[[*Arguments], Iterable[Row]]) -> None:
        self.build: Callable[..., Iterable[Row]] = build
        self.name = f"{build.__module__}.{build.__name__}"
        self.parameters = list(signature(build).parameters.values())
        for parameter in self.parameters:
            self._check_parameter(parameter)

    def __call__(self, *arguments: *Arguments) -> list[Row]:
        self._check_arguments(arguments)
        if any(isinstance(argument, int) and abs(argument) > _LARGEST_INTEGER for argument in arguments):
            return self._rows_for_huge_number(arguments)
        template = self._template
        return template.compiled.rows(template.params_for(arguments))

    def _check_parameter(self, parameter: Parameter) -> None:
        if parameter.kind not in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            self._refuse(f"must take `{parameter.name}` as one positional argument.")
        if parameter.default is not Parameter.empty:
            self._refuse(f"has a default for `{parameter.name}`. Have every caller pass it.")
        if parameter.annotation not in (int, str):
            self._refuse(f"must annotate `{parameter.name}` as int or str. For a row, take its primary key.")

    def _check_arguments(self, arguments: Sequence[Any]) -> None:
        """Django writes different SQL for None and for a bool, so neither can fill the place of a number."""
        if len(arguments) != len(self.parameters):
            self._refuse(f"takes {len(self.parameters)} arguments, not {len(arguments)}.")
        for parameter, argument in zip(self.parameters, arguments, strict=True):
            if not isinstance(argument, parameter.annotation) or isinstance(argument, bool):
                self._refuse(f"takes `{parameter}`, not {type(argument).__name__}.")

    def _rows_for_huge_number(self, arguments: Sequence[Any]) -> list[Row]:
        """An address can hold a number too large for SQLite. Django copes in most lookups, and no key equals it."""
        try:
            return list(self.build(*arguments))
        except OverflowError:
            return []

    @cached_property
    def _template(self) -> QueryTemplate:
        """Build twice with different stand-ins. The parameters that follow the stand-ins are the arguments."""
        first_arguments = self._stand_ins(start=10_007, step=101)
        second_arguments = self._stand_ins(start=20_011, step=211)
        first = self._compile(first_arguments)
        # A query that depends on the clock or the time zone will come out differently here.
        with ambient.scripted(0, _ANOTHER_TIME), timezone.override(_ANOTHER_ZONE):
            second = self._compile(second_arguments)

        stand_in_pairs = list(zip(first_arguments, second_arguments, strict=True))
        param_pairs = enumerate(zip(first.params, second.params, strict=False))
        slots = {position: stand_in_pairs.index(pair) for position, pair in param_pairs if pair in stand_in_pairs}
        template = QueryTemplate(first, slots)

        self._check_predicts(template, second_arguments, second)
        # An `if` on an argument shows itself when that argument is 0 or "".
        for position, parameter in enumerate(self.parameters):
            arguments = list(first_arguments)
            arguments[position] = parameter.annotation()
            self._check_predicts(template, arguments, self._compile(arguments))
        return template

    def _stand_ins(self, start: int, step: int) -> list[int | str]:
        """The numbers fit the smallest column. The texts would be changed by trimming, case folding or escaping."""
        stand_ins: list[int | str] = []
        for position, parameter in enumerate(self.parameters):
            number = start + step * position
            stand_ins.append(number if parameter.annotation is int else f" Stand_in {number} ")
        return stand_ins

    def _compile(self, arguments: Sequence[Any]) -> CompiledQuery:
        with connections[DEFAULT_DB_ALIAS].execute_wrapper(lambda *_: self._refuse(_READS_DATABASE)):
            queryset: Any = self.build(*arguments)
        if not hasattr(queryset, "query"):
            self._refuse("must return a queryset.")
        if queryset._prefetch_related_lookups:
            self._refuse("uses prefetch_related, whose queries cannot be prepared. Prepare each query by itself.")
        compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        if any(_is_date_or_time(value) for value in (sql, *params)):
            self._refuse(_FREEZES_TIME)
        return CompiledQuery(queryset, compiler, sql, params)

    def _check_predicts(self, template: QueryTemplate, arguments: Sequence[Any], built: CompiledQuery) -> None:
        predicted = [_unwrapped(param) for param in template.params_for(arguments)]
        actual = [_unwrapped(param) for param in built.params]
        if predicted != actual or template.compiled.sql != built.sql:
            self._refuse(_VARIES)

    def _refuse(self, reason: str) -> NoReturn:
        raise TypeError(f"The prepared query {self.name} {reason}")


def _unwrapped(param: object) -> object:
    """PostgreSQL's driver puts JSON in a wrapper, which is equal only to itself."""
    return getattr(param, "obj", param)


def _is_date_or_time(value: object) -> bool:
    if isinstance(value, str):
        return bool(_DATE_OR_TIME.search(value))
    return isinstance(value, date | time)
