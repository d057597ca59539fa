"""Amounts, places and dates as pages show them."""

from datetime import date, datetime, tzinfo


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def day_in(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local.day} {local:%b %Y}"


def full_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def ordinal(number: int) -> str:
    is_teen = number % 100 in (11, 12, 13)
    suffix = "th" if is_teen else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
