"""The standings. Every page, sheet and download takes them from here, so they always agree.

To add a column, give `StandingsRow` its value (a sum over battles goes on `Record`, in rules/places_and_titles.py),
add its order to `SORT_ORDERS` in rows.py, and draw it in templates/standings/table.html.
"""

from campaigns.queries.standings.fetching import ListedParticipant
from campaigns.queries.standings.rows import HonorByRound, Sort, Standing, StandingsRow
from campaigns.queries.standings.table import Standings, heads, standings

__all__ = [
    "HonorByRound",
    "ListedParticipant",
    "Sort",
    "Standing",
    "Standings",
    "StandingsRow",
    "heads",
    "standings",
]
