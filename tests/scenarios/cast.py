"""Scenarios for tests."""

from campaigns.actions.rounds import publishing
from campaigns.actions.scenarios import staging
from campaigns.queries.battles.fights import round_fights
from campaigns.rules.scenarios import shipped_scenarios

# The attacker has 3 AP more. Its objectives are for either side (3 honor), the attacker (2) and the defender (2).
FORD = shipped_scenarios()["ford"]
EITHER, ATTACKERS, DEFENDERS = (f"scenario-objective-{number}" for number in (1, 2, 3))


def publish(club, *pairs, scenario=FORD, name=""):
    """Open the next round. Returns its battles."""
    number = club.campaign.round_number + 1
    draw = publishing.Draw(pairs=[(first.seat, second.seat) for first, second in pairs])
    publishing.open_round(by=club.olive, number=number, draw=draw, name=name, scenario=scenario)
    return [fight.battle for fight in round_fights(club.campaign, number)]


def stage(club, battle, scenario=FORD, attacker=0):
    staging.set_battle_scenario(by=club.olive, battle=battle, scenario=scenario, attacker=attacker)
    battle.refresh_from_db()
    return battle
