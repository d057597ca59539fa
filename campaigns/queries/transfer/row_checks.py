"""Checks that several parts of an export share."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from campaigns.queries.transfer.format import Export
from campaigns.rules.words import folded


def missing(subject: str, noun: str, known: Container[int], numbers: Iterable[int | None]) -> Iterator[str]:
    for number in dict.fromkeys(numbers):
        if number is not None and number not in known:
            yield f"{subject} names {noun} {number}, which the file does not have."


def twins(plural: str, names: Iterable[str]) -> Iterator[str]:
    for name, times in Counter(map(folded, names)).items():
        if times > 1:
            yield f"Two {plural} are called “{name}”."


def player_numbers(export: Export) -> set[int]:
    """Of every seat but the house."""
    return {seat.number for seat in export.seats if not seat.is_house}


def players_with_warlords(export: Export) -> set[int]:
    return player_numbers(export) & {warlord.seat for warlord in export.warlords}


def warlord_numbers(export: Export) -> set[int]:
    return {warlord.number for warlord in export.warlords}


def battle_numbers(export: Export) -> set[int]:
    return {battle.number for battle in export.battles}


def round_numbers(export: Export) -> range:
    """With 0, which is the time before the first."""
    return range(len(export.rounds) + 1)
