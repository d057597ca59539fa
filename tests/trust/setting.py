"""A map, two factions and a scenario, so that every page of the fixtures has all that it can show."""

from campaigns.actions.factions.enlisting import place_players
from campaigns.actions.factions.naming import name_factions
from campaigns.actions.realm import own_map
from campaigns.actions.realm.fiefs import grant_fief
from campaigns.actions.scenarios.introduction import set_introduction
from campaigns.actions.scenarios.library import write_scenario
from campaigns.rules.factions import NamedFaction
from campaigns.rules.scenarios import Objective, Scenario
from tests.realm.cast import give_realm, land_of
from tests.transfer.setting import give_own_map

# The `key` that `routes.urls` gives.
PICTURE_KEY = "scots"
FACTIONS = [NamedFaction(1, "York", "blue"), NamedFaction(2, "Lancaster", "red")]
SCENARIO = Scenario(
    name="The mill",
    briefing="Both sides want the *flour*.",
    objectives=(Objective(name="Hold the mill", honor=3), Objective(name="Burn it", honor=2, open_to="attacker")),
    attacker_points=1,
)


def give_setting(club, *, on_picture=False):
    """Olive, Bob and Cat each get two more fiefs, so that whoever beats them has a choice of spoils."""
    if on_picture:
        give_own_map(club, key=PICTURE_KEY)
        own_map.rework_map(by=club.olive)
    else:
        give_realm(club)
    for player in (club.olive, club.bob, club.cat) * 2:
        grant_fief(by=club.olive, number=land_of(club).fiefs_of(None)[0], seat=player.seat, reason="A dowry.")
    name_factions(by=club.olive, factions=FACTIONS, players_choose=True)
    place_players(by=club.olive, places={club.ann.seat.number: 1, club.bob.seat.number: 2, club.cat.seat.number: 2})
    set_introduction(by=club.olive, text="The king is *dead*.")
    write_scenario(by=club.olive, scenario=SCENARIO)
