"""Places and titles."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaigns.rules.results.report import Outcome
from campaigns.rules.words import counted


@dataclass
class Record:
    """One player's line, over confirmed battles. A win by forfeit is a win, but not a battle."""

    seat: int
    earned: int = 0
    purse: int = 0
    rank: int = 0
    battles: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    holds: int = 0
    underdog_honor: int = 0

    def count(self, outcome: str, held: bool | None, times: int, underdog_honor: int) -> None:
        """Add outcomes of one kind. A forfeit has no hold check, so its `held` is None."""
        self.wins += times * (outcome == Outcome.WIN)
        self.draws += times * (outcome == Outcome.DRAW)
        self.losses += times * (outcome == Outcome.LOSS)
        self.battles += times * (held is not None)
        self.holds += times * bool(held)
        self.underdog_honor += underdog_honor

    @property
    def merit(self) -> tuple[int, int, int]:
        return self.earned, self.wins, -self.battles


def placed(records: Iterable[Record]) -> list[tuple[int, Record]]:
    """By honor earned, then wins, then fewer battles. Players still level share a place."""
    table: list[tuple[int, Record]] = []
    for position, record in enumerate(sorted(records, key=lambda record: record.merit, reverse=True), 1):
        level = table and table[-1][1].merit == record.merit
        table.append((table[-1][0] if level else position, record))
    return table


@dataclass(frozen=True)
class Title:
    name: str
    reason: str
    seats: list[int]


def titles(records: Sequence[Record], rank_name: Callable[[int], str] | None) -> list[Title]:
    """The season's titles. Ties share one, unless all tie. A tournament, with no ranks, passes no `rank_name`."""
    fought = [record for record in records if record.battles]
    found = [
        _title("Most honor", records, lambda r: (r.earned,), lambda r: f"{r.earned} honor earned"),
        _title("Highest rank", records, lambda r: (r.rank,), lambda r: rank_name(r.rank)) if rank_name else None,
        _title(
            "Best hold record",
            fought,
            lambda r: (Fraction(r.holds, r.battles), r.holds),
            lambda r: f"held in {r.holds} of {counted(r.battles, 'battle')}",
        ),
        _title(
            "Best underdog",
            fought,
            lambda r: (r.underdog_honor,),
            lambda r: f"{r.underdog_honor} honor won with the smaller army",
        ),
    ]
    return [title for title in found if title]


def _title(
    name: str,
    records: Sequence[Record],
    score: Callable[[Record], tuple[int | Fraction, ...]],
    reason: Callable[[Record], str],
) -> Title | None:
    best = max(records, key=score, default=None)
    if not best or score(best)[0] <= 0 or (len(records) > 1 and len(set(map(score, records))) == 1):
        return None
    return Title(name, reason(best), [record.seat for record in records if score(record) == score(best)])
