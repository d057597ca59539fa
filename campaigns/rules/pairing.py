"""Proposing a round's pairings."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

METHODS = {"matched": "Like against like", "random": "Random", "all-play-all": "All-play-all"}
# From this many ranks apart, a battle is a worse game than a rematch.
WIDE_GAP = 2
_MOST_RANDOM_COST = 10**6


@dataclass(frozen=True)
class Entrant:
    seat: int
    rank: int = 0
    honor: int = 0
    byes: int = 0
    met: Counter[int] = field(default_factory=Counter)
    # The earlier rounds in which he had a game.
    rounds_played: int = 0
    just_won_by_forfeit: bool = False
    faction: int | None = None

    @property
    def is_new(self) -> bool:
        return not (self.byes or self.met)

    def is_ally_of(self, other: "Entrant") -> bool:
        return self.faction is not None and self.faction == other.faction


@dataclass(frozen=True)
class Pairings:
    pairs: list[tuple[int, int]]
    bye: int | None = None

    @classmethod
    def of(cls, order: Sequence[int]) -> "Pairings":
        """The first two in `order` meet, then the next two, and so on. One left over has the bye."""
        pairs = list(zip(order[::2], order[1::2], strict=False))
        bye = order[-1] if len(order) % 2 else None
        return cls(pairs, bye)

    @property
    def order(self) -> list[int]:
        paired = [seat for pair in self.pairs for seat in pair]
        return paired if self.bye is None else [*paired, self.bye]


def swapped(order: Sequence[int], first: int, second: int) -> list[int]:
    return [{first: second, second: first}.get(seat, seat) for seat in order]


def pair(method: str, entrants: Sequence[Entrant], chance: Random) -> Pairings:
    if method == "all-play-all":
        return _all_play_all(entrants)
    candidates = _bye_candidates(entrants, _claim_to_a_game)
    if method == "random":
        bye_costs = {entrant.seat: chance.randrange(_MOST_RANDOM_COST) for entrant in candidates}
        return _cheapest(entrants, lambda _one, _other: chance.randrange(_MOST_RANDOM_COST), bye_costs)
    return _matched(entrants, candidates)


def two_against_one(entrants: Sequence[Entrant]) -> list[int]:
    """The seats of the two lowest placed, and then of their enemy: of the highest in rank, one they have met least.

    Where there are factions, the two come from the largest, and their enemy from outside it.
    """
    lowest_first = sorted(entrants, key=lambda entrant: (entrant.rank, entrant.honor))
    first, second, *_ = _largest_faction(lowest_first) or lowest_first
    others = [entrant for entrant in lowest_first if entrant not in (first, second)]

    def fitness(enemy: Entrant) -> tuple[int, ...]:
        meetings = enemy.met[first.seat] + enemy.met[second.seat]
        is_ally = enemy.is_ally_of(first) or enemy.is_ally_of(second)
        return not is_ally, enemy.rank, -meetings, enemy.honor

    return [first.seat, second.seat, max(others, key=fitness).seat]


def _largest_faction(entrants: Sequence[Entrant]) -> list[Entrant]:
    """Its members, or no one if no two entrants are allies."""
    largest = max(([other for other in entrants if other.is_ally_of(entrant)] for entrant in entrants), key=len)
    return largest if len(largest) > 1 else []


def _claim_to_a_game(entrant: Entrant) -> tuple[int, ...]:
    """The bye goes to one whose claim is weakest."""
    return entrant.is_new, entrant.just_won_by_forfeit, entrant.byes, -entrant.rounds_played


def _claim_in_a_rota(entrant: Entrant) -> tuple[int, ...]:
    """In all-play-all everyone has one bye, so a win by forfeit only delays his."""
    return entrant.is_new, entrant.byes, entrant.just_won_by_forfeit, -entrant.rounds_played


def _bye_candidates(entrants: Sequence[Entrant], claim: Callable[[Entrant], tuple[int, ...]]) -> list[Entrant]:
    """Those who could have the bye. With an even number there is none."""
    if len(entrants) % 2 == 0:
        return []
    weakest = min(map(claim, entrants))
    return [entrant for entrant in entrants if claim(entrant) == weakest]


def _matched(entrants: Sequence[Entrant], candidates: Sequence[Entrant]) -> Pairings:
    """Avoid wide gaps in rank, then rematches, then any gap in rank, then gaps in honor, in strict priority."""
    if not entrants:
        return Pairings([])
    ranks = [entrant.rank for entrant in entrants]
    honors = [entrant.honor for entrant in entrants]
    seats = {entrant.seat for entrant in entrants}
    meetings = [times for entrant in entrants for seat, times in entrant.met.items() if seat in seats]
    most_meetings = max(meetings, default=0)
    # Each weight is more than the lesser concerns can add up to over a whole round.
    per_rank = ((max(honors) - min(honors)) ** 2 + 1) * len(entrants)
    per_rematch = per_rank * (max(ranks) ** 2 + 1) * len(entrants)
    per_wide_gap = per_rematch * (most_meetings**2 + 1) * len(entrants)

    def difference_cost(one: Entrant, other: Entrant) -> int:
        return (one.rank - other.rank) ** 2 * per_rank + (one.honor - other.honor) ** 2

    def wide_gap_cost(gap: int) -> int:
        return max(0, gap - WIDE_GAP + 1) ** 2 * per_wide_gap

    def cost(one: Entrant, other: Entrant) -> int:
        rematch_cost = one.met.get(other.seat, 0) ** 2 * per_rematch
        return wide_gap_cost(abs(one.rank - other.rank)) + rematch_cost + difference_cost(one, other)

    def bye_cost(entrant: Entrant) -> int:
        """The bye goes to the lowest placed. One far in rank from all others pays for that gap even with the bye."""
        nearest = min((abs(entrant.rank - other.rank) for other in entrants if other is not entrant), default=0)
        lowest = Entrant(seat=-1, rank=min(ranks), honor=min(honors))
        return wide_gap_cost(nearest) + difference_cost(entrant, lowest)

    return _cheapest(entrants, cost, {entrant.seat: bye_cost(entrant) for entrant in candidates})


def _all_play_all(entrants: Sequence[Entrant]) -> Pairings:
    """Follow the circle schedule, which cannot run out of fresh pairs early. Leave it only to avoid a rematch."""
    position = {seat: index for index, seat in enumerate(sorted(entrant.seat for entrant in entrants))}
    rounds = len(entrants) if len(entrants) % 2 else len(entrants) - 1
    # This position stays still while the others circle. With an odd number no one has it, and to meet it is a bye.
    pivot = rounds

    def scheduled_round(first: int, second: int) -> int:
        low, high = sorted((first, second))
        return (2 * low if high == pivot else low + high) % rounds

    # Each round of the schedule has its own bye, so who may have the bye decides which round is played.
    candidates = _bye_candidates(entrants, _claim_in_a_rota)
    bye_rounds = {entrant.seat: scheduled_round(position[entrant.seat], pivot) for entrant in candidates}
    this_round = min(bye_rounds.values(), default=0)

    def cost(one: Entrant, other: Entrant) -> int:
        rematch_cost = one.met[other.seat] * (rounds + 1) ** 2
        rounds_early = (scheduled_round(position[one.seat], position[other.seat]) - this_round) % rounds
        return rematch_cost + rounds_early

    return _cheapest(entrants, cost, {seat: bye_round - this_round for seat, bye_round in bye_rounds.items()})


def _cheapest(
    entrants: Sequence[Entrant], cost: Callable[[Entrant, Entrant], int], bye_costs: Mapping[int, int]
) -> Pairings:
    """Of the pairings with fewest pairs of allies, the cheapest. Only the seats in `bye_costs` may have the bye."""
    import rustworkx  # noqa: PLC0415 - heavy, and only pairing needs it

    # A node is an index into `entrants`, and one more node stands for the bye.
    bye_node = len(entrants)
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(bye_node + 1))
    for first, second in combinations(range(len(entrants)), 2):
        graph.add_edge(first, second, cost(entrants[first], entrants[second]))
    for node, entrant in enumerate(entrants):
        if entrant.seat in bye_costs:
            graph.add_edge(node, bye_node, bye_costs[entrant.seat])
    per_allied_pair = (max(graph.edges(), default=0) + 1) * len(entrants)
    for first, second in combinations(range(len(entrants)), 2):
        if entrants[first].is_ally_of(entrants[second]):
            graph.update_edge(first, second, graph.get_edge_data(first, second) + per_allied_pair)
    # The library finds the heaviest matching, so the cheapest edge must weigh most.
    ceiling = max(graph.edges(), default=0) + 1
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda price: ceiling - price)
    matched = sorted(sorted(edge) for edge in matching)
    pairs = [(entrants[first].seat, entrants[second].seat) for first, second in matched if second != bye_node]
    bye = next((entrants[first].seat for first, second in matched if second == bye_node), None)
    return Pairings(pairs, bye)
