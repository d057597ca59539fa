"""A newcomer's solo campaign, from the first page to the victory."""

from playwright.sync_api import expect

from campaigns.models import Seat
from tests.browser import steps
from tests.browser.steps import follow, heading, look, press
from tests.solo.cast import Loner


def test_a_newcomer_plays_solo_until_the_realm_is_won(device):
    page = device()
    page.goto("/")
    follow(page, "Play solo")
    page.get_by_role("checkbox", name="Scots").check()
    look(page, "solo-start")
    press(page, "To battle")
    steps.seal_a_raid(page)
    expect(page.get_by_text("Tactics:")).to_be_visible()
    look(page, "solo-revealed")
    follow(page, "Report the result")
    page.get_by_role("radio", name="A draw").check()
    page.get_by_role("spinbutton", name="Turns played").fill("6")
    press(page, "Send the report")
    heading(page, "· Fought")
    look(page, "solo-fought")
    press(page, "Next battle")
    heading(page, "Round 2")
    heading(page, "Call up your vassals")
    loner = Loner(Seat.objects.get(is_organizer=True, campaign__solo=True))
    loner.fight(loner.next_battle())
    page.goto(loner.url)
    page.get_by_text("Choose another rival").click()
    look(page, "solo-home")
    loner.bring_near_victory(loner.seat, short=0)
    press(page, "Next battle")
    heading(page, "The realm is yours")
    look(page, "solo-victory")
    press(page, "Play on")
    heading(page, "Ready for another battle?")
