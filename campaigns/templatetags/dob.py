"""Filters and tags that every template has."""

from datetime import datetime

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Campaign, Warlord
from campaigns.pictures.arms import arms_svg
from campaigns.queries.next_steps import places
from campaigns.rules import deadlines, points

register = template.Library()
register.filter("points", points.show)


@register.filter
def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−") if amount else "0"


@register.filter
def when(moment: datetime, campaign: Campaign) -> str:
    return deadlines.on_the_clock(moment, campaign.zone)


@register.filter
def day(moment: datetime, campaign: Campaign) -> str:
    local = moment.astimezone(campaign.zone)
    return f"{local.day} {local:%b %Y}"


@register.filter
def time_left(deadline: datetime) -> str:
    return deadlines.time_left(deadline, ambient.now())


@register.filter
def arms(warlord: Warlord) -> SafeString:
    return arms_svg(warlord.arms)


@register.filter
def named(warlord: Warlord) -> SafeString:
    """His arms and his name."""
    return format_html('<span class="name">{}{}</span>', arms_svg(warlord.arms), warlord.name)


@register.filter
def linked(warlord: Warlord, campaign: Campaign) -> SafeString:
    """His arms and his name, leading to his page."""
    link = '<a class="name" href="/c/{}/w/{}/">{}{}</a>'
    return format_html(link, campaign.slug, warlord.number, arms_svg(warlord.arms), warlord.name)


@register.inclusion_tag("parts/next_steps.html")
def next_steps(viewer: Viewer) -> dict[str, object]:
    """What a member must do next in this campaign."""
    return {"viewer": viewer, "campaign": viewer.campaign, "place": places([viewer])[0] if viewer.seat else None}
