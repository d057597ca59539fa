"""Building an army for a player: the start of a list, the one-tap fill, and orders for a deadline or house warlord."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from random import Random

from campaigns.rules.orders import army
from campaigns.rules.orders.army import Hidden, Orders, Stands
from campaigns.rules.orders.domain import SKIRMISHERS, Domain, Kind, Troop
from campaigns.rules.orders.stance import Muster, Terms
from campaigns.rules.refusal import Refusal
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import Estate
from campaigns.rules.words import counted, listed

_STANDS_TO_A_LEADER = 16


class _Growing:
    """An army to which stands are only added, and only where they fit."""

    def __init__(self, domain: Domain, budget: int, start: Stands, owned: Stands) -> None:
        self.domain = domain
        self.most = {troop.key: min(troop.max, owned.get(troop.key, troop.max)) for troop in domain.troops}
        self.stands = {troop.key: start.get(troop.key, 0) for troop in domain.troops}
        self.left = budget - army.cost(domain, start)
        self.personalities = army.personalities(domain, self.stands)

    def fits(self, troop: Troop, count: int = 1) -> bool:
        if troop.is_personality and self.personalities + count > self.domain.personalities:
            return False
        return self.stands[troop.key] + count <= self.most[troop.key] and troop.cost * count <= self.left

    def add(self, troop: Troop, count: int = 1) -> None:
        if self.fits(troop, count):
            self.stands[troop.key] += count
            self.left -= troop.cost * count
            if troop.is_personality:
                self.personalities += count

    def _grow(self, troops: list[Troop], step: Callable[[Troop], int], share: Callable[[Troop], float]) -> None:
        """Keep adding to the troop type with the least `share`, `step` stands at a time, until nothing fits.

        A tie goes to the first in the list. Room only shrinks, so a type that does not fit is dropped for good.
        A share is a ratio of two small whole numbers, so floats compare them correctly.
        """
        queue = [(share(troop), place, troop) for place, troop in enumerate(troops)]
        heapq.heapify(queue)
        while queue:
            _, place, troop = queue[0]
            count = step(troop)
            if count and self.fits(troop, count):
                self.add(troop, count)
                heapq.heapreplace(queue, (share(troop), place, troop))
            else:
                heapq.heappop(queue)

    def add_toward(self, wanted: Stands) -> None:
        """Take as much of `wanted` as fits, keeping its proportions."""
        troops = [troop for troop in self.domain.troops if wanted.get(troop.key, 0) > 0]

        def step(troop: Troop) -> int:
            return 1 if self.stands[troop.key] < wanted[troop.key] else 0

        self._grow(troops, step, lambda troop: self.stands[troop.key] / wanted[troop.key])

    def spend(self, unit_size: int) -> None:
        """Spend what is left in the proportions of the list, bringing in a new troop type as a whole unit."""
        troops = [troop for troop in self.domain.troops if troop.max and not troop.is_personality]

        def step(troop: Troop) -> int:
            if not troop.cost and self.stands[troop.key] >= self.domain.usual_most(troop):
                return 0
            return 1 if self.stands[troop.key] else min(unit_size, self.most[troop.key])

        def crowding(troop: Troop) -> float:
            return (self.stands[troop.key] + step(troop)) / (2 * troop.min + self.domain.usual_most(troop))

        self._grow(troops, step, crowding)
        # What is too little for a whole unit buys single stands.
        for troop in [*troops, *self.of_kind(Kind.LEADER)]:
            while troop.cost and self.fits(troop):
                self.add(troop)

    def of_kind(self, kind: Kind) -> Iterable[Troop]:
        return (troop for troop in self.domain.troops if troop.kind == kind)

    def add_personalities(self) -> None:
        """A leader for a large army, and a hero if he costs nothing."""
        leaders = list(self.of_kind(Kind.LEADER)) if self._will_be_large() else []
        free_heroes = [troop for troop in self.of_kind(Kind.HERO) if not troop.cost]
        for troop in [*leaders, *free_heroes]:
            if not self.stands[troop.key]:
                self.add(troop)

    def _will_be_large(self) -> bool:
        """An estimate, which takes the stands still to be bought to cost twice as much as the cheapest."""
        costs = [troop.cost for troop in self.domain.troops if troop.cost and not troop.is_personality]
        if not costs:
            return False
        still_to_buy = self.left // (2 * min(costs))
        return sum(self.stands.values()) + still_to_buy >= _STANDS_TO_A_LEADER


def roster_budget(rules: Ruleset, estate: Estate) -> int:
    """What a roster may cost: the household or, in a tournament, the whole army."""
    return rules.event.size if rules.event else rules.household(estate.rank, estate.esteem)


def trimmed(domain: Domain, household: int, roster: Stands) -> dict[str, int]:
    """As much of a roster as the household, and today's list, still allow."""
    growing = _Growing(domain, household, start={}, owned={})
    growing.add_toward(roster)
    return army.present(growing.stands)


def roster_cut(rules: Ruleset, domain: Domain, estate: Estate, roster: Stands) -> str:
    """What `trimmed` takes from a saved roster, in words. Empty if it takes nothing."""
    budget = roster_budget(rules, estate)
    kept = trimmed(domain, budget, roster)
    cuts = [
        f"{troop.name} from {roster[troop.key]} to {kept.get(troop.key, 0)}"
        for troop in domain.troops
        if roster.get(troop.key, 0) > kept.get(troop.key, 0)
    ]
    if unlisted := sum(stands for key, stands in roster.items() if key not in domain.by_key):
        cuts.append(f"{counted(unlisted, 'stand')} of troops that are no longer on the list")
    if not cuts:
        return ""
    limit = f"{'an army' if rules.event else 'a household'} of {rules.amount(budget)}"
    return f"Your saved roster has been cut to fit the present rules and {limit}: {listed(cuts)}."


