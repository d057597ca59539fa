"""Filters and tags that every template has."""

from datetime import datetime

from django import template

from campaigns import ambient
from campaigns.models import Campaign
from campaigns.rules import deadlines, points

register = template.Library()
register.filter("points", points.show)


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


@register.filter
def when(moment: datetime, campaign: Campaign) -> str:
    """A time on the campaign's clock: `Fri 8 Jan 2027, 19:00 GMT`."""
    local = moment.astimezone(campaign.zone)
    return f"{local:%a} {local.day} {local:%b %Y, %H:%M %Z}"


@register.filter
def day(moment: datetime, campaign: Campaign) -> str:
    local = moment.astimezone(campaign.zone)
    return f"{local.day} {local:%b %Y}"


@register.filter
def time_left(deadline: datetime) -> str:
    return deadlines.time_left(deadline, ambient.now())
