"""Two players start a battle in a few taps, and an odd number fight two against one."""

import pytest
from playwright.sync_api import expect

from campaigns import ambient
from campaigns.models import Bye
from campaigns.queries.battles.fights import fights
from campaigns.queries.rounds.pickups import code_of
from tests.browser.pairings import places, swap
from tests.browser.steps import follow, heading, look, press
from tests.browser.timers import next_poll

MOST_TAPS = 3


def phone(device, club, viewer, **options):
    """On the campaign's page. It counts every tap, across pages."""
    page = device(viewer.user, **options)
    page.taps = []
    page.expose_function("countTap", lambda: page.taps.append(page.url))
    page.add_init_script("addEventListener('pointerdown', () => countTap(), true)")
    page.goto(club.url)
    return page


def assert_playing(club, *pages):
    for page in pages:
        next_poll(page)
        expect(page.get_by_role("button", name="Roll the levy")).to_be_visible()
        assert 1 <= len(page.taps) <= MOST_TAPS
    assert [fight.title for fight in fights(club.campaign)] == ["Amaury against Bleddyn"]


def test_one_picks_and_the_other_accepts(device, club):
    ann = phone(device, club, club.ann)
    look(ann, "campaign")
    follow(ann, "We’re playing now")
    look(ann, "play-now")
    press(ann, "Play against Bob")
    bob = phone(device, club, club.bob)
    follow(bob, "Answer")
    press(bob, "Accept")
    assert_playing(club, ann, bob)
    ann.goto(f"{club.url}play/")
    press(ann, "Battle 1 against Bob")
    assert_playing(club, ann)


def test_one_shows_his_code_and_the_other_scans_it(device, club):
    ann = phone(device, club, club.ann)
    follow(ann, "We’re playing now")
    expect(ann.get_by_role("img", name="QR code to play Ann")).to_be_in_viewport(ratio=1)
    bob = phone(device, club, club.bob)
    bob.goto(f"{club.url}p/2/play/?code={code_of(club.ann.seat, ambient.now())}")
    look(bob, "play-with")
    bob.get_by_role("button", name="Accept").dblclick()
    assert_playing(club, ann, bob)


@pytest.mark.parametrize("script", [True, False])
def test_two_against_one_takes_the_place_of_a_bye(device, club, script):
    club.seat("Dan")
    page = device(club.olive.user, java_script_enabled=script)
    page.goto(f"{club.url}rounds/new/")
    press(page, "Show the pairings")
    press(page, "Set two against one instead")
    first, second, ally, other_ally, lone = places(page)
    swap(page, first, lone)
    press(page, "Change who is playing")
    press(page, "Show the pairings")
    if script:
        look(page, "trio")
    press(page, "Publish round 1")
    heading(page, "Round 1")
    titles = [f"{lone} against {second}", f"{ally} and {other_ally} against {first}"]
    assert [fight.title for fight in fights(club.campaign)] == titles
    assert not Bye.objects.exists()
    if script:
        page.goto(f"{club.url}battles/")
        look(page, "battles")
