"""Filters and tags that every template has."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache, lru_cache

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Campaign, Warlord
from campaigns.paths import path_to
from campaigns.phone_loans import Loan
from campaigns.pictures import pieces
from campaigns.pictures.arms import arms_svg
from campaigns.pictures.turn_track import track_svg
from campaigns.queries.campaign.next_steps import memberships
from campaigns.rules import deadlines, points
from campaigns.rules.rulebooks.origins import baseline
from campaigns.rules.rulebooks.ruleset import Ruleset

register = template.Library()
register.filter("points", points.show)
register.filter("seal", pieces.seal_svg)
register.simple_tag(track_svg, name="track")
# Every page names seven files, whose addresses stay the same for as long as the server runs.
register.simple_tag(cache(static), name="static")
register.simple_tag(path_to, name="url")
register.filter("stands", pieces.stands_svg)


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
    return _name(warlord.arms, warlord.name)


@register.filter
def linked(warlord: Warlord, campaign: Campaign) -> SafeString:
    """His arms and his name, leading to his page."""
    return _name(warlord.arms, warlord.name, path_to("warlord", campaign.slug, warlord.number))


@lru_cache(maxsize=1024)
def _name(code: str, name: str, url: str = "") -> SafeString:
    if url:
        return format_html('<a class="name" href="{}">{}{}</a>', url, arms_svg(code), name)
    return format_html('<span class="name">{}{}</span>', arms_svg(code), name)


@register.inclusion_tag("campaign/next_steps.html")
def next_steps(viewer: Viewer) -> dict[str, object]:
    """What a member must do next in this campaign."""
    return {"viewer": viewer, "campaign": viewer.campaign, "place": memberships([viewer])[0] if viewer.seat else None}


@register.simple_tag
def loan_of(request: HttpRequest) -> Loan | None:
    return Loan.of(request.session)


@register.simple_tag
def faces(shown: Sequence[str], rules: Ruleset) -> SafeString:
    """The dice or cards of a levy."""
    return mark_safe("".join(pieces.face_svg(face, card=rules.levy.uses_cards) for face in shown))


@register.simple_tag
def stepper(name: str, value: object, label: str, most: int = 999) -> SafeString:
    """A number with a button on each side. `label` names it for a screen reader."""
    return format_html(
        '<span class="stepper"><button type="button" class="js-only" data-step="-1" aria-label="Fewer: {2}">−</button>'
        '<input type="number" name="{0}" value="{1}" min="0" max="{3}" inputmode="numeric" '
        'aria-label="{2}" data-select>'
        '<button type="button" class="js-only" data-step="1" aria-label="More: {2}">+</button></span>',
        name,
        value,
        label,
        most,
    )


# For each topic: its origin as shipped, and the parts of a ruleset that it draws on.
_ORIGINS = {
    "stances": ("The stances are published rules, with our rulings where the text is silent.", ("stances", "options")),
    "levy": ("A baron’s 11 AP and 3 to 15 more are published; the rest is a house rule.", ("levy", "ranks")),
    "honor": ("The hold is a published rule; the deeds’ values are house rules.", ("deeds", "stances", "options")),
    "prices": ("These prices are house rules.", ("prices", "ranks")),
}


@register.simple_tag
def origin(topic: str, rules: Ruleset, campaign: Campaign | None = None, version: int | None = None) -> SafeString:
    """Where the numbers just shown come from. `version` is that of the campaign's rules, if a battle has fixed it."""
    words, parts = _ORIGINS[topic]
    shipped = baseline(rules)
    if rules.event or any(getattr(rules, part) != getattr(shipped, part) for part in parts):
        words = "This campaign has set some of these numbers itself."
    url = path_to("campaign_rules", campaign.slug) if campaign else path_to("rules")
    url += f"?version={version}" if version else ""
    return format_html('<p class="help">{} <a href="{}">See the rules</a></p>', words, url)
