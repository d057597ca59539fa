"""A form that is bound to be refused is not shown, and its action refuses all the same."""

import pytest

from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.seats.status import reissue_seat, set_status
from campaigns.models import Seat
from tests.cast import Club, buy, grant, refused, signed_in
from tests.reading import html_of, words


def turned_back(viewer, url):
    """The words of the page on which he ends up."""
    answer = signed_in(viewer).get(url, follow=True)
    assert answer.redirect_chain
    return words(answer.text)


FORMS_OF_PLAY = """
    w/1/edit/ w/1/roster/ w/1/advance/ rounds/new/
    rounds/withdraw/ rounds/postpone/ battles/new/ challenge/ b/1/manage/ b/1/call-off/
    b/1/forfeit/ b/1/postpone/ b/1/deadlines/ umpire/new/ rules/edit/ rules/edit/stances/ rules/import/ rules/upload/
    rules/new-domain/ rules/domains/scots/retire/
"""


@pytest.mark.parametrize("path", FORMS_OF_PLAY.split())
def test_a_form_of_an_ended_campaign_sends_him_back_with_the_reason(club, battle, path):
    ending.end_campaign(by=club.olive, call_off=True)
    assert "An organizer can reopen it." in turned_back(club.olive, club.url + path)


@pytest.mark.parametrize(("status", "code"), [("retired", "has-left"), ("resting", "resting")])
def test_someone_who_is_away_makes_no_challenge(db, status, code):
    club = Club(challenges=1)
    set_status(by=club.ann, seat=club.ann.seat, status=Seat.Status(status))
    assert f"You are {status}. To make a challenge" in turned_back(club.ann, f"{club.url}challenge/")
    with refused(code):
        setup.challenge(by=club.ann, rival=club.bob.seat)


def test_a_resting_player_can_buy_and_a_retired_one_cannot(club):
    grant(club, club.ann, 60)
    set_status(by=club.ann, seat=club.ann.seat, status=Seat.Status.RESTING)
    buy(club, club.ann, "esteem")
    set_status(by=club.ann, seat=club.ann.seat, status=Seat.Status.RETIRED)
    with refused("has-left"):
        buy(club, club.ann, "rank")


def test_only_rivals_who_can_be_challenged_are_listed(db):
    club = Club(challenges=1)
    club.arrange(club.bob, club.ann)
    set_status(by=club.cat, seat=club.cat.seat, status=Seat.Status.RESTING)
    page = html_of(club.ann, f"{club.url}challenge/").split("Add allies")[0]
    assert [name for name in ("Odo", "Amaury", "Bleddyn", "Conan") if name in page] == ["Odo"]
    club.arrange(club.ann, club.olive)
    assert "There is no one to challenge" in turned_back(club.ann, f"{club.url}challenge/")


def test_a_motivation_sent_from_a_page_opened_before_the_roll_is_refused(club, battle):
    club.roll(battle, 0)
    other = club.campaign.rules.motivations[1].key
    answer = signed_in(club.ann).post(f"{club.url}w/2/edit/", {"name": "Amaury", "motivation": other})
    assert "Amaury has rolled for a battle, so motivation and domain are fixed." in answer.text


def test_an_organizer_cannot_tell_from_the_form_whether_an_unclaimed_seat_has_rolled(club, battle):
    club.roll(battle, 0)
    reissue_seat(by=club.olive, seat=club.ann.seat, tenure=1)
    assert 'name="motivation"' in html_of(club.olive, f"{club.url}w/2/edit/")


def test_no_roll_is_offered_while_he_is_mustered_for_another_battle(club, battle):
    club.roll(battle, 0)
    page = html_of(club.ann, club.arrange(club.ann, club.cat).get_absolute_url())
    assert "Amaury has rolled for battle 1. Finish that battle first." in page
    assert "/roll/" not in page
