"""Every way in which an army can be illegal, and the words that refuse it."""

from collections.abc import Iterator

from campaigns.rules import points
from campaigns.rules.orders.army import Orders, Stands, cost, personalities, present
from campaigns.rules.orders.domain import Domain, Troop
from campaigns.rules.orders.stance import Terms
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import counted


def problems(terms: Terms, orders: Orders) -> list[Problem]:
    """Why these orders cannot be sealed. They are legal when the list is empty."""
    return [
        *([terms.closed] if terms.closed else []),
        *_over_budget(terms, orders.stands),
        *_under_minimums(terms, orders.stands),
        *_over_limits(terms.domain, orders.stands),
        *_wrongly_dismounted(terms, orders),
        *_illegal_ambushes(terms, orders),
    ]


def roster_problems(rules: Ruleset, domain: Domain, household: int, stands: Stands) -> list[Problem]:
    """Why these stands cannot be a household roster, which has limits but no minimums."""
    found = list(_over_limits(domain, stands))
    if (spent := cost(domain, stands)) > household:
        message = f"This roster costs {rules.amount(spent)}; your household is {rules.amount(household)}."
        found.append(Problem("over-household", message, {"cost": points.number(spent)}))
    return found


def _over_budget(terms: Terms, stands: Stands) -> Iterator[Problem]:
    spent = cost(terms.domain, stands)
    amount = terms.rules.amount
    if spent > terms.budget:
        over = f"Take out {amount(spent - terms.budget)}."
        message = f"This army costs {amount(spent)}; your budget is {amount(terms.budget)}. {over}"
        yield Problem("over-budget", message, {"cost": points.number(spent), "budget": points.number(terms.budget)})


def _under_minimums(terms: Terms, stands: Stands) -> Iterator[Problem]:
    for troop in terms.domain.troops:
        has = stands.get(troop.key, 0)
        needs = terms.minimums[troop.key]
        if has < needs:
            message = f"{terms.subject} needs {needs} {troop.name}; you have {has}."
            yield Problem("under-minimum", message, {"troop": troop.key, "minimum": needs, "stands": has})


def _over_limits(domain: Domain, stands: Stands) -> Iterator[Problem]:
    for key in sorted(present(stands).keys() - domain.by_key.keys()):
        yield Problem("unknown-troop", f"{domain.name} has no troops “{key}”.", {"troop": key})
    for troop in domain.troops:
        if (has := stands.get(troop.key, 0)) > troop.max:
            message = f"You may have at most {troop.max} {troop.name}; you have {has}."
            yield Problem("over-maximum", message, {"troop": troop.key, "maximum": troop.max, "stands": has})
    if (has := personalities(domain, stands)) > domain.personalities:
        message = f"You have {has} personalities, counting the warlord; the limit is {domain.personalities}."
        yield Problem("too-many-personalities", message, {"personalities": has, "limit": domain.personalities})


def _wrongly_dismounted(terms: Terms, orders: Orders) -> Iterator[Problem]:
    for key, on_foot in present(orders.dismounted).items():
        troop = terms.domain.by_key.get(key)
        has = orders.stands.get(key, 0)
        if not troop or not terms.may_dismount(troop):
            message = f"{terms.subject} cannot dismount {troop.name if troop else key}."
            yield Problem("cannot-dismount", message, {"troop": key})
        elif not 0 < on_foot <= has:
            message = f"You have dismounted {on_foot} {troop.name}, but have only {has}."
            yield Problem("too-many-dismounted", message, {"troop": key, "stands": has})


def _illegal_ambushes(terms: Terms, orders: Orders) -> Iterator[Problem]:
    laid = len(orders.ambushes)
    limit = terms.ambush_limit
    if laid > limit:
        allowed = counted(limit, "ambush", "ambushes") if limit else "no ambush"
        yield Problem("too-many-ambushes", f"{terms.subject} allows you {allowed}; you have {laid}.", {"limit": limit})
    for key in dict.fromkeys(hidden.troop for hidden in orders.ambushes):
        troop = terms.domain.by_key.get(key)
        if not troop or not terms.may_ambush(troop):
            who = "skirmishers" if terms.stance.ambush_troops == "skirmishers" else "troops, never personalities,"
            message = f"Only {who} may lie in ambush here, so {troop.name if troop else key} cannot."
            yield Problem("cannot-ambush", message, {"troop": key})
        else:
            sizes = [hidden.stands for hidden in orders.ambushes if hidden.troop == key]
            yield from _broken_units(terms.rules.options.unit_size, troop, orders.stands.get(key, 0), sizes)


def _broken_units(unit_size: int, troop: Troop, has: int, sizes: list[int]) -> Iterator[Problem]:
    """Each ambush of a troop type must be a whole unit, and so must the stands left in the open."""
    left = has - sum(sizes)
    figures: dict[str, int | str] = {"troop": troop.key, "stands": has}
    if left < 0:
        message = f"Your ambushes hold {sum(sizes)} {troop.name}, but the army has {has}."
        yield Problem("ambush-not-in-army", message, figures)
    elif min(sizes) < max(1, min(unit_size, has)):
        message = f"An ambush is one unit: at least {unit_size} stands of {troop.name}, or all that you have."
        yield Problem("ambush-too-small", message, figures)
    elif 0 < left < unit_size:
        few = f"{counted(left, 'stand')} of {troop.name}"
        message = f"Your ambushes leave {few} in the open, too few for a unit. Hide them all, or leave {unit_size}."
        yield Problem("ambush-leaves-stragglers", message, figures)
