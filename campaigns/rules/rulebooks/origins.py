"""Where each value of a ruleset comes from. One that differs from the shipped value is credited to the campaign."""

from enum import StrEnum
from fnmatch import fnmatchcase
from functools import lru_cache

from campaigns.rules.orders.domain import Domain
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.first_release import FIRST_VALUES, Place, as_first_released, with_values
from campaigns.rules.rulebooks.ruleset import Event, Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.rulebooks.tournament import as_event


class Origin(StrEnum):
    PUBLISHED = "Published"
    RULING = "Ruling"
    HOUSE = "House"
    CHANGED = "Changed in this campaign"


# Shipped values by `section/row/path`. The first match wins, and anything else is a house rule.
_SHIPPED = {
    "ranks//*": Origin.PUBLISHED,
    "ranks/3/name": Origin.PUBLISHED,
    "ranks/3/household": Origin.PUBLISHED,
    "stances/invade/dismount": Origin.RULING,
    "stances/*/victory": Origin.HOUSE,
    "stances/*": Origin.PUBLISHED,
    "motivations/*/name": Origin.PUBLISHED,
    "options//options.unit_size": Origin.HOUSE,
    "options/*": Origin.RULING,
    "published/*/kind": Origin.RULING,
    "published//description": Origin.HOUSE,
    "published/*": Origin.PUBLISHED,
}
# In a tournament, the referee sets these.
_IN_EVENTS = {"stances/raid/ambushes": Origin.HOUSE, "event/*": Origin.CHANGED}


@lru_cache(maxsize=4096)
def _origin(place: str, in_event: bool) -> Origin:
    patterns = (_IN_EVENTS if in_event else {}) | _SHIPPED
    return next((origin for pattern, origin in patterns.items() if fnmatchcase(place, pattern)), Origin.HOUSE)


def shipped_origin(rules: Ruleset, section: str, row: str, path: str) -> Origin:
    """The origin of a value that is still as shipped. For a domain, `section` is the domain's own origin."""
    return _origin(f"{section}/{row}/{path}", bool(rules.event))


def as_shipped(rules: Ruleset) -> Ruleset:
    """The shipped rules, in the same points as these."""
    return _shipped_as(rules.event, ())


def baseline(rules: Ruleset) -> Ruleset:
    """What these rules are compared with: as shipped, but with whichever values of the first release they keep."""
    return _shipped_as(rules.event, as_first_released(rules))


@lru_cache(maxsize=16)
def _shipped_as(event: Event | None, kept: tuple[Place, ...]) -> Ruleset:
    shipped = with_values(shipped_rules(), {place: FIRST_VALUES[place] for place in kept})
    if not event:
        return shipped
    try:
        return as_event(shipped, size=event.size, per_ap=event.points_per_ap, keep_domains=True)
    except Refusal:  # at this scale the shipped ceilings are past the limit on points
        return shipped


def shipped_domain(rules: Ruleset, key: str) -> Domain | None:
    """The shipped domain with this key, if there is one, priced in these rules' points."""
    return next((domain for domain in as_shipped(rules).domains if domain.key == key), None)


def credited(rules: Ruleset) -> Ruleset:
    """The rules with each domain's `origin` set by what it holds, whatever a file or an editor claimed."""
    domains = []
    for domain in rules.domains:
        shipped = shipped_domain(rules, domain.key)
        origin = shipped.origin if shipped and _content(shipped) == _content(domain) else "campaign"
        domains.append(domain.model_copy(update={"origin": origin}))
    return rules.model_copy(update={"domains": tuple(domains)})


def _content(domain: Domain) -> object:
    """The values that must be as shipped for a domain to keep its origin."""
    return domain.name, domain.personalities, domain.terrain, domain.special_rules, domain.troops
