"""Giving a round its name and scenario, and a battle its scenario.

No muster ever stands under another scenario than it was made for. A change cannot be refused because someone has
rolled, as that would tell. So it undoes every muster of the battle, and the dice and drafts carry over.
"""

from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.actions.orders.mustering import undo_musters
from campaigns.actions.references import matchup, warlord_refs
from campaigns.actions.transaction import Act, touch, writing, writing_story
from campaigns.models import Battle, Round
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.scenarios.attackers import due_to_attack, each_due_to_attack
from campaigns.queries.scenarios.changes import following, obstacle_to_changing
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.scenarios import Scenario
from campaigns.text.events.scenarios import BattleScenarioSet, OrdersBegunAgain, RoundNamed, RoundScenarioSet


def edit_round(*, by: Viewer, number: int, name: str, scenario: Scenario | None, version: str | None = None) -> None:
    """`version` is the round's `story_version`."""
    with writing_story(by, organizer=True) as act:
        round_ = act.campaign.rounds.get(number=number)
        if (name, scenario) == (round_.name, round_.played_scenario):
            return
        if version not in (None, round_.story_version):
            message = "Someone has changed this round since you opened the page. Save again to replace their change."
            raise refusal("stale", message)
        stage_round(act, round_, name, scenario)


def stage_round(act: Act, round_: Round, name: str, scenario: Scenario | None) -> None:
    if name != round_.name:
        round_.name = name
        round_.save(update_fields=["name"])
        act.record(RoundNamed(by=act.actor, round=round_.number, name=name), round_number=round_.number)
    if scenario != round_.played_scenario:
        _change_round(act, round_, scenario)


def _change_round(act: Act, round_: Round, scenario: Scenario | None) -> None:
    refuse_if(obstacles.to_play(act.campaign))
    if not round_.is_open:
        raise refusal("round-closed", f"Round {round_.number} has closed, so its scenario stays as it is.")
    reached = following(act.by, round_)
    refuse_if(obstacle_to_changing(act.by, reached))
    round_.scenario = scenario.as_json() if scenario else None
    round_.save(update_fields=["scenario"])
    event = RoundScenarioSet(by=act.actor, round=round_.number, scenario=scenario.name if scenario else "")
    act.record(event, round_number=round_.number)
    for fight in reached:
        _change_battle(fight, scenario, fight.battle.attacker if fight.battle.scenario else due_to_attack(fight))
        touch(fight.battle)


def set_battle_scenario(
    *, by: Viewer, battle: Battle, scenario: Scenario | None, attacker: int, version: str | None = None
) -> None:
    """`attacker` is a side, and `version` the battle's `scenario_version`."""
    with writing(by, organizer=True) as act:
        fight = act.fight(battle)
        if scenario == fight.battle.played_scenario and (attacker == fight.battle.attacker or not scenario):
            return
        refuse_if(obstacle_to_changing(act.by, [fight]))
        if version not in (None, fight.battle.scenario_version):
            message = "Someone has changed this scenario since you opened the page. Save again to replace their change."
            raise refusal("stale", message)
        _change_battle(fight, scenario, attacker)
        event = BattleScenarioSet(
            by=act.actor,
            battle=matchup(fight),
            scenario=scenario.name if scenario else "",
            attackers=warlord_refs(fight.on_side(attacker)),
        )
        act.record(event, fight=fight)


def _change_battle(fight: Fight, scenario: Scenario | None, attacker: int) -> None:
    """The caller saves the battle. A tournament has no roll and keeps its size, so its drafts stay as they are."""
    battle = fight.battle
    battle.scenario = scenario.as_json() if scenario else None
    battle.attacker = attacker
    if battle.status == Status.ORDERS and not fight.rules.event:
        undo_musters(fight)
        if not battle.has_mark(OrdersBegunAgain()):
            battle.add_mark(OrdersBegunAgain())


def take_round_scenario(round_: Round, new: Sequence[Fight]) -> None:
    """For battles that are being set up. The caller saves them."""
    if round_.scenario and round_.is_open:
        for fight, attacker in zip(new, each_due_to_attack(new), strict=True):
            fight.battle.scenario = round_.scenario
            fight.battle.attacker = attacker
