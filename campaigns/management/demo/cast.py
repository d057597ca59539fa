"""Names for the demo's players and warlords. All are invented."""

from collections.abc import Iterator
from itertools import count

from campaigns.rules.words import roman

_PLAYERS = ("Alice", "Bruno", "Carys", "Dev", "Elena", "Finn", "Greta", "Hamish", "Imran", "Joanna", "Kit", "Lech")
_WARLORDS = (
    ("Guy de Montfaucon", "feudal-french"),
    ("Rhys ap Madoc", "welsh"),
    ("Hugh of Ravensworth", "feudal-english"),
    ("Duncan of Strathbrae", "scots"),
    ("Balian of Belvoir", "crusader-states"),
    ("Ilghazi ibn Sunqur", "seljuk-turks"),
    ("Enguerrand d’Aubrac", "feudal-french"),
    ("Cadwgan Goch", "welsh"),
    ("Walter fitz Osbern", "feudal-english"),
    ("Malise the Steward", "scots"),
    ("Raymond of Tortosa", "crusader-states"),
    ("Toghan Arslan", "seljuk-turks"),
)


def cast() -> Iterator[tuple[str, str, str]]:
    """Player, warlord and domain, without end."""
    for lap in count(1):
        for player, (warlord, domain) in zip(_PLAYERS, _WARLORDS, strict=True):
            yield (
                (player, warlord, domain)
                if lap == 1
                else (f"{player} {lap}", f"{warlord} of Fief {roman(lap)}", domain)
            )
