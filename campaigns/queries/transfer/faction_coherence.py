"""Whether the factions of an export are ones that an organizer could have named."""

from collections.abc import Iterator

from campaigns.queries.transfer.format import Export
from campaigns.queries.transfer.row_checks import missing, player_numbers, round_numbers
from campaigns.rules.factions import MOST_FACTIONS, NamedFaction, naming_problems


def faction_incoherences(export: Export) -> Iterator[str]:
    factions = [row for row in export.factions if not row.is_disbanded]
    if factions:
        named = [NamedFaction(row.number, row.name, row.colour) for row in factions]
        yield from (problem.message for problem in naming_problems(named))
    if any(row.is_disbanded != (row.number > MOST_FACTIONS) for row in export.factions):
        yield f"A faction is numbered up to {MOST_FACTIONS}, and above that once it is disbanded."
    present = {row.number for row in factions}
    numbers = {row.number for row in export.factions}
    yield from missing("A player", "faction", present, (row.faction for row in export.seats))
    yield from missing("A battle", "faction", numbers, (side.faction for row in export.battles for side in row.sides))
    enlistments = export.enlistments
    players = player_numbers(export)
    yield from missing("An enlistment", "faction", numbers, (row.faction for row in enlistments))
    yield from missing("An enlistment", "player", players, (row.seat for row in enlistments))
    yield from missing("An enlistment", "round", round_numbers(export), (row.round for row in enlistments))
