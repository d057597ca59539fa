"""Names for the demo's players and warlords. All are invented."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from campaigns.rules.warlords.pronouns import Pronoun
from campaigns.rules.words import roman


class CastMember(NamedTuple):
    player: str
    warlord: str
    domain: str
    pronoun: Pronoun


_PEOPLE = (
    CastMember("Alice", "Guy de Montfaucon", "feudal-french", "he"),
    CastMember("Bruno", "Gwenllian ferch Madoc", "welsh", "she"),
    CastMember("Carys", "Hugh of Ravensworth", "feudal-english", "he"),
    CastMember("Dev", "Morven of Strathbrae", "scots", "they"),
    CastMember("Elena", "Melisende of Belvoir", "crusader-states", "she"),
    CastMember("Finn", "Ilghazi ibn Sunqur", "seljuk-turks", "he"),
    CastMember("Greta", "Mahaut d’Aubrac", "feudal-french", "she"),
    CastMember("Hamish", "Cadwgan Goch", "welsh", "he"),
    CastMember("Imran", "Walter fitz Osbern", "feudal-english", "he"),
    CastMember("Joanna", "Isobel of Glenmuir", "scots", "she"),
    CastMember("Kit", "Jocelyn of Tortosa", "crusader-states", "they"),
    CastMember("Lech", "Toghan Arslan", "seljuk-turks", "he"),
)


def cast() -> Iterator[CastMember]:
    """Without end."""
    yield from _PEOPLE
    for lap in count(2):
        for person in _PEOPLE:
            yield person._replace(player=f"{person.player} {lap}", warlord=f"{person.warlord} of Fief {roman(lap)}")
