"""Whether the factions of an export are ones that an organizer could have named."""

from collections.abc import Iterator

from campaigns.queries.transfer.format import Export
from campaigns.queries.transfer.row_checks import missing, twins
from campaigns.rules.factions import FEWEST_FACTIONS, MOST_FACTIONS


def faction_incoherences(export: Export) -> Iterator[str]:
    factions = export.factions
    if factions and not FEWEST_FACTIONS <= len(factions) <= MOST_FACTIONS:
        yield f"It must have {FEWEST_FACTIONS} to {MOST_FACTIONS} factions, or none."
    yield from twins("factions", (row.name for row in factions))
    if len({row.colour for row in factions}) < len(factions):
        yield "Two factions have the same colour."
    numbers = {row.number for row in factions}
    yield from missing("A player", "faction", numbers, (row.faction for row in export.seats))
    yield from missing("A battle", "faction", numbers, (side.faction for row in export.battles for side in row.sides))
    enlistments = export.enlistments
    players = {seat.number for seat in export.seats if not seat.is_house}
    yield from missing("An enlistment", "faction", numbers, (row.faction for row in enlistments))
    yield from missing("An enlistment", "player", players, (row.seat for row in enlistments))
    yield from missing("An enlistment", "round", range(len(export.rounds) + 1), (row.round for row in enlistments))
