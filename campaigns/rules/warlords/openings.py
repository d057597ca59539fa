"""What an opening position may hold."""

from collections.abc import Iterator

from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import SKILLS, Estate
from campaigns.rules.words import counted

MOST_HONOR = 99_999
MOST_RESULTS = 999
# The fields of `OpeningPosition` that count results, with their names.
TALLIES = {"wins": "Wins", "draws": "Draws", "losses": "Losses", "battles": "Battles fought", "holds": "Holds"}


def highest_level(rules: Ruleset, item: str) -> int:
    """Of esteem, or of a skill."""
    return rules.prices.skill_steps if item in SKILLS else rules.prices.esteem_steps


def price_of(rules: Ruleset, estate: Estate) -> int:
    """What a new warlord would pay for all of this."""
    ranks = sum(rank.price for rank in rules.ranks[rules.start_rank : estate.rank])
    skills = sum(level for _, level in estate.skills)
    return ranks + estate.esteem * rules.prices.esteem + skills * rules.prices.skill


def contradictions(position: OpeningPosition) -> Iterator[tuple[str, str]]:
    """Each field that the others rule out, with why."""
    results = position.wins + position.draws + position.losses
    if results and position.fought > results:
        yield "battles", f"Wins, draws and losses come to {results}, so the battles cannot be {position.fought}."
    if (position.holds or 0) > position.fought:
        yield "holds", f"No one can have held in {position.holds} of {counted(position.fought, 'battle')}."
