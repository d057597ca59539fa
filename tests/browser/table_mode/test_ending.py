"""End battle leads to the result form in one round trip, and never strands a phone that has no signal."""

from playwright.sync_api import expect

from tests.browser.steps import heading, look
from tests.browser.table_mode.steps import count_turns, end_battle, expect_sent


def test_the_result_form_comes_in_one_round_trip(club, placed, phone):
    ann = phone(club.ann)
    count_turns(ann, 1)
    expect_sent(ann)
    pages = []
    ann.on("response", lambda answer: pages.append(answer.url) if "/b/1/" in answer.url else None)
    end_battle(ann)
    expect(ann.get_by_role("spinbutton", name="Turns played")).to_have_value("1")
    expect(ann).to_have_url(f"{club.url}b/1/report/?from=tally")
    assert len(pages) == 1, pages
    look(ann, "report-after-the-table")

    ann.go_back()
    heading(ann, "At the table")
    count_turns(ann, 2)
    expect_sent(ann)


def test_the_table_stays_if_the_signal_has_just_gone(club, placed, phone):
    ann = phone(club.ann)
    expect_sent(ann)
    ann.context.set_offline(True)
    end_battle(ann)
    expect(ann.get_by_role("alert")).to_contain_text("cannot be ended until")
    count_turns(ann, 1)
    expect(ann.locator(".turns output")).to_have_text("1")


def test_back_from_a_link_within_the_table_needs_no_signal(club, phone):
    ann = phone(club.ann)
    end_battle(ann)
    heading(ann, "Report the result")
    ann.go_back()
    expect_sent(ann)
    ann.context.set_offline(True)
    ann.get_by_role("link", name="seal where each ambush lies").click()
    ann.go_back()
    expect(ann).to_have_url(f"{club.url}b/1/table/")
    count_turns(ann, 1)
    expect(ann.locator("#warning")).to_be_visible()


def test_forward_after_back_opens_the_result_form_again(club, placed, phone):
    ann = phone(club.ann)
    end_battle(ann)
    heading(ann, "Report the result")
    ann.go_back()
    heading(ann, "At the table")
    ann.go_forward()
    heading(ann, "Report the result")