def _compulsory(terms: Terms) -> _Growing:
    """The compulsory troops, whether he owns them or not."""
    return _Growing(terms.domain, terms.budget, terms.minimums, terms.muster.owned)


def start(terms: Terms, roster: Stands) -> Orders:
    """How a new list begins: the compulsory troops, and as much of the roster as fits beside them."""
    growing = _compulsory(terms)
    growing.add_toward(roster)
    return Orders(terms.stance.key, army.present(growing.stands))


def fill(terms: Terms, chosen: Orders, then: Stands | None = None) -> Orders:
    """A legal army with as much as fits of `chosen`, then of `then`, and the rest spent. A closed stance is refused.

    It goes beyond the stands that he owns only for compulsory troops, and lays as many ambushes as it can, his first.
    """
    if terms.closed:
        raise Refusal(terms.closed)
    hiders = {troop.key for troop in terms.ambush_troops}
    own_ambushes = [hidden for hidden in chosen.ambushes if hidden.troop in hiders][: terms.ambush_limit]
    wanted = [chosen.stands, _stands_for(terms, own_ambushes)]
    stands = _full_army(terms, *wanted, then or {})
    if hiders and not hiders & stands.keys():
        stands = _full_army(terms, *wanted, _cheapest_ambush(terms), then or {})
    riders = [troop.key for troop in terms.domain.troops if terms.may_dismount(troop)]
    dismounted = {key: min(chosen.dismounted.get(key, 0), stands.get(key, 0)) for key in riders}
    ambushes = _laid(terms, stands, [*own_ambushes, *_likely_ambushes(terms, stands)])
    return Orders(terms.stance.key, stands, army.present(dismounted), ambushes)


def _full_army(terms: Terms, *wanted: Stands) -> dict[str, int]:
    """As much as fits of each of `wanted` in turn, and the rest spent."""
    growing = _compulsory(terms)
    for stands in wanted:
        growing.add_toward(stands)
    growing.add_personalities()
    growing.spend(terms.rules.options.unit_size)
    return army.present(growing.stands)


def _stands_for(terms: Terms, ambushes: Iterable[Hidden]) -> Stands:
    needed = Counter[str]()
    for hidden in ambushes:
        needed[hidden.troop] += hidden.stands or terms.rules.options.unit_size
    return needed


def _cheapest_ambush(terms: Terms) -> Stands:
    """One unit that could lie in ambush, if he can field any."""
    compulsory = _compulsory(terms)
    cheapest_first = sorted(filter(compulsory.fits, terms.ambush_troops), key=lambda troop: troop.cost)
    return {troop.key: terms.rules.options.unit_size for troop in cheapest_first[:1]}


def _likely_ambushes(terms: Terms, stands: Stands) -> Iterator[Hidden]:
    """A unit of each type in turn, over and over: skirmishers first, and then the cheapest."""
    fielded = [troop for troop in terms.ambush_troops if troop.key in stands]
    fielded.sort(key=lambda troop: (troop.kind not in SKIRMISHERS, troop.cost))
    for _ in range(terms.ambush_limit):
        yield from (Hidden(troop.key, terms.rules.options.unit_size) for troop in fielded)


def _laid(terms: Terms, stands: Stands, wanted: Iterable[Hidden]) -> tuple[Hidden, ...]:
    """Lay each ambush that can be laid, as a whole unit, taking in any stands that it would leave too few for one."""
    unit_size = terms.rules.options.unit_size
    in_the_open = Counter(stands)
    laid: list[Hidden] = []
    for troop, asked in wanted:
        if in_the_open[troop] and len(laid) < terms.ambush_limit:
            size = max(asked, unit_size)
            if in_the_open[troop] - size < unit_size:
                size = in_the_open[troop]
            in_the_open[troop] -= size
            laid.append(Hidden(troop, size))
    return tuple(laid)


def _open_choices(muster: Muster) -> list[Terms]:
    if not muster.open_choices:
        raise Refusal(*(terms.closed for terms in muster.choices if terms.closed))
    return muster.open_choices


def default_orders(muster: Muster, roster: Stands) -> Orders:
    """What a deadline seals. It lays no ambush.

    The stance is the open one for which he lacks fewest stands, then sends fewest home, then has the shortest hold.
    """

    def drawbacks(terms: Terms) -> tuple[int, int, int]:
        return sum(muster.lacking(terms.minimums).values()), terms.sent_home, terms.stance.hold

    terms = min(_open_choices(muster), key=drawbacks)
    return Orders(terms.stance.key, _full_army(terms, roster))


def house_orders(muster: Muster, chance: Random) -> Orders:
    """Random orders that depend only on his own muster. A stance with a short hold and a large budget is likelier."""
    choices = _open_choices(muster)
    weights = [(terms.budget + 1) ** 2 / (terms.stance.hold + 1) ** 2 for terms in choices]
    (terms,) = chance.choices(choices, weights)
    troops = [troop for troop in muster.domain.troops if not troop.is_personality]
    liked = chance.sample(troops, min(2, len(troops)))
    favourites = {troop.key: chance.randint(0, muster.domain.usual_most(troop)) for troop in liked}
    stands = _full_army(terms, favourites)
    hiders = [troop.key for troop in terms.ambush_troops if troop.key in stands]
    picked = chance.sample(hiders, chance.randint(0, min(len(hiders), terms.ambush_limit)))
    ambushes = _laid(terms, stands, [Hidden(key, muster.rules.options.unit_size) for key in picked])
    return Orders(terms.stance.key, stands, ambushes=ambushes)
