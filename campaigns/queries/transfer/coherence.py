"""What must hold between the rows of an export before they can be stored."""

from collections import Counter
from collections.abc import Container, Iterator
from itertools import pairwise

from campaigns.models import Seat
from campaigns.models.campaigns import NUMBERED
from campaigns.queries.transfer.battle_coherence import battle_incoherences
from campaigns.queries.transfer.events import of_note
from campaigns.queries.transfer.faction_coherence import faction_incoherences
from campaigns.queries.transfer.format import Export, LedgerRow, WarlordRow
from campaigns.queries.transfer.picture_coherence import picture_incoherences
from campaigns.queries.transfer.realm_coherence import realm_incoherences
from campaigns.queries.transfer.row_checks import (
    battle_numbers,
    missing,
    player_numbers,
    players_with_warlords,
    round_numbers,
    twins,
    warlord_numbers,
)
from campaigns.rules.ledger import Cause
from campaigns.rules.rulebooks import playability
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.text.events.base import load
from campaigns.text.events.references import BattleRef, Names, Reference, SeatRef, WarlordRef

# Sums of honor are posted back to the ledger, whose columns hold 32 bits.
_MOST_HONOR = 1_000_000_000


def incoherences(export: Export) -> Iterator[str]:
    """Each stage relies on those before it, so the first to find anything is the last."""
    of_rows = (_numbering, _references, _event_references, _people)
    of_setting = (faction_incoherences, realm_incoherences, picture_incoherences)
    for stage in (*of_rows, battle_incoherences, _ledger, *of_setting):
        found = False
        for cause in stage(export):
            found = True
            yield cause
        if found:
            return


def _numbering(export: Export) -> Iterator[str]:
    if len({row.key for row in export.pictures}) < len(export.pictures):
        yield "Two of its pictures have the same key."
    for name in ("rules_versions", "rounds", "ledger", "factions", "scenarios", *NUMBERED):
        numbers = [row.number for row in getattr(export, name)]
        if any(later <= earlier for earlier, later in pairwise(numbers)):
            yield f"The numbers of its “{name}” repeat, or are out of order."
        elif name in ("rules_versions", "rounds", "ledger") and numbers and numbers[-1] != len(numbers):
            yield f"The numbers of its “{name}” have a gap."


def _references(export: Export) -> Iterator[str]:
    seats = {seat.number for seat in export.seats}
    players = player_numbers(export)
    battles = battle_numbers(export)
    rounds = round_numbers(export)
    sides = [side for battle in export.battles for side in battle.sides]
    yield from missing("A warlord", "player", seats, (row.seat for row in export.warlords))
    yield from missing("A warlord", "battle", battles, (row.fell_in for row in export.warlords))
    lines = players_with_warlords(export)
    yield from missing("A bye", "the warlord of player", lines, (seat for row in export.rounds for seat in row.byes))
    yield from missing("A battle", "round", rounds, (row.round for row in export.battles))
    versions = range(len(export.rules_versions) + 1)
    yield from missing("A battle", "rules version", versions, (row.rules_number for row in export.battles))
    yield from missing("A battle", "warlord", warlord_numbers(export), (side.warlord for side in sides))
    yield from missing("A battle", "player", players, (side.steward for side in sides))
    authors = (result.author for battle in export.battles for result in battle.results)
    yield from missing("A result", "player", players, authors)
    yield from missing("The honor account", "player", players, (row.seat for row in export.ledger))
    chronicled = (seat for row in export.chronicle for seat in (row.actor, *row.seat_numbers))
    yield from missing("The chronicle", "player", seats, chronicled)
    for subject, rows in (("The honor account", export.ledger), ("The chronicle", export.chronicle)):
        yield from missing(subject, "round", rounds, (row.round for row in rows))
        yield from missing(subject, "battle", battles, (row.battle for row in rows))
    yield from missing("A post", "player", players, (row.author for row in export.posts))
    yield from missing("A post", "battle", battles, (row.battle for row in export.posts))


