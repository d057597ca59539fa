"""Checks that several parts of an export share."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator

from campaigns.rules.words import folded


def missing(subject: str, noun: str, known: Container[int], numbers: Iterable[int | None]) -> Iterator[str]:
    for number in dict.fromkeys(numbers):
        if number is not None and number not in known:
            yield f"{subject} names {noun} {number}, which the file does not have."


def twins(plural: str, names: Iterable[str]) -> Iterator[str]:
    for name, times in Counter(map(folded, names)).items():
        if times > 1:
            yield f"Two {plural} are called “{name}”."
