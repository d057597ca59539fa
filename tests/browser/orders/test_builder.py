"""In the builder, what is on the screen is what is sent."""

import re

import pytest
from playwright.sync_api import expect

from campaigns.management.demo.play import reloaded
from campaigns.models import ChronicleEntry
from tests.browser import steps, timers
from tests.browser.network import lose_next_answer, posts_held
from tests.browser.steps import follow, heading, look, press, stands, tap
from tests.cast import sentences

RETRY_EVERY_MS = 4000


@pytest.fixture
def ann(device, club, battle):
    """In the builder for a raid of 20 AP, which starts with 3 knights."""
    club.roll(battle, 0, [3, 3, 3])
    page = device(club.ann.user)
    page.goto(battle.get_absolute_url())
    press(page, "Choose raid")
    expect(page.get_by_text("6 of 20 AP")).to_be_visible()
    return page


def sealed(battle):
    return reloaded(battle).participants[0].envelope.sealed["stands"]


def test_after_back_the_total_is_that_of_the_fields(ann, battle):
    stands(ann, "Knights").fill("4")
    follow(ann, "Change stance")
    follow(ann, "Go on with this army")
    expect(stands(ann, "Knights")).to_have_value("4")
    stands(ann, "Knights").fill("8")
    expect(ann.get_by_text("Draft saved")).to_be_visible()
    ann.go_back()
    heading(ann, "You have 20 AP")
    ann.go_back()
    expect(stands(ann, "Knights")).to_have_value("8")
    expect(ann.get_by_text("16 of 20 AP")).to_be_visible()
    press(ann, "Seal orders")
    heading(ann, "Your orders are sealed")
    assert sealed(battle) == {"warlord": 1, "knights": 8}


def test_the_stance_is_in_no_address_or_title(ann):
    assert "raid" not in f"{ann.url} {ann.title()}".lower()
    ann.reload()
    heading(ann, "A raid")


def test_with_no_signal_the_total_follows_the_fields_and_they_outlast_a_reload(ann, battle):
    ann.context.set_offline(True)
    stands(ann, "Knights").fill("2")
    expect(ann.get_by_text("4 of 20 AP")).to_be_visible()
    expect(ann.get_by_text("Not sent.")).to_be_visible()
    expect(ann.get_by_text("Legal")).to_be_hidden()
    look(ann, "builder-offline")
    ann.route("**/orders/", lambda route: route.abort() if route.request.method == "POST" else route.fallback())
    ann.context.set_offline(False)
    ann.reload()
    expect(stands(ann, "Knights")).to_have_value("2")
    expect(ann.get_by_text("Not sent.")).to_be_visible()
    ann.unroute_all()
    timers.skip(ann, RETRY_EVERY_MS)
    expect(ann.get_by_text("A raid needs 3 Knights; you have 2.")).to_be_visible()
    assert reloaded(battle).participants[0].envelope.draft["stands"]["knights"] == 2


def test_on_a_slow_link_seal_waits_behind_fill_and_shows_it(ann, battle):
    with posts_held(ann):
        tap(ann, "Fill for me")
        tap(ann, "Seal orders")
        expect(ann.locator("button[data-busy]")).to_have_count(2)
    heading(ann, "Your orders are sealed")
    ann.get_by_text("Show my orders").click()
    expect(ann.get_by_text("Raid, 20 AP.")).to_be_visible()


def test_on_a_slow_link_a_stepper_and_then_seal_both_count(ann, battle):
    stands(ann, "Knights").fill("8")
    expect(ann.get_by_text("Draft saved")).to_be_visible()
    with posts_held(ann):
        with ann.expect_request("**/orders/"):
            tap(ann, "More: Archers")
        tap(ann, "More: Archers")
        tap(ann, "Seal orders")
    heading(ann, "Your orders are sealed")
    assert sealed(battle) == {"warlord": 1, "knights": 8, "archers": 2}


def test_taps_made_during_fill_count_on_top_of_it(ann):
    press(ann, "Fill for me")
    expect(ann.get_by_text("20 of 20 AP")).to_be_visible()
    filled = int(stands(ann, "Knights").input_value())
    for field in ann.locator("[data-cost] input").all():
        field.fill("0")
    for ambush in ann.get_by_role("combobox", name="Ambush").all():
        ambush.select_option(label="No ambush")
    stands(ann, "Knights").fill("3")
    expect(ann.get_by_text("Legal, 14 unspent")).to_be_visible()
    with posts_held(ann):
        tap(ann, "Fill for me")
        tap(ann, "Fewer: Knights")
    expect(ann.get_by_text("Legal, 2 unspent")).to_be_visible()
    expect(stands(ann, "Knights")).to_have_value(str(filled - 1))


