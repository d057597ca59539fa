"""Deadline arithmetic."""

from datetime import datetime, timedelta, tzinfo

from campaigns.rules.words import counted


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
