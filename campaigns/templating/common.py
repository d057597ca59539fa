"""Filters and functions that belong to no one topic."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from django.http import HttpRequest
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Campaign, LedgerEntry, Warlord
from campaigns.paths import path_to
from campaigns.phone_loans import Loan
from campaigns.pictures import pieces
from campaigns.pictures.arms import arms_svg
from campaigns.pictures.names import name_with_arms
from campaigns.pictures.turn_track import track_svg
from campaigns.queries.campaign.next_steps import memberships
from campaigns.rules import deadlines, points
from campaigns.rules.rulebooks.origins import baseline
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.templating.library import Library
from campaigns.text.numbers import day_in, signed

register = Library()
register.filter(points.show, name="points")
register.filter(signed)
register.filter(pieces.seal_svg, name="seal")
register.filter(pieces.stands_svg, name="stands")
register.function(track_svg, name="track")
# A file's address does not change while the server runs.
register.function(cache(static))
register.function(path_to)

_HTMX_CONFIG = {
    # No page is kept in the browser's storage, since any may hold a secret.
    "historyCacheSize": 0,
    # The content security policy would block these three.
    "includeIndicatorStyles": False,
    "allowEval": False,
    "allowScriptTags": False,
    "timeout": 15_000,
}


@register.filter
def borne_by(rank: str, warlord: Warlord) -> str:
    """A rank's name as this warlord bears it: `{{ rank.name|borne_by(warlord) }}`."""
    return warlord.pronouns.title(rank)


@register.filter
def label_for(entry: LedgerEntry, warlord: Warlord) -> str:
    return entry.label_for(warlord.pronouns)


@register.function
@cache
def htmx_config() -> SafeString:
    return escape(json.dumps(_HTMX_CONFIG))


@register.function
def secret_path_to(route: str, *arguments: str) -> str:
    """Like `path_to`, for an address that holds a token and so must not be remembered."""
    return reverse(route, args=arguments)


@register.function
def query_string(request: HttpRequest, **changes: object) -> str:
    """This page's query, with these changes, where None removes a name. It begins with `?`, or is empty."""
    query = request.GET.copy()
    for name, value in changes.items():
        query.setlist(name, [] if value is None else [str(value)])
    return f"?{query.urlencode()}" if query else ""


@register.filter
def when(moment: datetime, campaign: Campaign) -> str:
    return deadlines.on_the_clock(moment, campaign.zone)


@register.filter
def day(moment: datetime, campaign: Campaign) -> str:
    return day_in(moment, campaign.zone)


@register.filter
def time_left(deadline: datetime) -> str:
    return deadlines.time_left(deadline, ambient.now())


@register.filter
def arms(warlord: Warlord) -> SafeString:
    return arms_svg(warlord.arms)


@register.filter
def named(warlord: Warlord) -> SafeString:
    """His arms and his name."""
    return name_with_arms(warlord.arms, warlord.name)


@register.filter
def linked(warlord: Warlord, campaign: Campaign) -> SafeString:
    """His arms and his name, leading to his page."""
    return name_with_arms(warlord.arms, warlord.name, path_to("warlord", campaign.slug, warlord.number))


@register.part("campaign/next_steps.html")
def next_steps(viewer: Viewer) -> dict[str, object]:
    """What a member must do next in this campaign."""
    membership = memberships([viewer])[0] if viewer.seat else None
    return {"viewer": viewer, "campaign": viewer.campaign, "membership": membership}


@register.function
def loan_of(request: HttpRequest) -> Loan | None:
    return Loan.of(request.session)


@register.function
def faces(shown: Sequence[str], rules: Ruleset) -> SafeString:
    """The dice or cards of a levy."""
    return mark_safe("".join(pieces.face_svg(face, card=rules.levy.uses_cards) for face in shown))


@register.function
def stepper(name: str, value: object, label: str, most: int = 999) -> SafeString:
    """A number with a button on each side. `label` names it for a screen reader."""
    return format_html(
        '<span class="stepper">'
        '<button type="button" class="js-only" data-step="-1" aria-label="Fewer: {label}">−</button>'
        '<input type="number" name="{name}" value="{value}" min="0" max="{most}" inputmode="numeric" '
        'aria-label="{label}" data-select>'
        '<button type="button" class="js-only" data-step="1" aria-label="More: {label}">+</button>'
        "</span>",
        name=name,
        value=value,
        label=label,
        most=most,
    )


@dataclass(frozen=True)
class TopicOrigin:
    # What is said while the campaign keeps the shipped numbers.
    sentence: str
    # The attributes of a ruleset that hold those numbers.
    sections: tuple[str, ...]


_ORIGINS = {
    "stances": TopicOrigin(
        sentence="The stances are published rules, with our rulings where the text is silent. "
        "Honor for victory and against the odds is a house rule.",
        sections=("stances", "options", "odds"),
    ),
    "levy": TopicOrigin(
        sentence="The third rank’s 11 AP and 3 to 15 more are published; the rest is a house rule.",
        sections=("levy", "ranks"),
    ),
    "honor": TopicOrigin(
        sentence="The hold is a published rule; the deeds’ values are house rules.",
        sections=("deeds", "stances", "options", "odds"),
    ),
    "prices": TopicOrigin(
        sentence="These prices are house rules.",
        sections=("prices", "ranks"),
    ),
}


@register.function
def origin(topic: str, rules: Ruleset, campaign: Campaign | None = None, version: int | None = None) -> SafeString:
    """Where the numbers just shown come from. `version` is that of the campaign's rules, if a battle has fixed it."""
    topic_origin = _ORIGINS[topic]
    shipped = baseline(rules)
    if rules.event or any(getattr(rules, section) != getattr(shipped, section) for section in topic_origin.sections):
        sentence = "This campaign has set some of these numbers itself."
    else:
        sentence = topic_origin.sentence
    url = path_to("campaign_rules", campaign.slug) if campaign else path_to("rules")
    if version:
        url += f"?version={version}"
    return format_html('<p class="help">{} <a href="{}">See the rules</a></p>', sentence, url)
