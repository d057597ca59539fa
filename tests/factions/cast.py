"""York and Lancaster, for the club."""

from campaigns.actions.factions.enlisting import place_players
from campaigns.actions.factions.naming import name_factions
from campaigns.rules.factions import NamedFaction

YORK = NamedFaction(1, "York", "blue")
LANCASTER = NamedFaction(2, "Lancaster", "red")


def give_factions(club, players_choose=False):
    name_factions(by=club.olive, factions=[YORK, LANCASTER], players_choose=players_choose)


def take_sides(club):
    """Olive and Ann are for York, and Bob and Cat for Lancaster."""
    give_factions(club)
    place_players(by=club.olive, places={1: 1, 2: 1, 3: 2, 4: 2})
