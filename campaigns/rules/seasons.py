"""What a warlord takes into a new season, and what the season might be called."""

import re
from dataclasses import replace
from typing import Literal

from campaigns.rules.ledger import OpeningPosition
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import Estate, inherited

LONGEST_NAME = 80
_SEASON_OR_YEAR = re.compile(r"(?<=season )[0-9]{1,3}$|(?<= )20[0-9]{2}$", re.IGNORECASE)
# The organizer's one choice for all the warlords.
CarryOver = Literal["keep", "drop-rank", "heirs", "afresh"]


def carried(rules: Ruleset, carry_over: CarryOver, estate: Estate, purse: int) -> OpeningPosition:
    """No score carries over, and nor does a debt."""
    savings = max(purse, 0)
    match carry_over:
        case "keep":
            return OpeningPosition(estate, purse=savings)
        case "drop-rank":
            rank = estate.rank - 1 if estate.rank > rules.start_rank else estate.rank
            return OpeningPosition(replace(estate, rank=rank), purse=savings)
        case "heirs":
            return OpeningPosition(inherited(rules, estate))
        case "afresh":
            return OpeningPosition(Estate(rules.start_rank))


def proposed_name(name: str, number: int) -> str:
    """For season `number`, which follows the one called `name`. A name that ends in a season or a year counts on."""
    if found := _SEASON_OR_YEAR.search(name):
        counted_on = f"{name[: found.start()]}{int(found.group()) + 1}"
        if len(counted_on) <= LONGEST_NAME:
            return counted_on
    ending = f", season {number}"
    return name[: LONGEST_NAME - len(ending)].rstrip() + ending
