"""A stance tournament's rules: the same stances, measured in another game's points."""

from typing import Any

from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.validation import validated

DBM_POINTS_PER_AP = 10 * points.ONE
RAID_AMBUSHES = 3


def points_per_ap(rules: Ruleset) -> int:
    return rules.event.points_per_ap if rules.event else points.ONE


def as_event(
    rules: Ruleset,
    *,
    size: int,
    per_ap: int = DBM_POINTS_PER_AP,
    unit: str = "DBM points",
    raid_ambushes: int = RAID_AMBUSHES,
    keep_domains: bool = False,
) -> Ruleset:
    """`size` and `per_ap` are hundredths. Domains that are kept have their costs converted."""
    document = rules.model_dump(mode="json")
    document |= {"unit": unit, "event": {"size": points.number(size), "points_per_ap": points.number(per_ap)}}
    rescale_stances(document, points_per_ap(rules), per_ap)
    for stance in document["stances"]:
        if stance["ambushes"] == "rank":
            stance["ambushes"] = raid_ambushes
    kept = rules.domains if keep_domains else ()
    document["domains"] = [repriced(domain, points_per_ap(rules), per_ap) for domain in kept]
    return validated(Ruleset, document)


def rescale_stances(document: dict[str, Any], old: int, new: int) -> None:
    """Their floors and ceilings, and the step of the odds."""
    for stance in document["stances"]:
        for end in ("floor", "ceiling"):
            if stance[end] is not None:
                stance[end] = _scaled(stance[end], old, new)
    odds = document["odds"]
    odds["step"] = _scaled(odds["step"], old, new) or points.number(1)


def repriced(domain: Domain, old: int, new: int) -> Domain:
    """With its costs converted from `old` points to the AP to `new`."""
    document = domain.model_dump(mode="json")
    for troop in document["troops"]:
        troop["cost"] = _scaled(troop["cost"], old, new)
    return validated(Domain, document)


def _scaled(number: float, old: int, new: int) -> int | float:
    return points.number(points.parse(str(number)) * new // old)
