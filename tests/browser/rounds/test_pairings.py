"""Publish does what the page shows."""

import pytest
from playwright.sync_api import expect

from campaigns.actions.seats import players
from campaigns.actions.seats.status import set_status
from campaigns.models import Battle, Bye, Seat, Warlord
from campaigns.queries.battles.fights import fights
from tests.browser.checks import assert_sound
from tests.browser.network import posts_held
from tests.browser.pairings import places, swap
from tests.browser.steps import answered, follow, heading, look, press, tap
from tests.rounds.test_pairings import publish
from tests.rounds.test_rounds import finish

DUE = "2099-05-01T19:00"


def begin(device, club, **options):
    page = device(club.olive.user, **options)
    page.goto(f"{club.url}rounds/new/")
    return page


def pairings(device, club):
    page = begin(device, club)
    press(page, "Show the pairings")
    return page


def published(club):
    """As `places` gives them."""
    paired = [
        participant.warlord.name
        for fight in fights(club.campaign, status="orders")
        for participant in fight.participants
    ]
    return paired + [bye.seat.warlords.get().name for bye in Bye.objects.all()]


@pytest.mark.parametrize("script", [True, False])
def test_those_unticked_sit_out_swaps_count_and_deadlines_survive_every_step(device, club, script):
    for name in ("Dan", "Eve", "Fay"):
        club.seat(name)
    page = begin(device, club, java_script_enabled=script)
    page.get_by_role("checkbox", name="Amaury").uncheck()
    press(page, "Show the pairings")
    page.get_by_label("Game due").fill(DUE)
    press(page, "Change who is playing")
    page.get_by_role("checkbox", name="Conan").uncheck()
    page.get_by_label("Pairing method").select_option(label="Random")
    press(page, "Show the pairings")
    press(page, "Pair again")
    first, *middle, last = places(page)
    swap(page, first, last)
    press(page, "Change who is playing")
    press(page, "Show the pairings")
    assert places(page) == [last, *middle, first]
    expect(page.get_by_role("region", name="Not paired")).to_contain_text("Conan")
    press(page, "Publish round 1")
    expect(page.get_by_text("Round 1 is open.")).to_be_visible()
    assert published(club) == [last, *middle, first]
    assert set(published(club)) == {"Odo", "Bleddyn", "Sir Dan", "Sir Eve", "Sir Fay"}
    assert {f"{battle.play_due:%Y-%m-%dT%H:%M}" for battle in Battle.objects.all()} == {DUE}


def test_enter_publishes_nothing_and_a_reload_or_back_loses_nothing(device, club):
    page = pairings(device, club)
    swap(page, *places(page)[1:3])
    shown = places(page)
    page.get_by_label("Days to confirm").fill("3")
    page.get_by_label("Days to confirm").press("Enter")
    answered(page)
    page.get_by_label("Game due").fill(DUE)
    for leave in (page.reload, page.go_back):
        with page.expect_response(lambda response: response.request.method == "POST"):
            leave()
        expect(page.get_by_label("Game due")).to_have_value(DUE)
        heading(page, "The pairings")
        assert places(page) == shown
    assert not Battle.objects.exists()


def test_publish_waits_for_a_swap_that_is_on_its_way(device, club):
    page = pairings(device, club)
    press(page, "Swap Odo")
    with posts_held(page):
        tap(page, "Swap with Conan")
        expect(page.locator("[value=publish]")).to_have_attribute("inert", "")
    answered(page)
    shown = places(page)
    press(page, "Publish round 1")
    assert published(club) == shown
    assert shown[0] == "Conan"


@pytest.mark.parametrize(
    ("status", "news"),
    [(Seat.Status.RETIRED, "Bob has left the campaign"), (Seat.Status.RESTING, "Bob is now resting")],
)
def test_one_who_drops_out_meanwhile_is_taken_out_and_shown_first(device, club, status, news):
    club.seat("Dan")
    page = pairings(device, club)
    page.get_by_label("Game due").fill(DUE)
    set_status(by=club.bob, seat=club.bob.seat, status=status)
    press(page, "Publish round 1")
    expect(page.get_by_role("alert").filter(has_text="Nothing was published")).to_contain_text(news)
    expect(page.get_by_label("Game due")).to_have_value(DUE)
    assert not Battle.objects.exists()
    shown = places(page)
    press(page, "Publish round 1")
    assert published(club) == shown
    assert sorted(shown) == ["Amaury", "Conan", "Odo", "Sir Dan"]


def test_a_newcomer_or_a_result_meanwhile_is_shown_first(device, club):
    [late] = publish(club, (club.ann, club.bob), left_over=[club.cat])
    page = pairings(device, club)
    club.seat("Dan")
    press(page, "Publish round 2")
    expect(page.get_by_text("Dan can now play too")).to_be_visible()
    finish(club, late)
    press(page, "Publish round 2")
    expect(page.get_by_text("The campaign has changed")).to_be_visible()
    expect(page.get_by_text("Conan earns 4 honor for the bye")).to_be_visible()
    assert club.campaign.round_number == 1


def test_anything_odd_is_in_plain_view(device, club):
    dan, eve = club.seat("Dan", "Drogo de Montmorency-Laval the Younger"), club.seat("Eve", "Eudes")
    players.add_players(by=club.olive, names=["Fay"])
    fought, late = publish(club, (club.ann, club.bob), (club.olive, dan), left_over=[club.cat])
    finish(club, fought)
    club.seal(late, 1)
    Warlord.objects.filter(name="Amaury").update(rank=5)
    set_status(by=eve, seat=eve.seat, status=Seat.Status.RESTING)
    page = begin(device, club)
    expect(page.get_by_role("checkbox", name="Eudes")).not_to_be_checked()
    look(page, "who-is-playing")
    press(page, "Show the pairings")
    for place, name in ((0, "Amaury"), (1, "Bleddyn"), (4, "Conan")):
        if places(page)[place] != name:
            swap(page, places(page)[place], name)
    odd = ("A rematch", "2 ranks apart", "Has had 1 bye already", "Has rolled for battle 2", "No warlord yet")
    for words in (*odd, "Has battle 2 still to fight", "Resting"):
        expect(page.get_by_text(words).first).to_be_visible()
    look(page, "odd-pairings")
    press(page, "Swap Odo")
    look(page, "swapping")
    press(page, "Keep Odo here")
    page.get_by_label("What Conan does").select_option(label="Fights a house warlord, moved by Ann")
    press(page, "Publish round 2")
    assert fights(club.campaign)[-1].participants[1].steward == club.ann.seat


def test_a_round_is_withdrawn_and_opened_again_with_its_deadlines(device, club):
    page = pairings(device, club)
    page.get_by_label("Game due").fill(DUE)
    press(page, "Publish round 1")
    follow(page, "Withdraw round 1")
    look(page, "withdraw")
    press(page, "Withdraw it")
    heading(page, "Ready for round 1")
    assert_sound(page)
    follow(page, "Open round 1")
    press(page, "Show the pairings")
    expect(page.get_by_label("Game due")).to_have_value(DUE)
    press(page, "Publish round 1")
    follow(page, "Battles")
    expect(page.locator("main .card").first).to_contain_text("Battle 3: awaiting orders")
