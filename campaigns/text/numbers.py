"""Amounts and dates as pages show them."""

from datetime import datetime, tzinfo


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


def day_in(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    return f"{local.day} {local:%b %Y}"
