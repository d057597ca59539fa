"""Bringing a domain's costs into the points of the rules that it joins."""

from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.field_types import Frozen, Points
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.tournament import points_per_ap, repriced
from campaigns.rules.rulebooks.validation import validated

# As published, no stand costs more than 2 AP. This leaves room for a house list's elephants.
_DEAREST_IN_AP = 3 * points.ONE


@dataclass(frozen=True)
class Priced:
    """A domain from elsewhere. `per_ap` is how many of its points make one AP, if that is known."""

    domain: Domain
    per_ap: int | None = None


class _PriceScale(Frozen):
    points_per_ap: Annotated[Points, Field(gt=0)] | None = None


def priced(document: dict[str, Any]) -> Priced:
    """What a domain's own file holds."""
    scale = validated(_PriceScale, {"points_per_ap": document.get("points_per_ap")})
    domain = validated(Domain, {name: value for name, value in document.items() if name != "points_per_ap"})
    return Priced(domain, scale.points_per_ap)


def likely_scale(rules: Ruleset, domain: Domain) -> int:
    """A guess at how many of a list's points make one AP.

    It is in AP if its dearest stand has a usual cost in AP, and costs less than one AP's worth of these rules' points.
    """
    dearest = max(troop.cost for troop in domain.troops)
    own = points_per_ap(rules)
    return points.ONE if 0 < dearest <= _DEAREST_IN_AP and dearest < own else own


def converted(rules: Ruleset, offered: Priced) -> Domain:
    """The domain in these rules' points."""
    theirs = _scale_of(rules, offered)
    own = points_per_ap(rules)
    return offered.domain if theirs == own else repriced(offered.domain, theirs, own)


def conversion_remarks(rules: Ruleset, offered: Priced) -> list[str]:
    """What to tell the organizer if `converted` changes the costs."""
    theirs = _scale_of(rules, offered)
    own = points_per_ap(rules)
    if theirs == own:
        return []
    if offered.per_ap is None:
        reason = "look like AP"
    elif theirs == points.ONE:
        reason = "were in AP"
    else:
        reason = f"were at {points.show(theirs)} points to the AP"
    rate = f"{points.show(theirs)} is {rules.amount(own)}"
    remark = f"The costs of {offered.domain.name} {reason}, so they were converted: {rate}."
    if offered.per_ap is None:
        remark += " If that is wrong, go back and say what it is priced in."
    return [remark]


def _scale_of(rules: Ruleset, offered: Priced) -> int:
    return offered.per_ap or likely_scale(rules, offered.domain)
