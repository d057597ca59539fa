from playwright.sync_api import expect

from campaigns.actions.battles import setup
from campaigns.actions.seats import status
from campaigns.models import Seat
from tests.browser.steps import follow, heading, look
from tests.cast import outcome


def test_home_and_the_desk_with_a_dispute_a_removed_player_and_a_steward(club, battle, device):
    club.reveal(battle)
    club.report(battle)
    club.report(battle, outcome(turns=6), index=1, revision=1)
    dan = club.seat("Dan")
    deserted = club.arrange(club.cat, dan)
    club.reveal(deserted)
    club.report(deserted)
    status.set_status(by=club.olive, seat=dan.seat, status=Seat.Status.REMOVED)
    house = setup.arrange_battle(by=club.olive, first=club.seat("Eve").seat, second=None, steward=club.olive.seat)
    club.seal(house, 0)

    olive = device(club.olive.user)
    olive.goto("/")
    heading(olive, "A result needs your decision")
    expect(olive.get_by_text("You move the figures for")).to_be_visible()
    look(olive, "home-of-organizer")
    follow(olive, "Manage the campaign")
    expect(olive.get_by_label("A reminder")).not_to_contain_text("Dan")
    look(olive, "desk-with-rulings")
    follow(olive, "since Dan can no longer confirm")
    expect(olive.get_by_role("button", name="Confirm for the absent player")).to_be_visible()
