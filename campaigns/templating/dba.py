"""Addresses under “Rules questions”, which stay inside the campaign for a reader who is in one."""

from jinja2 import pass_context
from jinja2.runtime import Context

from campaigns.paths import path_to
from campaigns.templating.library import Library

register = Library()


@register.function
@pass_context
def questions_url(context: Context) -> str:
    campaign = context.get("campaign")
    return path_to("campaign_umpire", campaign.slug) if campaign else path_to("umpire")


@register.function
@pass_context
def aid_url(context: Context, name: str) -> str:
    campaign = context.get("campaign")
    return path_to("campaign_umpire_aid", campaign.slug, name) if campaign else path_to("umpire_aid", name)
