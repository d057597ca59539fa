"""Placing and springing ambushes at the table."""

import pytest
from playwright.sync_api import expect

from campaigns.actions.seats import status
from campaigns.models import Ambush, Tap
from tests.browser.checks import assert_sound
from tests.browser.steps import look
from tests.browser.table_mode.steps import camp, double_tap, expect_sent, pass_on, press


def test_an_ambush_is_placed_in_secret_and_proved_when_sprung(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    ann.get_by_text("Ambush 1 No place sealed").click()
    ann.get_by_label("Heavy cover").check()
    ann.get_by_label("Where it lies").fill("The wood by the ford")
    press(camp(bob, "Bleddyn"), "Add: Sacked a camp")
    pass_on(bob, ann)
    expect(ann.locator("[data-counter=s1-deed-camps] output")).to_have_text("1")
    assert_sound(ann)
    press(ann, "Seal the place")
    pass_on(ann, bob)
    expect(camp(bob, "Amaury")).to_contain_text("Place sealed")
    assert "ford" not in bob.content()
    ann.get_by_text("Ambush 1 Place sealed").click()
    ann.get_by_text("When it strikes").click()
    press(ann, "Spring ambush 1")
    pass_on(ann, bob)
    expect(camp(bob, "Amaury")).to_contain_text("2 Spearmen. Heavy cover: The wood by the ford")
    bob.get_by_text("Check codes of ambush 1").click()
    assert_sound(bob)


@pytest.mark.parametrize(("player", "script"), [("ann", True), ("bob", True), ("bob", False)])
def test_whoever_ends_turn_1_is_warned_of_an_unsealed_place(club, phone, player, script):
    page = phone(getattr(club, player), java_script_enabled=script)
    warning = page.get_by_text("Ambush 1 of Amaury has no place sealed.")
    double_tap(page.get_by_role("button", name="Turn 1 done"))
    expect(warning).to_be_visible()
    if script:
        look(page, "table-warning")
    page.get_by_role("link", name="Not yet").click()
    expect(warning).to_be_hidden()
    assert not Tap.objects.exists()
    press(page, "Turn 1 done")
    press(page, "End turn 1 anyway")
    expect(page.locator(".turns output")).to_have_text("1")
    expect(warning).to_be_hidden()


def test_a_place_sealed_offline_and_too_late_stays_readable_to_its_owner_alone(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    ann.context.set_offline(True)
    ann.get_by_text("Ambush 1 No place sealed").click()
    ann.get_by_label("Heavy cover").check()
    ann.get_by_label("Where it lies").fill("The wood by the ford")
    press(ann, "Seal the place")
    press(bob, "Turn 1 done")
    press(bob, "End turn 1 anyway")
    expect_sent(bob)
    ann.context.set_offline(False)
    expect(ann.locator("#refused")).to_contain_text("was not sealed, as play has begun")
    ann.reload()
    ann.get_by_text("Ambush 1 No place sealed").click()
    expect(ann.get_by_text("Not sealed Heavy cover: The wood by the ford")).to_be_visible()
    look(ann, "table-late-place")
    press(ann, "Spring ambush 1")
    pass_on(ann, bob)
    expect(camp(bob, "Amaury")).to_contain_text("No place was sealed for it.")
    assert "ford" not in bob.content()


def test_a_new_holder_springs_an_ambush_that_he_cannot_read(club, placed, phone):
    page = phone(club.claim(status.reissue_seat(by=club.olive, seat=club.ann.seat, tenure=1)))
    page.get_by_text("Ambush 1 Place sealed").click()
    expect(page.get_by_text("The player before you sealed it")).to_be_visible()
    assert not any(secret in page.content() for secret in ("orchard", "2 Spearmen", Ambush.objects.get().salt))
    page.get_by_text("When it strikes").click()
    press(page, "Spring ambush 1")
    expect(camp(page, "Amaury")).to_contain_text("2 Spearmen. Light cover: The orchard")
