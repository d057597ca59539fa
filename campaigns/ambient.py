"""The clock and the source of chance that actions hand to the rules. The demo and tests script them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random, SystemRandom


@dataclass
class Script:
    chance: Random
    now: datetime


_script: ContextVar[Script | None] = ContextVar("script", default=None)


def now() -> datetime:
    script = _script.get()
    return script.now if script else datetime.now(UTC)


def chance() -> Random:
    script = _script.get()
    return script.chance if script else SystemRandom()


def salt() -> str:
    """128 random bits for a seal or a levy. Links never come from here, so a script cannot predict one."""
    return f"{chance().getrandbits(128):032x}"


@contextmanager
def scripted(seed: int, start: datetime) -> Iterator[Script]:
    script = Script(Random(seed), start)
    token = _script.set(script)
    try:
        yield script
    finally:
        _script.reset(token)
