"""How the standings are ordered, and who holds the season's titles."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple, Protocol

from campaigns.rules.ledger import Cause, OpeningPosition
from campaigns.rules.results.report import Outcome
from campaigns.rules.words import counted

_BATTLE_PAY = frozenset({Cause.BATTLE, Cause.BYE, Cause.FORFEIT})


class Earning(Protocol):
    """An entry of the ledger. One that reverses another has its moment and cause."""

    @property
    def moment(self) -> int: ...
    @property
    def cause(self) -> str: ...
    @property
    def earned(self) -> int: ...


def score_of(entries: Iterable[Earning], best_battles: int) -> int:
    """The honor that the standings count of one line: all of it, less that of battles beyond his `best_battles`."""
    if not best_battles:
        return sum(entry.earned for entry in entries)
    total = 0
    by_battle: Counter[tuple[int, str]] = Counter()
    for entry in entries:
        total += entry.earned
        if entry.cause in _BATTLE_PAY:
            by_battle[entry.moment, entry.cause] += entry.earned
    dropped = sum(honor for _, honor in by_battle.most_common()[best_battles:])
    return max(total - dropped, 0) if dropped else total


@dataclass
class Record:
    """One player's line, over confirmed battles. A win by forfeit is a win, but not a battle."""

    seat: int
    # His score. It is less than `all_earned` where only the best battles count.
    earned: int = 0
    purse: int = 0
    rank: int = 0
    battles: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    holds: int = 0
    underdog_honor: int = 0
    all_earned: int = 0
    # Those of `battles` that came with an opening position which does not say whether he held.
    unchecked_battles: int = 0
    # Those that he holds unburned.
    fiefs: int = 0

    def add(self, outcome: str, held: bool | None) -> None:
        """Count one result. A forfeit has no hold check, so its `held` is None."""
        if outcome == Outcome.WIN:
            self.wins += 1
        elif outcome == Outcome.LOSS:
            self.losses += 1
        elif outcome == Outcome.DRAW:
            self.draws += 1
        if held is not None:
            self.battles += 1
        if held:
            self.holds += 1

    def add_opening(self, position: OpeningPosition, sign: int) -> None:
        """Count the results that he brought with him or, with a `sign` of -1, take them back."""
        battles = sign * position.fought
        self.wins += sign * position.wins
        self.draws += sign * position.draws
        self.losses += sign * position.losses
        self.battles += battles
        if position.holds is None:
            self.unchecked_battles += battles
        else:
            self.holds += sign * position.holds

    @property
    def hold_checks(self) -> int:
        return self.battles - self.unchecked_battles

    @property
    def has_scored(self) -> bool:
        """Whether he has fought, won or earned anything."""
        return any(self.merit)

    @property
    def merit(self) -> tuple[int, int, int]:
        """What places go by: honor earned, then wins, then fewer battles."""
        return self.earned, self.wins, -self.battles


class PlacedRecord(NamedTuple):
    place: int
    record: Record


def placed(records: Iterable[Record]) -> list[PlacedRecord]:
    """Best first. Players of equal merit share a place."""
    table = []
    places: dict[tuple[int, int, int], int] = {}
    for position, record in enumerate(sorted(records, key=attrgetter("merit"), reverse=True), start=1):
        place = places.setdefault(record.merit, position)
        table.append(PlacedRecord(place, record))
    return table


@dataclass(frozen=True)
class Title:
    name: str
    reason: str
    seats: list[int]


class _TitleScore(NamedTuple):
    value: int | Fraction
    tiebreak: int = 0


def titles(records: Sequence[Record], rank_name: Callable[[int], str] | None) -> list[Title]:
    """The season's titles. Ties share one, unless all tie. A tournament, with no ranks, passes no `rank_name`."""
    fought = [record for record in records if record.hold_checks]
    most_honor = _title(
        "Most honor",
        records,
        score=lambda record: _TitleScore(record.earned),
        reason=lambda record: f"{record.earned} honor earned",
    )
    highest_rank = None
    if rank_name:
        highest_rank = _title(
            "Highest rank",
            records,
            score=lambda record: _TitleScore(record.rank),
            reason=lambda record: rank_name(record.rank),
        )
    best_holds = _title(
        "Best hold record",
        fought,
        score=lambda record: _TitleScore(Fraction(record.holds, record.hold_checks), tiebreak=record.holds),
        reason=lambda record: f"held in {record.holds} of {counted(record.hold_checks, 'battle')}",
    )
    best_underdog = _title(
        "Best underdog",
        fought,
        score=lambda record: _TitleScore(record.underdog_honor),
        reason=lambda record: f"{record.underdog_honor} honor won with the smaller army",
    )
    most_fiefs = _title(
        "Most fiefs",
        records,
        score=lambda record: _TitleScore(record.fiefs),
        reason=lambda record: f"{counted(record.fiefs, 'fief')} held",
    )
    return [title for title in (most_honor, highest_rank, best_holds, best_underdog, most_fiefs) if title]


def _title(
    name: str, records: Sequence[Record], score: Callable[[Record], _TitleScore], reason: Callable[[Record], str]
) -> Title | None:
    best = max(records, key=score, default=None)
    if not best or score(best).value <= 0:
        return None
    holders = [record.seat for record in records if score(record) == score(best)]
    all_tie = len(records) > 1 and len(holders) == len(records)
    return None if all_tie else Title(name, reason(best), holders)
