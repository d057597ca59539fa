"""What a player is told, and offered, as his warlord and his campaign change."""

from playwright.sync_api import expect

from campaigns.actions.campaign import ending
from campaigns.actions.warlords import editing
from tests.browser.steps import follow, heading, look, press
from tests.cast import Club, grant, outcome


def link(page, name):
    return page.get_by_role("link", name=name)


def test_the_heir_of_louis_ix_is_louis_x(device):
    club = Club()
    bleddyn = club.warlord(club.bob)
    editing.change_warlord(by=club.bob, warlord=bleddyn, name="Louis IX", motivation="heroic", domain="welsh")
    club.fight(club.ann, club.bob, outcome(fates=("field", "killed")))
    bob = device(club.bob.user)
    bob.goto(club.url)
    follow(bob, "Meet your heir")
    expect(bob.get_by_label("Warlord’s name")).to_have_value("Louis X")


def test_a_retired_player_is_told_so_and_offered_only_the_way_back(device):
    club = Club(challenges=1)
    grant(club, club.ann, 40)
    ann = device(club.ann.user)
    ann.goto(f"{club.url}p/2/status/")
    ann.get_by_label("Retired").check()
    press(ann, "Save")
    expect(ann.get_by_text("You are retired")).to_be_visible()
    look(ann, "retired-seat")
    for url in (f"{club.url}p/2/", f"{club.url}w/2/", "/", club.url):
        ann.goto(url)
        expect(link(ann, "Spend honor").or_(link(ann, "Challenge a rival"))).to_have_count(0)
    heading(ann, "You are retired")
    look(ann, "retired")
    follow(ann, "Return to the campaign")
    ann.get_by_label("Playing").check()
    press(ann, "Save")
    expect(link(ann, "Spend honor")).to_be_visible()
    follow(ann, "Home")
    expect(link(ann, "Challenge a rival")).to_be_visible()


def test_a_motivation_is_not_offered_once_he_has_rolled(device):
    club = Club()
    battle = club.arrange(club.ann, club.bob)
    ann = device(club.ann.user)
    ann.goto(f"{club.url}w/2/edit/")
    expect(ann.get_by_role("radio", name="Heroic")).to_be_visible()
    club.roll(battle, 0)
    ann.reload()
    expect(ann.get_by_text("motivation and domain are fixed")).to_be_visible()
    expect(ann.locator("[name=motivation][type=radio]")).to_have_count(0)
    expect(ann.get_by_role("radio", name="She")).to_be_enabled()


def test_an_archived_campaign_offers_no_report_and_keeps_one_already_typed(device):
    club = Club()
    url = club.fight(club.ann, club.bob).battle.get_absolute_url()
    ann = device(club.ann.user)
    ann.goto(url)
    follow(ann, "Write your report of this battle")
    ann.locator("textarea").fill("We won.")
    ending.end_campaign(by=club.olive)
    ending.archive_campaign(by=club.olive)
    press(ann, "Publish my report")
    expect(ann.get_by_text("This campaign is archived")).to_be_visible()
    expect(ann.locator("textarea")).to_have_value("We won.")
    ann.goto(f"{url}story/")
    heading(ann, "The armies")
    expect(ann.get_by_text("This campaign is archived")).to_be_visible()
    expect(link(ann, "Write your report")).to_have_count(0)
