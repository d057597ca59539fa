"""Why a ruleset that is well formed could still not be played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaigns.rules.orders import levy
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Rank, Ruleset
from campaigns.rules.rulebooks.validation import MOST_SHOWN
from campaigns.rules.words import a, capitalized, folded, listed

MOST_TROOPS_IN_ALL = 2000
_MOST_NAMES_SHOWN = 3


class ExistingWarlord(NamedTuple):
    """What a warlord needs the rules to keep. A dead one counts too, since his page names his rank and domain."""

    name: str
    rank: int
    motivation: str
    domain: str
    fights_on: bool = True


def problems(rules: Ruleset, before: Ruleset | None = None, warlords: Sequence[ExistingWarlord] = ()) -> list[Problem]:
    """`before` are the rules that these would replace, and `warlords` the warlords who would go on under them."""
    found = list(_taken_away(before, rules, warlords)) if before else []
    found += _out_of_shape(rules)
    found += _duplicate_names(rules)
    found += _fields_no_army(rules, warlords)
    return found[:MOST_SHOWN]


def _out_of_shape(rules: Ruleset) -> Iterator[Problem]:
    if not rules.event and not rules.open_domains:
        yield Problem("no-domain", "A campaign needs at least one domain that new warlords can take.")
    if (count := sum(len(domain.troops) for domain in rules.domains)) > MOST_TROOPS_IN_ALL:
        yield Problem("too-many", f"The domains have {count} troop types in all; the limit is {MOST_TROOPS_IN_ALL}.")
    for stance in rules.stances:
        if rules.event and stance.ambushes == "rank":
            yield Problem("no-ranks", f"A tournament has no ranks, so give {stance.name} a number of ambushes.")


def _duplicate_names(rules: Ruleset) -> Iterator[Problem]:
    groups = {noun: getattr(rules, noun) for noun in ("ranks", "stances", "motivations", "deeds", "domains")}
    groups |= {f"troop types of {domain.name}": domain.troops for domain in rules.domains}
    for noun, items in groups.items():
        counts = Counter(folded(item.name) for item in items)
        if name := next((item.name for item in items if counts[folded(item.name)] > 1), None):
            yield Problem("twins", f"Two {noun} are named “{name}”. Give each its own name.")


def _taken_away(before: Ruleset, rules: Ruleset, warlords: Sequence[ExistingWarlord]) -> Iterator[Problem]:
    if bool(before.event) != bool(rules.event):
        yield Problem("other-kind", "A campaign cannot take a tournament's rules, nor a tournament a campaign's.")
    for number in range(len(rules.ranks) + 1, len(before.ranks) + 1):
        users = [warlord for warlord in warlords if warlord.rank == number]
        yield from _in_use(f"The rank of {before.rank(number).name}", users, "")
    for motivation in before.motivations:
        if all(other.key != motivation.key for other in rules.motivations):
            users = [warlord for warlord in warlords if warlord.motivation == motivation.key]
            yield from _in_use(f"The motivation {motivation.name}", users, " You can rename it.")
    for domain in before.domains:
        if all(other.key != domain.key for other in rules.domains):
            yield from domain_in_use(domain, warlords)


def domain_in_use(domain: Domain, warlords: Sequence[ExistingWarlord]) -> Iterator[Problem]:
    users = [warlord for warlord in warlords if warlord.domain == domain.key]
    return _in_use(f"The domain {domain.name}", users, " You can retire it.")


def _in_use(subject: str, users: list[ExistingWarlord], way_out: str) -> Iterator[Problem]:
    if not users:
        return
    names = [warlord.name for warlord in users[:_MOST_NAMES_SHOWN]]
    if len(users) > _MOST_NAMES_SHOWN:
        names.append(f"{len(users) - _MOST_NAMES_SHOWN} more")
    yield Problem("in-use", f"{subject} cannot be removed: it is in use by {listed(names)}.{way_out}")


def _fields_no_army(rules: Ruleset, warlords: Sequence[ExistingWarlord]) -> Iterator[Problem]:
    """Every rank that can be held must have a stance open in every domain that can be led, on the worst levy."""
    fighting = [warlord for warlord in warlords if warlord.fights_on]
    led = {warlord.domain for warlord in fighting}
    if rules.event:
        least = rules.event.size
        who = "a player"
    else:
        lowest_held = min([rules.start_rank, *(warlord.rank for warlord in fighting)])
        weakest = _weakest_rank(rules, lowest_held)
        least = _smallest_army(rules, weakest)
        who = f"{a(weakest.name)} with the lowest levy"
    for domain in rules.domains:
        if domain.key in led or not domain.retired:
            yield from _all_closed(rules, domain, least, who)


def _weakest_rank(rules: Ruleset, lowest: int) -> Rank:
    """Of the ranks from number `lowest` up, the one whose worst levy gives the smallest army."""
    first = max(min(lowest, len(rules.ranks)), 1)
    return min(rules.ranks[first - 1 :], key=lambda rank: _smallest_army(rules, rank))


def _smallest_army(rules: Ruleset, rank: Rank) -> int:
    return rank.household + min(levy.odds(rules.levy, rank.dice))


def _all_closed(rules: Ruleset, domain: Domain, least: int, who: str) -> Iterator[Problem]:
    muster = Muster(rules, domain, points=least, rank=0)
    if not muster.open_choices:
        terms = min(muster.choices, key=lambda terms: terms.least_cost - terms.budget)
        yield Problem(
            "no-army",
            f"{capitalized(who)} has {rules.amount(least)} and can field no {domain.name} army in any stance. "
            f"{terms.subject} comes nearest: it needs {rules.amount(terms.least_cost)}, for "
            f"{listed(terms.compulsory) or 'the warlord'}, on a budget of {rules.amount(terms.budget)}.",
        )
