from playwright.sync_api import expect

from campaigns.actions.table_mode import taps
from campaigns.management.demo.play import reloaded
from campaigns.rules.table_mode.buttons import PlaceAmbush
from tests.browser.checks import assert_sound
from tests.browser.steps import follow, heading, look, press
from tests.browser.timers import next_poll
from tests.cast import FRENCH_AMBUSH, give_pin, outcome, told


def roll_and_seal(page):
    press(page, "Roll the levy")
    press(page, "Choose raid")
    press(page, "Fill for me")
    press(page, "Seal orders")


def set_pin(page, club):
    page.goto(f"{club.url}pin/")
    page.get_by_label("New PIN", exact=True).fill("4071")
    page.get_by_label("New PIN again").fill("4071")
    press(page, "Set my PIN")
    expect(page.get_by_text("Your PIN is set.")).to_be_visible()


def lend(page):
    page.get_by_label("Choose a code").fill("2580")
    press(page, "Lock and pass the phone")


def take_back(page):
    page.get_by_label("Your code").fill("2580")
    press(page, "I am Ann")


def assert_back_shows_no_envelope(page, last_safe_page):
    """Walk back through everything since the phone was first shared."""
    steps = 0
    while not page.url.endswith(last_safe_page):
        page.go_back()
        page.wait_for_selector("main")
        steps += 1
        assert "raid" not in f"{page.url} {page.title()}".lower()
        assert not page.locator("#builder, .stances").count(), page.url
    assert steps >= 3
    assert "knights" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_two_players_pass_one_phone_and_back_shows_no_envelope(club, device):
    battle = club.arrange(club.ann, club.bob)
    phone = device(club.ann.user)
    at_home = device(club.bob.user)
    set_pin(at_home, club)
    assert_sound(at_home)
    phone.goto("/umpire/")
    phone.goto(f"{club.url}b/1/")
    phone.get_by_role("link", name="Pass one phone").click()
    assert_sound(phone)
    press(phone, "Start with my turn")
    roll_and_seal(phone)
    look(phone, "lend")
    lend(phone)
    heading(phone, "Pass the phone to Bob")
    assert_back_shows_no_envelope(phone, "/umpire/")

    phone.goto(f"{club.url}b/1/")
    phone.get_by_label("Your PIN").fill("1111")
    press(phone, "I am Bob")
    expect(phone.get_by_role("alert")).to_contain_text("4 tries left")
    assert_sound(phone)
    phone.get_by_label("Your PIN").fill("4071")
    press(phone, "I am Bob")
    roll_and_seal(phone)
    expect(phone.get_by_role("link", name="Take the phone back")).to_be_visible()
    assert [participant.sealed_by for participant in reloaded(battle).participants] == ["shared", "shared"]


def test_the_guest_agrees_on_his_own_device_and_gives_the_phone_back_early(club, device):
    club.seal(club.arrange(club.ann, club.bob), 0)
    phone, own = device(club.ann.user), device(club.bob.user)
    own.goto(f"{club.url}b/1/")
    phone.goto("/umpire/")
    phone.goto(f"{club.url}b/1/pass/")
    press(phone, "Make mine final")
    lend(phone)
    next_poll(own)
    own.get_by_role("link", name="Say yes or no").click()
    assert_sound(own)
    press(own, "I agree")
    next_poll(phone)
    press(phone, "I am Bob")
    press(phone, "Roll the levy")
    phone.get_by_role("button", name="Choose raid").click()
    expect(phone.locator("#builder")).to_be_visible()
    phone.goto(f"{club.url}b/1/pass/")
    assert_sound(phone)
    press(phone, "Give the phone back")
    look(phone, "take-back")
    take_back(phone)
    assert_back_shows_no_envelope(phone, "/umpire/")


