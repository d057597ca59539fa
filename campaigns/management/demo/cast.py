"""Names for the demo's players and warlords. All are invented."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from campaigns.rules.warlords.pronouns import Pronoun
from campaigns.rules.words import roman


class Person(NamedTuple):
    player: str
    warlord: str
    domain: str
    pronoun: Pronoun


_PEOPLE = (
    Person("Alice", "Guy de Montfaucon", "feudal-french", "he"),
    Person("Bruno", "Gwenllian ferch Madoc", "welsh", "she"),
    Person("Carys", "Hugh of Ravensworth", "feudal-english", "he"),
    Person("Dev", "Morven of Strathbrae", "scots", "they"),
    Person("Elena", "Melisende of Belvoir", "crusader-states", "she"),
    Person("Finn", "Ilghazi ibn Sunqur", "seljuk-turks", "he"),
    Person("Greta", "Mahaut d’Aubrac", "feudal-french", "she"),
    Person("Hamish", "Cadwgan Goch", "welsh", "he"),
    Person("Imran", "Walter fitz Osbern", "feudal-english", "he"),
    Person("Joanna", "Isobel of Glenmuir", "scots", "she"),
    Person("Kit", "Jocelyn of Tortosa", "crusader-states", "they"),
    Person("Lech", "Toghan Arslan", "seljuk-turks", "he"),
)


def cast() -> Iterator[Person]:
    """Without end."""
    yield from _PEOPLE
    for lap in count(2):
        for person in _PEOPLE:
            yield person._replace(player=f"{person.player} {lap}", warlord=f"{person.warlord} of Fief {roman(lap)}")
