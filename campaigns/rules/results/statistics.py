"""How a stance, or one line against another, has fared."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from campaigns.rules import points
from campaigns.rules.results.report import Outcome
from campaigns.rules.standings import Record

_K = TypeVar("_K", bound=Hashable)


class BattleOutcome(Protocol):
    """A confirmed battle, as it went for one warlord."""

    @property
    def outcome(self) -> str: ...
    @property
    def held(self) -> bool | None: ...
    @property
    def honor(self) -> int | None: ...


@dataclass
class WinRecord(Record):
    """A record over some battles only. `earned` is the honor won in them."""

    seat: int = 0

    @property
    def mean_honor(self) -> str:
        """To the nearest half."""
        halves = (self.earned * 4 + self.battles) // (2 * self.battles) if self.battles else 0
        return points.show(halves * points.ONE // 2)

    @property
    def score(self) -> str:
        """Wins against losses, with half a draw to each: `1½–½`."""
        halves = (2 * self.wins + self.draws, 2 * self.losses + self.draws)
        return "–".join(points.show(half * points.ONE // 2) for half in halves)

    @property
    def balance(self) -> Outcome:
        if self.wins == self.losses:
            return Outcome.DRAW
        return Outcome.WIN if self.wins > self.losses else Outcome.LOSS


def win_records(battles: Iterable[tuple[_K, BattleOutcome]]) -> dict[_K, WinRecord]:
    found: dict[_K, WinRecord] = defaultdict(WinRecord)
    for key, battle in battles:
        record = found[key]
        record.count(battle.outcome, battle.held, 1, 0)
        record.earned += battle.honor or 0
    return dict(found)


class _Named(Protocol):
    @property
    def key(self) -> str: ...
    @property
    def name(self) -> str: ...


def name_of(items: Iterable[_Named], key: str) -> str:
    """The name of a stance, motivation or domain. History may hold one that the rules have since dropped."""
    return next((item.name for item in items if item.key == key), key.replace("-", " ").capitalize())


def by_stance(stances: Iterable[_Named], found: dict[str, WinRecord]) -> list[tuple[str, WinRecord]]:
    """Every stance of the rules, in their order, then any that has been dropped."""
    keys = dict.fromkeys([*(stance.key for stance in stances), *sorted(found)])
    return [(name_of(stances, key), found.get(key, WinRecord())) for key in keys]
