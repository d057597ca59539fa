"""How a stance, or one line against another, has fared."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from campaigns.rules import points
from campaigns.rules.places_and_titles import Record
from campaigns.rules.results.report import Outcome
from campaigns.rules.rulebooks.ruleset import Named, name_of

_Key = TypeVar("_Key", bound=Hashable)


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
        """To the nearest half, with a tie rounded up."""
        if not self.battles:
            return _show_halves(0)
        quarters = 4 * self.earned // self.battles
        return _show_halves((quarters + 1) // 2)

    @property
    def score(self) -> str:
        """Wins against losses, with half a draw to each: `1½–½`."""
        won = _show_halves(2 * self.wins + self.draws)
        lost = _show_halves(2 * self.losses + self.draws)
        return f"{won}–{lost}"

    @property
    def balance(self) -> Outcome:
        """Whether he has won more often than he has lost."""
        if self.wins == self.losses:
            return Outcome.DRAW
        return Outcome.WIN if self.wins > self.losses else Outcome.LOSS


def _show_halves(halves: int) -> str:
    return points.show(halves * points.ONE // 2)


def win_record(battles: Iterable[BattleOutcome]) -> WinRecord:
    record = WinRecord()
    for battle in battles:
        record.add(battle.outcome, battle.held)
        record.earned += battle.honor or 0
    return record


def win_records(keyed_battles: Iterable[tuple[_Key, BattleOutcome]]) -> dict[_Key, WinRecord]:
    """A record for each key, such as a stance or an enemy."""
    groups = defaultdict(list)
    for key, battle in keyed_battles:
        groups[key].append(battle)
    return {key: win_record(battles) for key, battles in groups.items()}


class StanceRecord(NamedTuple):
    name: str
    record: WinRecord


def by_stance(stances: Iterable[Named], records: dict[str, WinRecord]) -> list[StanceRecord]:
    """Every stance of the rules, in their order, then any that has been dropped."""
    current = [stance.key for stance in stances]
    dropped = sorted(key for key in records if key not in current)
    return [StanceRecord(name_of(stances, key), records.get(key, WinRecord())) for key in current + dropped]
