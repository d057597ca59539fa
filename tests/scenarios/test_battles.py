"""A scenario's points and objectives, and when it can change."""

import re
from collections import Counter

import pytest
from django.db import transaction
from django.urls import reverse

from campaigns.actions.battles import army_corrections
from campaigns.actions.orders import commands
from campaigns.actions.scenarios import staging
from campaigns.models import Battle
from campaigns.queries.ledger.audit import audit
from campaigns.queries.results.field_names import deed_field, fate_field, stance_field
from campaigns.rules.orders.levy_odds import army_sizes, changed_sizes
from campaigns.rules.orders.stance import Muster
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.scenarios import Scenario, shipped_scenarios
from campaigns.rules.table_mode import tally
from tests.cast import Club, envelope, levy_by, outcome, refused, reloaded, signed_in, stamp
from tests.scenarios.cast import ATTACKERS, DEFENDERS, EITHER, FORD, publish, stage

pytestmark = pytest.mark.django_db
DAWN = shipped_scenarios()["dawn"]


def test_points_and_objectives_reach_the_ledger_the_audit_and_the_pages(club):
    [battle] = publish(club, (club.ann, club.bob), name="The Thaw")
    club.roll(battle, 0, dice=[1, 1, 1])
    assert envelope(club.ann, battle, 0).muster.points == 1700
    club.reveal(battle)
    club.report(battle, outcome(deeds=({EITHER: 1}, {DEFENDERS: 1}), completed=(5, 3)))
    club.confirm(battle)

    assert [each.honor for each in reloaded(battle).participants] == [6 + 3, (2 + 2) // 2]
    assert not list(audit(club.campaign))
    client = signed_in(club.ann)
    warlord = f"{club.url}w/{club.warlord(club.ann).number}/"
    for url in (battle.get_absolute_url(), warlord):
        assert "Hold the ford at the end" in client.get(url).text
    assert "with 3 AP for the scenario" in client.get(f"{battle.get_absolute_url()}proof/").text
    for url in (club.url, f"{club.url}r/1/", battle.get_absolute_url()):
        assert "Round 1: The Thaw" in client.get(url).text


@pytest.mark.parametrize("domain", [domain.key for domain in shipped_rules().domains])
def test_no_loss_of_points_closes_every_stance(domain):
    rules = shipped_rules()
    sizes = changed_sizes(rules, rules.domain(domain), army_sizes(rules, 3, 0), -2000)
    assert sum(sizes.values()) == 1
    assert all(Muster(rules, rules.domain(domain), size, 3).open_choices for size in sizes)


def test_a_mended_levy_keeps_the_scenarios_points():
    club = Club(rules=levy_by(shipped_rules(), "table-dice"))
    battle = stage(club, club.arrange(club.ann, club.bob))
    for viewer, participant in zip((club.ann, club.bob), reloaded(battle).participants, strict=True):
        commands.roll_levy(by=viewer, participant=participant, typed="3 3 3")
    attacker = club.reveal(battle).participants[0]
    army_corrections.mend_levy(by=club.olive, participant=attacker, typed="4 4 4", reason="", version=stamp(battle))
    assert reloaded(battle).participants[0].points == (11 + 12 + 3) * 100


@pytest.mark.parametrize(
    ("deeds", "code"),
    [
        (({EITHER: 1}, {EITHER: 1}), "objective-won-twice"),
        (({ATTACKERS: 2}, {}), "objective-won-twice"),
        (({DEFENDERS: 1}, {}), "objective-of-other-side"),
    ],
)
def test_an_objective_is_won_once_by_a_side_that_may(club, deeds, code):
    battle = stage(club, club.arrange(club.ann, club.bob))
    club.reveal(battle)
    with refused(code):
        club.report(battle, outcome(deeds=deeds))


def test_allies_cannot_both_win_an_objective(club):
    battle = stage(club, club.arrange_allied([club.ann, club.cat], [club.bob]))
    for index in range(3):
        club.seal(battle, index)
    with refused("objective-won-twice"):
        club.report(battle, outcome(fates=("field",) * 3, deeds=({ATTACKERS: 1}, {ATTACKERS: 1}, {})))


def test_the_tally_takes_one_claim_of_an_objective(club):
    rules = stage(club, club.arrange(club.ann, club.bob)).rules
    with refused("past-the-count"):
        tally.check(rules, [0, 1], tally.Mark(tally.deed_counter(0, EITHER), 2))
    with refused("unknown-counter"):
        tally.check(rules, [0, 1], tally.Mark(tally.deed_counter(0, DEFENDERS), 1))


def test_players_take_turns_to_attack(club):
    attacks = Counter()
    for pair in [(club.ann, club.bob)] * 2 + [(club.bob, club.ann)] * 2:
        [battle] = publish(club, pair)
        attacks[pair[battle.attacker].seat.name] += 1
    assert attacks == {"Ann": 2, "Bob": 2}


def test_a_rounds_scenario_passes_over_battles_that_are_sealed_or_have_their_own(club):
    sealed, own = publish(club, (club.ann, club.bob), (club.cat, club.olive))
    club.seal(sealed, 0)
    stage(club, own, Scenario(name="Ours"))
    club.arrange(club.bob, club.cat)

    staging.edit_round(by=club.olive, number=1, name="", scenario=DAWN)
    club.arrange(club.ann, club.cat)

    names = [battle.played_scenario.name for battle in Battle.objects.order_by("number")]
    assert names == [FORD.name, "Ours", DAWN.name, DAWN.name]
    with refused("scenario-fixed"):
        stage(club, sealed, DAWN)


def test_a_change_undoes_a_muster_and_the_dice_carry_over(club):
    [battle] = publish(club, (club.ann, club.bob))
    shown = battle.scenario_version
    club.roll(battle, 0, dice=[2, 3, 4])
    stage(club, battle, DAWN)
    assert envelope(club.ann, battle, 0) is None
    with refused("scenario-changed"):
        commands.roll_levy(by=club.ann, participant=reloaded(battle).participants[0], shown=shown)
    club.roll(battle, 0)
    assert envelope(club.ann, battle, 0).muster.points == (11 + 9 - 3) * 100
    assert not list(audit(club.campaign))


def test_an_organizer_who_has_rolled_cannot_change_it(club):
    [battle] = publish(club, (club.olive, club.bob))
    club.roll(battle, 0)
    with refused("scenario-fixed"):
        stage(club, battle, attacker=1)
    with refused("scenario-fixed"):
        staging.edit_round(by=club.olive, number=1, name="", scenario=None)


def test_an_organizer_who_plays_cannot_tell_that_the_opponent_has_rolled(club):
    [battle] = publish(club, (club.olive, club.bob))
    url = battle.get_absolute_url()
    pages = [url, f"{url}scenario/", f"{club.url}r/1/story/", f"{club.url}r/1/"]

    def seen(*, has_rolled):
        with transaction.atomic():
            if has_rolled:
                club.roll(battle, 1)
            client = signed_in(club.olive)
            texts = [client.get(page).text for page in pages]
            change = {"name": "", "scenario": "dawn", "version": battle.round.story_version}
            texts.append(client.post(pages[2], change, follow=True).text)
            texts += [client.get(page).text for page in pages]
            assert reloaded(battle).battle.played_scenario == DAWN
            transaction.set_rollback(True)
        return [re.sub(r"\b([0-9a-f]{32}|\w{64})\b", "", text) for text in texts]

    assert seen(has_rolled=True) == seen(has_rolled=False)


def test_a_recorded_game_counts_objectives_whichever_side_is_named_first(club):
    [battle] = publish(club, (club.ann, club.bob))
    first, second = (club.warlord(viewer).number for viewer in (club.bob, club.ann))
    fields = {"do": "send", "played_on": "2020-01-01", "settles": battle.number, "winner": "draw", "turns": 9}
    for index in (0, 1):
        fields |= {fate_field(index): "field", stance_field(index): "raid"}
    url = reverse("record_game", args=[club.campaign.slug, f"{first}v{second}"])

    signed_in(club.olive).post(url, fields | {deed_field(0, DEFENDERS): "1"})

    assert [each.honor for each in reloaded(battle).participants] == [2, 4]
