"""From a rank before the roll to an army that he owns, and the troops of a domain as he chooses it."""

from playwright.sync_api import expect

from campaigns.rules.rulebooks.shipped import shipped_rules
from tests.browser.steps import follow, heading, look, press, stands
from tests.cast import Club, grant


def test_he_buys_a_rank_records_his_stands_and_fills_within_them(device):
    club = Club(rules=shipped_rules())
    grant(club, club.ann, 30)
    page = device(club.ann.user)
    page.goto(club.arrange(club.ann, club.bob).get_absolute_url())
    look(page, "levy-with-a-rank-to-buy")
    follow(page, "Buy it first")
    press(page, "Buy The rank of Duke")
    follow(page, "Back to the battle")
    press(page, "Roll the levy")
    expect(page.get_by_text("Victory: 7 honor")).to_be_visible()
    expect(page.get_by_text("you get half of this battle’s honor.")).to_be_visible()
    look(page, "adviser-with-victory")
    press(page, "Choose raid")
    follow(page, "List the stands that you own")
    stands(page, "Knights").fill("2")
    stands(page, "Archers").fill("0")
    look(page, "owned-stands")
    press(page, "Save")
    follow(page, "Go on with this army")
    press(page, "Fill for me")
    expect(page.get_by_text("Draft saved")).to_be_visible()
    expect(page.get_by_text("You lack 1 stand of Knights, which a raid must bring.")).to_be_visible()
    expect(stands(page, "Archers")).to_have_value("0")
    expect(page.get_by_role("combobox", name="Ambush 4")).not_to_have_value("")
    look(page, "builder-with-stands-lacking")
    press(page, "Seal orders")
    heading(page, "Your orders are sealed")


def test_the_chosen_domain_shows_its_troops(device):
    page = device()
    page.goto("/solo/")
    expect(page.get_by_text("Militia Spearmen")).to_be_visible()
    page.get_by_label("Domain").select_option("welsh")
    expect(page.get_by_text("Teulu")).to_be_visible()
    expect(page.get_by_text("Feudal French: the troops")).to_be_hidden()
    look(page, "domain-troops")


def test_without_javascript_he_opens_any_domains_troops(device):
    page = device(java_script_enabled=False)
    page.goto("/solo/")
    expect(page.get_by_text("Militia Spearmen")).to_be_visible()
    page.get_by_text("Welsh: the troops").click()
    expect(page.get_by_text("Teulu")).to_be_visible()