def test_a_guest_with_no_phone_places_his_ambush_on_the_hosts(club, device):
    club.reveal(club.arrange(club.ann, club.cat), second=FRENCH_AMBUSH)
    set_pin(device(club.cat.user), club)
    phone = device(club.ann.user)
    phone.goto(f"{club.url}b/1/table/")
    phone.get_by_role("link", name="Pass this phone to Cat").click()
    lend(phone)
    phone.get_by_label("Your PIN").fill("4071")
    press(phone, "I am Cat")
    phone.get_by_text("Ambush 1 No place sealed").click()
    phone.get_by_label("Light cover").check()
    phone.get_by_label("Where it lies").fill("The orchard")
    assert_sound(phone)
    press(phone, "Seal the place")
    press(phone, "give the phone back")
    take_back(phone)
    expect(phone.get_by_role("region", name="Conan")).to_contain_text("Place sealed")
    while not phone.url.endswith("/pass/ambushes/"):
        phone.go_back()
        phone.wait_for_selector("main")
    while phone.url != "about:blank":
        phone.wait_for_selector("main")
        assert "orchard" not in phone.content()
        phone.go_back()


def test_the_guest_reaches_no_ambush_or_account_of_the_hosts_even_in_a_tab_left_open(club, device):
    battle = club.arrange(club.ann, club.bob)
    club.seal(battle, 0, FRENCH_AMBUSH)
    give_pin(club.bob)
    phone = device(club.ann.user)
    orders_tab, account_tab = phone.context.new_page(), phone.context.new_page()
    orders_tab.goto(f"{club.url}b/1/")
    assert "2 Spearmen" in orders_tab.content()
    account_tab.goto("/account/")
    phone.goto(f"{club.url}b/1/pass/")
    press(phone, "Make mine final")
    lend(phone)
    heading(account_tab, "Give the phone back to Ann")
    heading(orders_tab, "Pass the phone to Bob")

    phone.get_by_label("Your PIN").fill("4071")
    press(phone, "I am Bob")
    roll_and_seal(phone)
    expect(phone.get_by_text("Ambush 1: hidden").first).to_be_visible()
    look(phone, "lent-reveal")
    for path in ("/account/mail/", f"{club.url}b/1/sheet/?side=0", f"{club.url}b/1/table/"):
        phone.goto(path)
        heading(phone, "Give the phone back to Ann")
    take_back(phone)
    phone.get_by_text("Ambush 1: still secret").click()
    expect(phone.get_by_text("2 Spearmen")).to_be_visible()


def test_back_from_placing_his_own_ambush_shows_the_guest_none_of_the_hosts(club, device):
    battle = club.reveal(club.arrange(club.ann, club.cat), FRENCH_AMBUSH, FRENCH_AMBUSH).battle
    taps.press(by=club.ann, battle=battle, presses=[("place", PlaceAmbush(0, 1, "light", "The orchard"))])
    give_pin(club.cat)
    phone = device(club.ann.user)
    phone.goto("/umpire/")
    for path in ("b/1/", "b/1/table/"):
        phone.goto(f"{club.url}{path}")
        assert "orchard" in phone.content()
    follow(phone, "Pass this phone to Cat")
    lend(phone)
    phone.get_by_label("Your PIN").fill("4071")
    press(phone, "I am Cat")
    heading(phone, "Your ambushes")
    while not phone.url.endswith("/umpire/"):
        phone.go_back()
        phone.wait_for_selector("main")
        assert "orchard" not in phone.content()


def test_the_guest_confirms_the_result_with_his_pin(club, device):
    battle = club.reveal(club.arrange(club.ann, club.bob)).battle
    club.report(battle, outcome(fates=("field", "captured")))
    give_pin(club.bob)
    phone = device(club.ann.user)
    phone.goto(battle.get_absolute_url())
    follow(phone, "Pass this phone to Bob")
    lend(phone)
    expect(phone.get_by_role("row", name="Bleddyn Captured")).to_be_visible()
    look(phone, "guest-confirm")
    phone.get_by_label("Your PIN").fill("1111")
    press(phone, "I confirm it")
    expect(phone.get_by_role("alert")).to_contain_text("4 tries left")
    assert reloaded(battle).battle.status == "reported"
    phone.get_by_label("Your PIN").fill("4071")
    press(phone, "I confirm it")
    take_back(phone)
    heading(phone, "· Fought")
    assert "Confirmed by Bob, with their PIN, on the device of Ann." in told(club)
