import pytest
from playwright.sync_api import expect

from campaigns.models import Result, Tap
from tests.browser.checks import assert_sound
from tests.cast import FRENCH_AMBUSH, Club

KNIGHTS = "Defeated a body of knights"


@pytest.fixture
def club(transactional_db):
    club = Club()
    club.reveal(club.arrange(club.ann, club.bob), FRENCH_AMBUSH)
    return club


@pytest.fixture
def phone(club, device):
    def at_the_table(viewer, **options):
        page = device(viewer.user, **options)
        page.goto(f"{club.url}b/1/table/")
        return page

    return at_the_table


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def camp(page, name):
    return page.get_by_role("region", name=name)


def expect_sent(*pages):
    for page in pages:
        expect(page.locator("#signal")).to_have_text("Up to date.")


def test_a_battle_is_tallied_on_two_phones_with_one_offline_midway(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    press(ann, "Turn 1 done")
    press(bob, "Turn 2 done")
    expect(camp(ann, "Amaury")).to_contain_text("Hold 2 more turns for full honor.")

    bob.context.set_offline(True)
    for page in (ann, bob):
        press(page, "Turn 3 done")
        press(camp(page, "Amaury"), f"Add: {KNIGHTS}")
    press(camp(ann, "Amaury"), "Add: Sacked a camp")
    for name in (f"Add: {KNIGHTS}", f"Add: {KNIGHTS}", f"Undo: {KNIGHTS}"):
        press(camp(bob, "Bleddyn"), name)
    expect(camp(bob, "Bleddyn")).to_contain_text("Hold 1 more turn for full honor.")
    expect(camp(bob, "Bleddyn").locator("[data-honor]")).to_have_text("3")
    press(bob, "Turn 4 done")
    press(camp(bob, "Bleddyn"), "Withdrew")
    expect(camp(bob, "Bleddyn").locator("[data-honor]")).to_have_text("6")
    expect(bob.locator("#signal")).to_contain_text("Not sent: 7 taps, kept on this phone")
    bob.get_by_role("link", name="End battle").click()
    expect(bob.get_by_role("alert")).to_contain_text("cannot be ended until")
    assert_sound(bob)

    bob.context.set_offline(False)
    for page in (ann, bob):
        expect(page.locator(".turns output")).to_have_text("4")
        expect(page.locator("[data-side='0'] [data-honor]")).to_have_text("7")
        expect(page.locator("[data-side='1'] [data-honor]")).to_have_text("6")
    expect_sent(ann, bob)
    assert Tap.objects.count() == 12

    ann.get_by_role("link", name="End battle").click()
    ann.locator("[name=winner][value='0']").check()
    press(ann, "Send the report")
    ann.wait_for_url("**/b/1/")
    assert Result.objects.get().data["sides"] == [
        {"fate": "field", "turns": 4, "deeds": {"knights": 1, "camps": 1}},
        {"fate": "withdrew", "turns": 4, "deeds": {"knights": 1}},
    ]


def test_a_tap_just_after_the_other_phones_has_landed_means_the_same_thing(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    # A finger on its way down: it lands as soon as the count changes under it.
    bob.evaluate("""() => new MutationObserver((_, watch) => {
        watch.disconnect();
        document.querySelector(".turns .main").click();
    }).observe(document.querySelector(".turns output"), {childList: true})""")
    press(ann, "Turn 1 done")
    expect(bob.get_by_role("button", name="Turn 2 done")).to_be_visible()
    expect_sent(ann, bob)
    assert [tap.data["nth"] for tap in Tap.objects.all()] == [1, 1]


def test_a_queue_outlasts_its_tab_and_is_sent_when_the_page_next_loads(club, phone):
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


def test_an_ambush_is_placed_in_secret_and_proved_when_sprung(club, phone):
    ann, bob = phone(club.ann), phone(club.bob)
    ann.get_by_text("Ambush 1 No place sealed").click()
    ann.get_by_label("Heavy cover").check()
    ann.get_by_label("Where it lies").fill("The wood by the ford")
    press(camp(bob, "Bleddyn"), "Add: Sacked a camp")
    expect(ann.locator("[data-counter=s1-deed-camps] output")).to_have_text("1")
    assert_sound(ann)
    press(ann, "Seal the place")
    expect(camp(bob, "Amaury")).to_contain_text("Place sealed")
    assert "ford" not in bob.content()
    ann.get_by_text("Ambush 1 Place sealed").click()
    ann.get_by_text("When it strikes").click()
    press(ann, "Spring ambush 1")
    expect(camp(bob, "Amaury")).to_contain_text("2 Spearmen. Heavy cover: The wood by the ford")
    bob.get_by_text("Check the seals").click()
    assert_sound(bob)


def test_the_tally_works_with_no_script(club, phone):
    ann = phone(club.ann, java_script_enabled=False)
    for name in ("Turn 1 done", "Turn 2 done", "Undo the last turn"):
        press(ann, name)
    press(camp(ann, "Amaury"), f"Add: {KNIGHTS}")
    press(camp(ann, "Amaury"), "Killed")
    expect(camp(ann, "Amaury")).to_contain_text("He left 3 turns short of his hold")
    expect(camp(ann, "Amaury").locator("[data-honor]")).to_have_text("3")