def test_a_final_seal_says_so_and_asks_before_leaving_much_unspent(ann, club, battle):
    club.seal(battle, 1)
    ann.reload()
    expect(ann.get_by_text("will be final. Bleddyn has sealed")).to_be_visible()
    look(ann, "builder-final")
    ann.get_by_role("button", name="Seal orders").dblclick()
    expect(ann.get_by_text("This army leaves 14 AP of your 20 AP unspent.")).to_be_visible()
    look(ann, "builder-asks")
    assert not reloaded(battle).participants[0].is_sealed
    press(ann, "Seal anyway")
    heading(ann, "The seals are broken")


def test_a_seal_that_became_final_while_he_looked_asks_first(ann, club, battle):
    press(ann, "Fill for me")
    expect(ann.get_by_text("Draft saved")).to_be_visible()
    club.seal(battle, 1)
    press(ann, "Seal orders")
    expect(ann.get_by_text("Not sealed yet. Sealing will be final.")).to_be_visible()
    press(ann, "Seal anyway")
    heading(ann, "The seals are broken")


def test_a_final_seal_sent_again_after_a_lost_answer_blames_nothing(ann, club, battle):
    club.seal(battle, 1)
    press(ann, "Fill for me")
    expect(ann.get_by_text("will be final.")).to_be_visible()
    lose_next_answer(ann, "do=seal")
    press(ann, "Seal orders")
    expect(ann.get_by_text("the answer was lost")).to_be_visible()
    press(ann, "Seal orders")
    heading(ann, "The seals are broken")
    expect(ann.locator(".notice.error:visible")).to_have_count(0)
    assert sum(text.startswith("Amaury sealed") for text in sentences(ChronicleEntry.objects)) == 1


def test_seal_works_after_a_solo_game_is_started_in_another_tab(ann):
    other = ann.context.new_page()
    other.goto("/solo/")
    press(other, "To battle")
    heading(other, "Call up your vassals")
    press(ann, "Fill for me")
    press(ann, "Seal orders")
    heading(ann, "Your orders are sealed")


def test_a_refusal_gives_its_cause_and_the_next_press_works(ann):
    stands(ann, "Knights").fill("9")
    expect(ann.get_by_text("Draft saved")).to_be_visible()
    cookies = ann.context.cookies()
    ann.context.clear_cookies(name="sessionid")
    press(ann, "Seal orders")
    expect(ann.get_by_role("alert")).to_contain_text("This browser has been signed out")
    look(ann, "builder-refused")
    ann.context.add_cookies(cookies)
    ann.context.clear_cookies(name="csrftoken")
    press(ann, "Seal orders")
    expect(ann.get_by_role("alert")).to_contain_text("That page is out of date")
    expect(stands(ann, "Knights")).to_have_value("9")
    press(ann, "Seal orders")
    heading(ann, "Your orders are sealed")


def test_the_roster_keeps_its_fields_and_their_total_through_back(device, club):
    ann = device(club.ann.user)
    ann.goto(f"{club.url}w/2/roster/")
    stands(ann, "Knights").fill("6")
    follow(ann, "Chronicle")
    heading(ann, "Chronicle")
    ann.go_back()
    expect(stands(ann, "Knights")).to_have_value("6")
    expect(ann.get_by_text("This roster costs 12 AP; your household is 11 AP.")).to_be_visible()
    press(ann, "Discard it")
    expect(stands(ann, "Knights")).to_have_value("0")
    expect(ann.get_by_text("0 of 11 AP")).to_be_visible()


def test_the_result_form_previews_the_winner_that_it_shows_after_back(device, club, battle):
    club.reveal(battle)
    ann = device(club.ann.user)
    ann.goto(f"{battle.get_absolute_url()}report/")
    steps.fill_result(ann, "Amaury", "Bleddyn")
    heading(ann, "Amaury won")
    ann.get_by_role("radio", name="Bleddyn").check()
    follow(ann, "Chronicle")
    heading(ann, "Chronicle")
    ann.go_back()
    expect(ann.get_by_role("radio", name="Bleddyn")).to_be_checked()
    heading(ann, "Bleddyn won, in 5 turns")
    with posts_held(ann):
        tap(ann, "More: Turns played")
        tap(ann, "Send the report")
    heading(ann, "Waiting for confirmation")
    assert (battle.results.get().report.winner, battle.results.get().report.turns) == (1, 6)


def test_the_calculator_keeps_points_and_rank_across_a_change_of_domain(device):
    page = device()
    page.goto("/army/")
    page.get_by_label("Army points").fill("35")
    page.get_by_label("Rank").select_option(label="King")
    press(page, "Welsh")
    expect(page).to_have_url(re.compile("domain=welsh&points=35&rank=5"))
    expect(page.get_by_label("Army points")).to_have_value("35")
    expect(page.get_by_role("combobox", name="Ambush")).to_have_count(5)
    page.get_by_label("Rank").select_option(label="Knight")
    expect(page.get_by_role("combobox", name="Ambush")).to_have_count(1)
    press(page, "More: Levy")
    expect(page.get_by_text("3 of 20 AP")).to_be_visible()
    look(page, "calculator-welsh")
