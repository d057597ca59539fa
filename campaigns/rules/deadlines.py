"""What happens when a deadline passes, and how one is put off and told."""

from datetime import datetime, timedelta, tzinfo
from enum import Enum, auto
from typing import Literal

from campaigns.rules.words import counted

# A deadline that is found later than this passed while no one could reach the site, or the clock is wrong.
GRACE = timedelta(minutes=15)

OverdueCause = Literal["unaccepted", "unplayed", "found-late", "unsealable", "still-unsealable"]


class Deadline(Enum):
    """What a battle was to have had by then."""

    ANSWER_TO_CHALLENGE = auto()
    ORDERS = auto()
    GAME = auto()
    CONFIRMATION = auto()

    @property
    def can_be_applied(self) -> bool:
        """Applying it seals for whoever is late, or confirms the report. Any other only calls for a ruling."""
        return self in (Deadline.ORDERS, Deadline.CONFIRMATION)


def why_left_to_organizer(passed: Deadline, late_by: timedelta) -> OverdueCause | None:
    """None if the clock is to apply it."""
    if passed is Deadline.ANSWER_TO_CHALLENGE:
        return "unaccepted"
    if not passed.can_be_applied:
        return "unplayed"
    return "found-late" if late_by > GRACE else None


def put_off(deadline: datetime, days: int, zone: tzinfo) -> datetime:
    """The same time on the club's clock, some days later, whatever the clocks do in between."""
    return deadline.astimezone(zone) + timedelta(days=days)


def time_left(deadline: datetime, now: datetime) -> str:
    minutes = int(deadline.timestamp() - now.timestamp()) // 60
    if minutes < 0:
        return "passed"
    if minutes < 120:
        return f"{counted(minutes, 'minute')} left"
    hours = minutes // 60
    return f"{hours} hours left" if hours < 48 else f"{hours // 24} days left"


def on_the_clock(moment: datetime, zone: tzinfo) -> str:
    """`Fri 8 Jan 2027, 19:00 GMT`."""
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"
