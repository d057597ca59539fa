import pytest
from playwright.sync_api import expect

from campaigns.actions.campaign import ending
from campaigns.actions.history import posts
from campaigns.management.demo.season import play_demo
from tests.browser.checks import assert_sound
from tests.browser.conftest import LAPTOP, PHONE
from tests.cast import FRENCH_AMBUSH, Club, outcome

STORY = (
    "Born *late*.\n\n#### Youth\n\n> A quotation\n\n- [a link](https://example.org/)\n\n![](https://example.org/a.png)"
)


def read_the_season(page, heir):
    page.goto("/c/demo/")
    assert_sound(page)
    page.locator("#standings").get_by_role("link", name="Warlord", exact=True).click()
    expect(page.get_by_role("columnheader", name="Warlord")).to_have_attribute("aria-sort", "ascending")
    page.locator("#standings").get_by_role("link", name=heir.name).click()
    expect(page.get_by_role("img", name="Honor earned over time")).to_be_visible()
    page.get_by_role("link", name="Handed down by").click()
    expect(page.locator("#ledger")).to_contain_text("Death")
    assert_sound(page)
    page.get_by_role("link", name="In the chronicle").click()
    page.get_by_label("Kind").select_option("death")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".chronicle li").first).to_contain_text(f"His heir, {heir.name}")
    for path in ("chronicle/", "standings/"):
        page.goto(f"/c/demo/{path}")
        assert_sound(page)


def test_a_visitor_reads_a_season_on_a_phone_and_on_a_laptop(device):
    campaign = play_demo(players=9, rounds=3, seed=1)
    heir = campaign.warlords.filter(generation=2).first()
    for viewport in (PHONE, LAPTOP):
        read_the_season(device(viewport=viewport), heir)


def test_after_back_or_a_reload_the_chronicles_filters_are_those_of_its_entries(device):
    club = Club()
    club.fight(club.ann, club.bob)
    page = device(club.ann.user)
    page.goto(f"{club.url}chronicle/?q=sealed")
    page.get_by_label("Search for").fill("defeated")
    page.get_by_label("Kind").select_option("result")
    page.get_by_role("button", name="Search").click()
    expect(page.locator(".chronicle li")).to_have_count(1)
    page.go_back()
    expect(page.locator(".chronicle li").first).to_contain_text("sealed")
    expect(page.get_by_label("Search for")).to_have_value("sealed")
    expect(page.get_by_label("Kind")).to_have_value("")
    page.get_by_label("Kind").select_option("result")
    page.reload()
    expect(page.get_by_label("Kind")).to_have_value("")


def test_a_player_writes_with_no_script_and_the_organizer_removes_it(device):
    club = Club()
    page = device(club.ann.user, java_script_enabled=False)
    page.goto(f"{club.url}w/2/")
    page.get_by_role("link", name="Write his biography").click()
    page.get_by_label("Life story").fill(STORY)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="Youth")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("region", name="His life")).to_contain_text("Born late.")
    organizer = device(club.olive.user)
    organizer.goto(f"{club.url}w/2/")
    assert_sound(organizer)
    organizer.get_by_role("link", name="Remove the biography").click()
    assert_sound(organizer)
    organizer.get_by_label("Reason").fill("Not his own work")
    organizer.get_by_role("button", name="Remove it").click()
    expect(organizer.get_by_role("heading", name="Amaury")).to_be_visible()
    expect(organizer.get_by_text("Born late.")).to_have_count(0)


@pytest.mark.sqlite
def test_the_longest_names_fit_a_phone_from_the_first_seal_to_the_end(device):
    club = Club(name="M" * 80)
    long = club.seat("P" * 60, "W" * 60)
    battle = club.arrange(long, club.bob)
    club.seal(battle, 0, FRENCH_AMBUSH)
    page = device(club.olive.user)
    page.goto(f"{club.url}b/1/proof/")
    assert_sound(page)
    kept = page.locator(".fingerprint b").first.inner_text()
    club.seal(battle, 1)
    club.report(battle, outcome(fates=("field", "killed")))
    club.confirm(battle)
    page.get_by_label("A check code that you kept").fill(kept)
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("status")).to_contain_text("It matches")
    assert_sound(page)
    posts.post_news(by=club.olive, title="N" * 120, text=STORY)
    posts.write_report(by=long, battle=battle, title="", text=STORY)
    ending.end_campaign(by=club.olive)
    for path in ("", "w/5/", "w/3/", "news/", "news/new/"):
        page.goto(club.url + path)
        assert_sound(page)
