"""Factions: what they may be called, how they score, and how players are shared among them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from campaigns.rules.places_and_titles import Record
from campaigns.rules.refusal import Problem
from campaigns.rules.words import folded

FEWEST_FACTIONS = 2
MOST_FACTIONS = 6
# Each colour has a sign, so that no faction is known by its colour alone.
SIGNS = {"red": "●", "blue": "■", "green": "♣\ufe0e", "gold": "★", "purple": "◆", "black": "✚"}
COLOURS = tuple(SIGNS)

_Faction = TypeVar("_Faction")


class NamedFaction(NamedTuple):
    number: int
    name: str
    colour: str


def naming_problems(factions: Sequence[NamedFaction]) -> Iterator[Problem]:
    if not FEWEST_FACTIONS <= len(factions) <= MOST_FACTIONS:
        message = f"There must be {FEWEST_FACTIONS} to {MOST_FACTIONS} factions. This would leave {len(factions)}."
        yield Problem("faction-count", message)
    names = {folded(faction.name): faction.name for faction in factions}
    for name in _repeated(folded(faction.name) for faction in factions):
        yield Problem("faction-twins", f"Two factions are called {names[name]}. Give each its own name.")
    for colour in _repeated(faction.colour for faction in factions):
        yield Problem("faction-colours", f"Two factions are {colour}. Give each its own colour.")


def _repeated(values: Iterable[str]) -> list[str]:
    return [value for value, times in Counter(values).items() if times > 1]


class FactionScore(NamedTuple):
    place: int
    mean_honor: Fraction

    @property
    def honor(self) -> str:
        return f"{float(self.mean_honor):.1f}"


def faction_scores(members: Mapping[_Faction, Sequence[Record]]) -> dict[_Faction, FactionScore]:
    """A faction scores the mean honor of its members. Equal scores share a place."""
    means = {faction: Fraction(sum(each.earned for each in own), len(own) or 1) for faction, own in members.items()}
    best_first = sorted(means.values(), reverse=True)
    return {faction: FactionScore(best_first.index(mean) + 1, mean) for faction, mean in means.items()}


class AlliedBattle(NamedTuple):
    """The players of each side."""

    first: tuple[int, int]
    second: tuple[int, int]


def joined_pairs(pairs: Iterable[tuple[int, int]], faction_of: Mapping[int, int | None]) -> list[AlliedBattle]:
    """Join each pair with the next that sets the same two factions against each other, if there is one."""
    battles = []
    waiting: dict[frozenset[int | None], tuple[int, int]] = {}
    for one, other in pairs:
        factions = frozenset({faction_of[one], faction_of[other]})
        if None in factions or len(factions) == 1:
            continue
        if factions not in waiting:
            waiting[factions] = (one, other)
            continue
        first, second = waiting.pop(factions)
        ally, enemy = (one, other) if faction_of[one] == faction_of[first] else (other, one)
        battles.append(AlliedBattle((first, ally), (second, enemy)))
    return battles


def shared_out(factions: Sequence[int], placed: Mapping[int, int | None], honor: Mapping[int, int]) -> dict[int, int]:
    """A faction for each player whom `placed` gives none. Both mappings are by player.

    The strongest goes first, and each joins the smallest faction or, of several, the one with least honor.
    """
    members = {faction: [player for player in placed if placed[player] == faction] for faction in factions}

    def honor_of(player: int) -> int:
        return honor.get(player, 0)

    def strength(faction: int) -> tuple[int, int]:
        return len(members[faction]), sum(map(honor_of, members[faction]))

    shares = {}
    unplaced = [player for player in placed if placed[player] is None]
    for player in sorted(unplaced, key=honor_of, reverse=True):
        shares[player] = min(factions, key=strength)
        members[shares[player]].append(player)
    return shares
