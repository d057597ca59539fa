"""Addresses under “Rules questions”, which stay inside the campaign for a reader who is in one."""

from django import template

from campaigns.paths import path_to

register = template.Library()


@register.simple_tag(takes_context=True)
def questions_url(context: template.Context) -> str:
    campaign = context.get("campaign")
    return path_to("campaign_umpire", campaign.slug) if campaign else path_to("umpire")


@register.simple_tag(takes_context=True)
def aid_url(context: template.Context, name: str) -> str:
    campaign = context.get("campaign")
    return path_to("campaign_umpire_aid", campaign.slug, name) if campaign else path_to("umpire_aid", name)
