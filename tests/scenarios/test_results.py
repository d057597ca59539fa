"""Under a scenario: orders that the site gives, disputes, amendments and recorded games."""

from datetime import timedelta

import pytest
from django.urls import reverse

from campaigns import ambient
from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.deadlines import expiry, scheduling
from campaigns.actions.ledger.corrections import amend_result
from campaigns.actions.orders import commands
from campaigns.actions.results import reporting
from campaigns.actions.scenarios import staging
from campaigns.models import Battle
from campaigns.queries.ledger.audit import audit
from campaigns.queries.results.field_names import deed_field, fate_field, stance_field
from campaigns.rules.points import ONE
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.scenarios import Scenario
from tests.cast import Club, envelope, levy_by, outcome, refused, reloaded, signed_in, stamp
from tests.pages import submissions
from tests.scenarios.cast import ATTACKERS, DEFENDERS, EITHER, FORD, publish, stage

pytestmark = pytest.mark.django_db
UNEVEN = Scenario(name="Uneven", attacker_points=4, defender_points=-1)


def honors(battle):
    return [each.honor for each in reloaded(battle).participants]


def changes_of_points(battle):
    fight = reloaded(battle)
    raised = (
        fight.rules.household(each.estate.rank, each.estate.esteem) + sum(map(int, each.levy["faces"])) * ONE
        for each in fight.participants
    )
    return [(each.points - levy) // ONE for each, levy in zip(fight.participants, raised, strict=True)]


def test_an_objective_is_disputed_ruled_on_and_amended(club):
    [battle] = publish(club, (club.ann, club.bob))
    club.reveal(battle)
    anns, bobs = outcome(deeds=({EITHER: 1}, {})), outcome(deeds=({}, {EITHER: 1}))
    club.report(battle, anns)
    club.report(battle, bobs, index=1, revision=1)
    assert reloaded(battle).battle.status == "disputed"
    reporting.rule_result(by=club.olive, battle=battle, report=anns, revision=2, reason="I saw it.")
    assert honors(battle)[0] == 6 + 3

    staging.edit_round(by=club.olive, number=1, name="Over", scenario=FORD)
    twice = outcome(deeds=({EITHER: 1}, {EITHER: 1}))
    with refused("objective-won-twice"):
        amend_result(by=club.olive, battle=battle, report=twice, reason="Both.", version=stamp(battle))
    amended = outcome(deeds=({ATTACKERS: 1}, {}))
    amend_result(by=club.olive, battle=battle, report=amended, reason="A slip.", version=stamp(battle))
    assert club.honor(club.ann) == (6 + 2, 6 + 2)
    assert not list(audit(club.campaign))


def test_a_levy_mended_before_the_reveal_keeps_the_scenarios_points():
    club = Club(rules=levy_by(shipped_rules(), "table-dice"))
    battle = stage(club, club.arrange(club.ann, club.bob))
    commands.roll_levy(by=club.ann, participant=reloaded(battle).participants[0], typed="3 3 3")
    attacker = reloaded(battle).participants[0]
    army_corrections.mend_levy(by=club.olive, participant=attacker, typed="4 4 4", reason="", version=stamp(battle))
    assert envelope(club.ann, battle, 0).muster.points == reloaded(battle).participants[0].points == (11 + 12 + 3) * ONE
    assert not list(audit(club.campaign))


def test_a_house_warlord_has_the_scenarios_points(club):
    battle = setup.arrange_battle(by=club.olive, first=club.ann.seat, second=None, steward=club.bob.seat)
    stage(club, battle, UNEVEN, attacker=1)
    club.seal(battle, 0)
    assert changes_of_points(battle) == [-1, 4]
    assert not list(audit(club.campaign))


def test_default_orders_have_the_scenarios_points(club):
    with ambient.scripted(1, ambient.now()) as clock:
        [battle] = publish(club, (club.ann, club.bob), scenario=UNEVEN)
        due = scheduling.Deadlines(orders_due=clock.now + timedelta(days=2))
        scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=due, version=stamp(battle))
        club.roll(battle, 0)
        for _ in range(2):
            clock.now += timedelta(days=1)
            expiry.fire_due()
    assert [each.sealed_by for each in reloaded(battle).participants] == ["default", "default"]
    assert changes_of_points(battle) == [4, -1]
    assert not list(audit(club.campaign))


def record(club, first, second, fields):
    """As the organizer, a draw in which the first won the defender's objective."""
    sent = {"do": "send", "played_on": "2020-01-01", "winner": "draw", "turns": 9, deed_field(0, DEFENDERS): "1"}
    for index in (0, 1):
        sent |= {fate_field(index): "field", stance_field(index): "raid"}
    lineup = f"{club.warlord(first).number}v{club.warlord(second).number}"
    return signed_in(club.olive).post(reverse("record_game", args=[club.campaign.slug, lineup]), sent | fields)


def test_a_record_with_an_objective_is_sent_twice(club):
    [battle] = publish(club, (club.ann, club.bob))
    for _ in range(2):
        assert record(club, club.bob, club.ann, {"settles": battle.number}).status_code == 302
    assert honors(battle) == [2, 4]


def test_a_record_does_not_count_its_ticks_for_a_scenario_that_was_set_meanwhile(club):
    [battle] = publish(club, (club.ann, club.bob))
    shown = {"settles": battle.number, "arrangement": f"{battle.number} {battle.scenario_version}"}
    stage(club, battle, FORD.model_copy(update={"name": "The bridge"}), battle.attacker)
    refused = record(club, club.bob, club.ann, shown)
    assert "The scenario has changed since you opened the page" in refused.text
    [again] = [form for form in submissions(refused.text, club.url) if form.data.get("do") == "send"]
    assert record(club, club.bob, club.ann, shown | {"arrangement": again.data["arrangement"]}).status_code == 302


def test_a_game_that_no_one_arranged_takes_the_rounds_scenario(club):
    publish(club, (club.ann, club.bob))
    assert "has changed since" in record(club, club.cat, club.ann, {"staging": f"1-{UNEVEN.version}"}).text
    for _ in range(2):
        assert record(club, club.cat, club.ann, {"staging": f"1-{FORD.version}"}).status_code == 302
    [_, game] = Battle.objects.order_by("number")
    assert (game.played_scenario, game.attacker, honors(game)) == (FORD, 1, [4, 2])
    assert not list(audit(club.campaign))
