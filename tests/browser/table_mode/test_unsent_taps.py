"""Taps that a phone holds until it can send them."""

import pytest
from playwright.sync_api import expect

from campaigns.actions.table_mode import taps
from campaigns.models import Tap
from campaigns.rules.table_mode.tally import Mark
from tests.browser.steps import look
from tests.browser.table_mode.steps import CAMP, KNIGHTS, camp, expect_sent, press
from tests.browser.timers import next_poll
from tests.cast import outcome


def test_a_queue_outlasts_its_tab_and_is_sent_when_the_page_next_loads(club, placed, phone):
    first = phone(club.ann)
    context, url = first.context, first.url
    context.set_offline(True)
    press(first, "Turn 1 done")
    press(first, "Turn 2 done")
    expect(first.locator("#signal")).to_contain_text("Not sent: 2 taps")
    first.close()
    context.set_offline(False)
    assert not Tap.objects.exists()
    second = context.new_page()
    second.goto(url)
    expect_sent(second)
    expect(second.locator(".turns output")).to_have_text("2")
    assert (Tap.objects.count(), second.evaluate("localStorage.length")) == (2, 0)


def test_a_tap_whose_answer_was_lost_counts_once_after_a_reload(club, phone):
    ann = phone(club.ann)
    ann.route("**/sync/", lambda route: (route.fetch(), route.abort()))
    press(camp(ann, "Amaury"), f"Add: {KNIGHTS}")
    expect(ann.locator("#signal")).to_contain_text("Not sent: 1 tap")
    assert Tap.objects.count() == 1
    ann.unroute_all(behavior="wait")
    ann.reload()
    expect_sent(ann)
    expect(ann.locator("[data-counter=s0-deed-knights] output")).to_have_text("1")
    assert Tap.objects.count() == 1


def test_taps_that_arrive_after_a_report_are_not_called_up_to_date(club, phone):
    bob = phone(club.bob)
    bob.context.set_offline(True)
    press(camp(bob, "Bleddyn"), f"Add: {KNIGHTS}")
    club.report(club.battle, outcome())
    bob.context.set_offline(False)
    expect(bob.locator("#signal")).to_have_text("This tally differs from the report.")
    expect(bob.locator("#remarks")).to_contain_text("It gives Bleddyn 2 honor. The tally would give")
    look(bob, "table-differs")


@pytest.fixture
def holding(club, phone):
    """Bob's phone on a form that waits for taps. It holds one, and cannot send it."""
    for viewer in (club.ann, club.bob):
        taps.press(by=viewer, battle=club.battle, presses=[(viewer.seat.name, Mark("s0-deed-knights", 1))])
    at_table = phone(club.bob)
    context = at_table.context
    context.set_offline(True)
    press(camp(at_table, "Bleddyn"), f"Add: {CAMP}")
    expect(at_table.locator("#signal")).to_contain_text("Not sent: 1 tap")
    at_table.close()
    context.set_offline(False)
    bob = context.new_page()
    bob.route("**/sync/", lambda route: route.abort())
    bob.goto(f"{club.url}b/1/table/end/")
    expect(bob.locator("unsent-taps")).to_contain_text("holds 1 unsent tap, not yet counted on this page. No signal.")
    expect(bob.get_by_role("button", name="Go on to the report")).to_be_disabled()
    return bob


def test_a_form_waits_for_unsent_taps_and_is_drawn_again_with_them(holding):
    look(holding, "table-unsent")
    holding.unroute_all()
    next_poll(holding)
    expect(holding.locator("[name=version]")).to_have_value("3")
    expect(holding.get_by_role("button", name="Go on to the report")).to_be_enabled()
    expect(holding.locator("unsent-taps")).to_be_hidden()


def test_he_can_go_on_without_taps_that_cannot_be_sent(holding):
    press(holding, "Go on without them")
    holding.get_by_label("1 time").check()
    press(holding, "Go on to the report")
    holding.wait_for_url("**/report/?from=tally")


@pytest.mark.parametrize("token", ["a" * 32, None], ids=["replaced", "lost"])
def test_taps_are_sent_after_the_browsers_token_has_changed(club, phone, server, token):
    ann = phone(club.ann)
    ann.context.clear_cookies(name="csrftoken")
    if token:
        ann.context.add_cookies([{"name": "csrftoken", "value": token, "url": server.url}])
    press(camp(ann, "Amaury"), f"Add: {CAMP}")
    expect_sent(ann)
    assert Tap.objects.count() == 1


def test_a_failed_request_is_given_its_real_cause(club, phone):
    ann = phone(club.ann)
    ann.route("**/sync/", lambda route: route.fulfill(status=503))
    press(camp(ann, "Amaury"), f"Add: {CAMP}")
    expect(ann.locator("#signal")).to_contain_text("kept on this phone. The site has a fault (error 503).")
    ann.context.clear_cookies(name="sessionid")
    ann.unroute_all()
    next_poll(ann)
    expect(ann.locator("#signal")).to_contain_text("kept on this phone. You are no longer signed in")