def _event_references(export: Export) -> Iterator[str]:
    """A seat or a warlord need not be in the file any longer, but its number must have been handed out."""
    for battle in export.battles:
        if battle.mark_events and len(battle.mark_events) != len(battle.marks):
            yield f"Battle {battle.number} must have an event, or null, for each of its marks."
    last = export.last_numbers()
    known: list[tuple[type[Reference], str, Container[int]]] = [
        (SeatRef, "player", range(last["seats"] + 1)),
        (WarlordRef, "warlord", range(last["warlords"] + 1)),
        (BattleRef, "battle", battle_numbers(export)),
    ]
    entries = (row.event for row in export.chronicle)
    marks = (event for battle in export.battles for event in battle.mark_events)
    for subject, events in (("The chronicle", entries), ("A battle’s mark", marks)):
        found = {reference for event in events if event for reference in load(event, Names()).references()}
        for reference_type, noun, numbers in known:
            named = sorted(reference.number for reference in found if isinstance(reference, reference_type))
            yield from missing(subject, noun, numbers, named)


def _people(export: Export) -> Iterator[str]:
    house = [seat.number for seat in export.seats if seat.is_house]
    organizers = [seat for seat in export.seats if seat.is_organizer]
    if not organizers or any(seat.is_house or seat.status == Seat.Status.REMOVED for seat in organizers):
        yield "It needs an organizer, and neither the house nor a removed player can be one."
    if len(house) > 1:
        yield "It has more than one player marked as the house."
    if any(seat.is_rival and (seat.is_house or seat.is_organizer or not export.campaign.solo) for seat in export.seats):
        yield "Only a solo campaign has rivals, and neither the house nor an organizer can be one."
    yield from twins("players", (seat.name for seat in export.seats if not seat.is_house))
    yield from twins("warlords", (row.name for row in export.warlords))
    living = [row for row in export.warlords if row.seat not in house and row.fell_in is None]
    if len({row.seat for row in living}) < len(living):
        yield "A player has two living warlords."
    if any(row.fell_in or row.generation > 1 for row in export.warlords if row.seat in house):
        yield "A house warlord has an heir, or is one."
    for round_ in export.rounds:
        if len(set(round_.byes)) < len(round_.byes):
            yield f"Round {round_.number} gives a player two byes."
    rules = export.rules_versions[-1].rules
    if any(bool(version.rules.event) != bool(rules.event) for version in export.rules_versions):
        yield "Some versions of its rules are a tournament’s, and some are not."
    yield from _provided_for(rules, export.warlords)


def _provided_for(rules: Ruleset, warlords: list[WarlordRow]) -> Iterator[str]:
    motivations = {item.key for item in rules.motivations}
    domains = {item.key for item in rules.domains}
    for row in warlords:
        if row.motivation not in motivations or row.domain not in domains:
            yield f"{row.name} has a motivation or a domain that the rules lack."
    yield from (problem.message for problem in playability.problems(rules))


def _ledger(export: Export) -> Iterator[str]:
    revisions = {(battle.number, result.revision) for battle in export.battles for result in battle.results}
    for row in export.ledger:
        if row.result and (row.battle, row.result) not in revisions:
            yield f"Honor entry {row.number} names a result that its battle does not have."
        if row.reverses and row.reverses >= row.number:
            yield f"Honor entry {row.number} reverses one that does not come before it."
        if not _explains_itself(row):
            yield f"Honor entry {row.number} does not say what it is for."
    once = Counter(row.reverses or (row.battle, row.result, row.seat) for row in export.ledger if _is_unique(row))
    if max(once.values(), default=0) > 1:
        yield "The honor account makes an award twice, or reverses an entry twice."
    if sum(abs(row.earned) + abs(row.spend) for row in export.ledger) > _MOST_HONOR:
        yield "The honor account holds more honor than can be counted."


def _explains_itself(row: LedgerRow) -> bool:
    if row.cause == Cause.PURCHASE:
        note = of_note(row)
        return bool(row.item and note and load(note, Names()).sentence())
    return not row.item and bool(row.result or row.cause != Cause.BATTLE)


def _is_unique(row: LedgerRow) -> bool:
    return bool(row.reverses) or row.cause == Cause.BATTLE
