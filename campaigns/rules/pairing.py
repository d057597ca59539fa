"""Proposing a round's pairings."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random

METHODS = {"matched": "Like against like", "random": "Random", "all-play-all": "All-play-all"}


@dataclass(frozen=True)
class Entrant:
    seat: int
    rank: int = 0
    honor: int = 0
    byes: int = 0
    met: Counter[int] = field(default_factory=Counter)


@dataclass(frozen=True)
class Pairings:
    pairs: list[tuple[int, int]]
    bye: int | None = None


def pair(method: str, entrants: Sequence[Entrant], chance: Random) -> Pairings:
    """Every method gives the bye to one of those who have had fewest."""
    if method == "random":
        return _cheapest(entrants, lambda _a, _b: chance.randrange(10**6), lambda _: chance.randrange(10**6))
    if method == "all-play-all":
        return _all_play_all(entrants)
    return _matched(entrants)


def _matched(entrants: Sequence[Entrant]) -> Pairings:
    """Each concern outweighs all of the next together: rematches, then rank, then honor."""
    lowest = min((entrant.honor for entrant in entrants), default=0)
    spread = max((entrant.honor for entrant in entrants), default=0) - lowest
    per_rank = (spread**2 + 1) * len(entrants)
    per_rematch = per_rank * (max((entrant.rank for entrant in entrants), default=0) ** 2 + 1) * len(entrants)

    def cost(a: Entrant, b: Entrant) -> int:
        return a.met[b.seat] ** 2 * per_rematch + (a.rank - b.rank) ** 2 * per_rank + (a.honor - b.honor) ** 2

    # The bye is an opponent like the humblest entrant, so it goes to the foot of the table.
    nobody = Entrant(-1, min((entrant.rank for entrant in entrants), default=0), lowest)
    return _cheapest(entrants, cost, lambda entrant: cost(entrant, nobody))


def _all_play_all(entrants: Sequence[Entrant]) -> Pairings:
    """Follow the circle schedule, which cannot run out of fresh pairs early. Leave it only to avoid a rematch."""
    position = {seat: index for index, seat in enumerate(sorted(entrant.seat for entrant in entrants))}
    rounds = len(entrants) - 1 + len(entrants) % 2

    def due(first: int, second: int) -> int:
        low, high = sorted((first, second))
        return (2 * low if high == rounds else low + high) % rounds

    def cost(a: Entrant, b: Entrant) -> int:
        return a.met[b.seat] * (rounds + 1) ** 2 + due(position[a.seat], position[b.seat])

    return _cheapest(entrants, cost, lambda entrant: due(position[entrant.seat], rounds))


def _cheapest(
    entrants: Sequence[Entrant], cost: Callable[[Entrant, Entrant], int], bye_cost: Callable[[Entrant], int]
) -> Pairings:
    import rustworkx  # noqa: PLC0415 - heavy, and only pairing needs it

    bye = len(entrants)
    edges = [(i, j, cost(a, b)) for (i, a), (j, b) in combinations(enumerate(entrants), 2)]
    if len(entrants) % 2:
        fewest = min(entrant.byes for entrant in entrants)
        edges += [(i, bye, bye_cost(entrant)) for i, entrant in enumerate(entrants) if entrant.byes == fewest]
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(bye + 1))
    graph.add_edges_from(edges)
    top = max((weight for _, _, weight in edges), default=0) + 1
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda weight: top - weight)
    matched = sorted(sorted(edge) for edge in matching)
    pairs = [(entrants[i].seat, entrants[j].seat) for i, j in matched if j != bye]
    return Pairings(pairs, next((entrants[i].seat for i, j in matched if j == bye), None))
