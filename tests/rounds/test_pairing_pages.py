"""The pages that open and withdraw a round, as a browser with no script uses them."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.actions.rounds import publishing
from campaigns.actions.scenarios import staging
from campaigns.models import Battle, Bye
from campaigns.queries.rounds.pairings import latest_round, published_pairings
from tests.cast import Club, signed_in, told
from tests.pages import submissions
from tests.reading import html_of, words
from tests.rounds.test_pairings import publish
from tests.scenarios.cast import FORD
from tests.trust.world import START, undone


def press(club, html, label, **typed):
    """Returns the page that answers."""
    form = next(form for form in submissions(html, f"{club.url}rounds/new/") if form.label == label)
    return signed_in(club.olive).post(form.url, form.data | typed, follow=True).text


def pairings(club, **typed):
    return press(club, html_of(club.olive, f"{club.url}rounds/new/"), "pairs", **typed)


@pytest.mark.parametrize("order", ["1 2 3", "2 1 4 3", "1 1 2 3", "1 2 3 99", "x", ""])
def test_pairings_that_the_page_did_not_show_are_not_published(club, order):
    press(club, pairings(club), "publish", order=order)
    assert not Battle.objects.exists()


def test_a_second_press_of_publish_opens_no_second_round(club):
    page = pairings(club)
    press(club, page, "publish")
    assert "had already been opened" in press(club, page, "publish")
    assert (club.campaign.round_number, Battle.objects.count()) == (1, 2)


def named_meanwhile(club):
    """The pairings of a withdrawn round, as they were shown before someone gave it a name and a scenario."""
    publishing.open_round(by=club.olive, number=1, draw=publishing.Draw([(club.ann.seat, club.bob.seat)]))
    published = published_pairings(club.campaign, latest_round(club.campaign))
    publishing.withdraw_round(by=club.olive, version=published.version)
    page = pairings(club)
    staging.edit_round(by=club.olive, number=1, name="The Long Winter", scenario=FORD)
    return page


@pytest.mark.parametrize(("typed", "kept"), [("", "The Long Winter"), ("The Thaw", "The Thaw")])
def test_publishing_tells_of_a_name_and_a_scenario_that_were_set_meanwhile_and_keeps_them(club, typed, kept):
    again = press(club, named_meanwhile(club), "publish", name=typed)
    assert "Nothing was published" in again
    assert "The round’s name has been changed to “The Long Winter” since you opened this page." in again
    assert f"The round’s scenario has been changed to “{FORD.name}”" in again
    assert "Round 1 is open" in press(club, again, "publish")
    round_ = latest_round(club.campaign)
    assert (round_.name, round_.played_scenario) == (kept, FORD)


def test_no_one_playing_and_a_lone_bye_are_refused(club):
    nobody = {f"plays-{seat}": "" for seat in range(1, 5)}
    assert "Tick those who are playing" in pairings(club, **nobody)
    alone = pairings(club, **nobody | {"plays-2": "on"})
    assert "A round needs a battle" in press(club, alone, "publish")
    assert "Round 1 is open" in press(club, alone, "publish", steward="3")
    assert "a house warlord moved by Bob" in told(club)


def test_one_who_is_swapped_into_the_bye_cannot_move_the_house_against_himself(club):
    page = pairings(club, **{"plays-4": ""})
    first, _, last = re.search(r'name="order" value="([^"]*)"', page)[1].split()
    swapped = press(club, press(club, page, first, steward=first), last)
    assert "cannot move a house warlord against" in swapped
    press(club, swapped, "publish")
    assert Bye.objects.get().seat.number == int(first)


def test_a_challenge_before_round_1_leaves_the_desk_offering_round_1(db):
    club = Club(challenges=1, planned_rounds=1)
    challenge = setup.challenge(by=club.ann, rival=club.bob.seat)
    setup.answer_challenge(by=club.bob, battle=challenge, accept=True)
    assert "Open round 1" in html_of(club.olive, f"{club.url}desk/")
    page = pairings(club)
    assert "Already has battle 1 this round" in page
    assert "Round 1 is open" in press(club, page, "publish")
    assert "Odo is to meet Conan" in told(club)


def test_neither_pairing_nor_withdrawing_tells_the_organizer_who_has_rolled(db):
    def seen(has_rolled):
        with undone(), ambient.scripted(1, START):
            club = Club()
            paired = publish(club, (club.ann, club.bob), left_over=[club.cat], steward=club.ann)
            for battle in paired if has_rolled else ():
                club.roll(battle, 0)
            url = f"{club.url}rounds/withdraw/"
            pages = [pairings(club), html_of(club.olive, url)]
            [form] = submissions(pages[-1], url)
            pages += [signed_in(club.olive).post(url, form.data, follow=True).text, pairings(club)]
            assert "Round 1 is withdrawn" in pages[2]
            versions = re.findall(r'name="(?:shown|version)" value="(\w+)"', "".join(pages))
            return [words(page) for page in pages], versions

    assert seen(has_rolled=True) == seen(has_rolled=False)


def test_the_pairings_take_no_more_queries_with_more_players(club):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            pairings(club)
        return len(captured)

    publish(club, (club.ann, club.bob), left_over=[club.cat])
    queries()
    few = queries()
    for name in ("Dan", "Eve", "Fay"):
        club.arrange(club.seat(name), club.ann)
    assert queries() == few
