from datetime import timedelta

from playwright.sync_api import expect

from campaigns import ambient
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.rounds import publishing
from campaigns.models import Battle
from tests.browser.steps import follow, look, press
from tests.cast import Club
from tests.servers import eventually


def test_after_a_week_off_the_organizer_applies_one_deadline_and_postpones_another(device):
    with ambient.scripted(1, ambient.now() - timedelta(days=9, hours=1)) as script:
        club = Club()
        draw = publishing.Draw([(club.ann.seat, club.bob.seat), (club.cat.seat, club.seat("Dan").seat)], [])
        due = Deadlines(script.now + timedelta(days=1), script.now + timedelta(days=12))
        publishing.open_round(by=club.olive, number=1, draw=draw, deadlines=due)
    eventually(lambda: Battle.objects.filter(overdue=True).count() == 2)
    olive = device(club.olive.user)
    olive.goto(club.url)
    expect(olive.get_by_text("2 late battles need your decision")).to_be_visible()
    follow(olive, "Manage the campaign")
    look(olive, "overdue")
    olive.get_by_role("form", name="Battle 1 is overdue").get_by_role("button", name="Seal and reveal").dblclick()
    expect(olive.get_by_role("form", name="Battle 1 is overdue")).to_be_hidden()
    assert [battle.status for battle in Battle.objects.order_by("number")] == ["revealed", "orders"]

    follow(olive, "Postpone the round")
    expect(olive.get_by_label("Days")).to_have_value("14")
    olive.get_by_label("Days").fill("7")
    expect(olive.get_by_role("list", name="The old and new dates")).to_be_hidden()
    press(olive, "Show the new dates")
    expect(olive.get_by_text("Postpone by at least 9 days.")).to_be_visible()
    olive.get_by_label("Days").fill("10")
    press(olive, "Show the new dates")
    expect(olive.get_by_role("list", name="The old and new dates")).to_be_visible()
    look(olive, "postpone")
    press(olive, "Postpone")
    expect(olive.get_by_text("Postponed by 10 days.")).to_be_visible()
    assert Battle.objects.get(number=2).wake_at == due.orders_due + timedelta(days=10)


def test_the_calendar_page_offers_both_addresses(club, device):
    ann = device(club.ann.user)
    ann.goto(f"{club.url}calendar/")
    press(ann, "Make my calendar link")
    address = ann.get_by_label("Or subscribe to this address").input_value()
    expect(ann.get_by_role("link", name="Open it as a file")).to_have_attribute("href", address)
    look(ann, "calendar")
