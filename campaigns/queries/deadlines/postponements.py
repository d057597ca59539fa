"""Which deadlines a postponement moves, and to when."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from math import ceil
from zoneinfo import ZoneInfo

from campaigns.models import Campaign, Round
from campaigns.models.battles import DEADLINE_NAMES, UNSETTLED
from campaigns.queries.battles.fights import Fight, fights
from campaigns.rules.deadlines import on_the_clock, put_off
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.refusal import Problem
from campaigns.rules.words import counted, listed

WEEK = 7


@dataclass(frozen=True)
class MovedDeadline:
    """One date that moves, with the numbers of the battles that share it."""

    field: str
    old: datetime
    new: datetime
    battles: list[int]

    @property
    def name(self) -> str:
        return DEADLINE_NAMES[self.field]

    @property
    def whose(self) -> str:
        if not self.battles:
            return "Battles set up later"
        noun = "Battle" if len(self.battles) == 1 else "Battles"
        return f"{noun} {listed(map(str, self.battles))}"


@dataclass(frozen=True)
class Postponement:
    """The deadlines that some battles have still to meet, and those of their round if it is postponed as a whole."""

    fights: Sequence[Fight]
    zone: ZoneInfo
    now: datetime
    round: Round | None = None

    def moves(self, days: int) -> list[MovedDeadline]:
        """Earliest first."""
        battles: dict[tuple[datetime, str], list[int]] = {}
        for field, due in self.round_deadlines(days).items():
            battles[due, field] = []
        for fight in self.fights:
            for field, due in fight.battle.unmet_deadlines.items():
                battles.setdefault((due, field), []).append(fight.battle.number)
        return [
            MovedDeadline(field, due, put_off(due, days, self.zone), numbers)
            for (due, field), numbers in sorted(battles.items())
        ]

    def round_deadlines(self, days: int) -> dict[str, datetime]:
        """The round's own dates that move. If it has both, the one for orders moves only into the future."""
        if not self.round:
            return {}
        dates = {field: due for field in ("orders_due", "play_due") if (due := getattr(self.round, field))}
        has_both = "orders_due" in dates and "play_due" in dates
        if has_both and put_off(dates["orders_due"], days, self.zone) <= self.now:
            del dates["orders_due"]
        return dates

    def problem(self, days: int) -> Problem | None:
        earliest = next(iter(self.moves(days)), None)
        if not earliest or earliest.new > self.now:
            return None
        message = (
            f"{earliest.name} would be {on_the_clock(earliest.new, self.zone)}, which has passed. "
            f"Postpone by at least {counted(self.least_days, 'day')}."
        )
        return Problem("deadline-past", message, {"least": self.least_days})

    @property
    def least_days(self) -> int:
        """The fewest days that bring every deadline into the future."""
        earliest = min((move.old for move in self.moves(0)), default=self.now)
        start = max(1, (self.now - earliest).days)
        return next(days for days in count(start) if put_off(earliest, days, self.zone) > self.now)

    @property
    def usual_days(self) -> int:
        """The fewest whole weeks that do so, since a club meets on one day of the week."""
        return ceil(self.least_days / WEEK) * WEEK

    def version(self, days: int) -> str:
        """A fingerprint of the new dates, by which a form proves that its page showed them."""
        return fingerprint(repr([(move.field, move.new.timestamp(), move.battles) for move in self.moves(days)]))


def of_battle(fight: Fight, now: datetime) -> Postponement:
    return Postponement([fight], fight.battle.campaign.zone, now)


def of_round(campaign: Campaign, round_: Round | None, now: datetime) -> Postponement:
    unsettled = fights(campaign, round=round_, status__in=UNSETTLED) if round_ else []
    dated = [fight for fight in unsettled if fight.battle.unmet_deadlines]
    return Postponement(dated, campaign.zone, now, round_)
