"""A player with no password loses his cookie, or the site loses him, and he gets back."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaigns import ambient
from campaigns.actions.accounts import calendar_link, credentials
from campaigns.actions.seats import links, players
from campaigns.actions.warlords import editing
from campaigns.models import Link, Seat
from tests.browser.conftest import LAPTOP
from tests.browser.steps import answered, create_warlord, follow, heading, look, press
from tests.browser.timers import next_poll
from tests.servers import Server, dob, environment, eventually, shared_environment

ALREADY_IN = "I am already in this campaign"


def shown_key(page):
    return page.locator("#personal-key").input_value()


def type_key(page, key):
    page.get_by_label("Your personal key").fill(key)
    press(page, "Use my key")


def sign_in_by_key(page, key):
    page.goto("/accounts/login/")
    follow(page, "Use my personal key")
    type_key(page, key)


def sees(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def is_in(page, club, name):
    page.goto(f"{club.url}p/{Seat.objects.get(name=name).number}/")
    heading(page, name)


def invitation(club, name="Dan"):
    [(_, token)] = links.invite(by=club.olive, seats=players.add_players(by=club.olive, names=[name]))
    return f"/link/{token}/"


def join_link(club):
    return f"/link/{links.open_joining(by=club.olive)}/"


def ask(page):
    """Returns his code."""
    press(page, "Ask the organizer")
    heading(page, "Waiting for the organizer")
    return page.locator(".request-code").inner_text()


def request_card(desk, club, code):
    desk.goto(f"{club.url}desk/")
    return desk.get_by_role("form", name=f"Request {code}")


@pytest.mark.parametrize("scripts", [True, False])
def test_he_joins_in_a_chat_app_and_his_key_lets_his_own_browser_in(club, device, scripts):
    link = invitation(club)
    chat_app, phone = device(java_script_enabled=scripts), device(java_script_enabled=scripts)
    chat_app.goto(link)
    press(chat_app, "Join the campaign")
    key = shown_key(chat_app)
    expect(chat_app.locator("[role=status] [data-share-by]")).to_have_text(["Copy"])
    if scripts:
        look(chat_app, "key-on-joining")
    create_warlord(chat_app, "Drogo")

    phone.goto(link)
    if scripts:
        look(phone, "spent-link")
    follow(phone, ALREADY_IN)
    type_key(phone, "apple rivver")
    sees(phone, "Did you mean “river”")
    type_key(phone, key.upper().replace(" ", " - "))
    sees(phone, "Welcome back.")
    is_in(phone, club, "Dan")
    chat_app.goto(link)
    sees(chat_app, "You are already in this campaign, as Dan.")


def test_at_a_new_address_the_join_link_takes_his_key_and_makes_no_second_seat(club, device, server):
    link, phone = join_link(club), device()
    phone.goto(link)
    phone.get_by_label("Your name").fill("Dan")
    press(phone, "Join")
    key = shown_key(phone)
    phone.goto(f"http://localhost:{server.port}{link}")
    follow(phone, ALREADY_IN)
    look(phone, "come-back")
    type_key(phone, key)
    expect(phone).to_have_url(f"http://localhost:{server.port}{club.url}")
    assert Seat.objects.count() == 5


def test_a_solo_player_makes_a_key_under_account_and_replaces_it(device):
    phone, laptop = device(), device()
    phone.goto("/solo/")
    press(phone, "To battle")
    sees(phone, "Roll the levy")
    phone.goto("/account/")
    press(phone, "Make a new key")
    old = shown_key(phone)
    look(phone, "account-with-key")
    press(phone, "Make a new key")
    expect(phone.locator("#personal-key")).not_to_have_value(old)
    sign_in_by_key(laptop, old)
    sees(laptop, "That key is not right.")
    look(laptop, "key-sign-in")
    type_key(laptop, shown_key(phone))
    heading(laptop, "The wars of Sir Tristan")


def test_a_link_that_the_site_has_forgotten_still_offers_the_key(club, device):
    phone = device()
    phone.goto("/link/spent-long-ago/")
    follow(phone, ALREADY_IN)
    type_key(phone, credentials.replace_key(user=club.ann.user))
    heading(phone, "The Marches")


def test_the_organizer_lets_back_the_browser_whose_code_he_has_checked(club, device):
    link = invitation(club)
    dan = club.claim(link.split("/")[2])
    editing.save_roster(by=dan, warlord=club.raise_warlord(dan, "Drogo"), stands={"knights": 3})
    lost, phone, impostor, desk = device(dan.user), device(), device(), device(club.olive.user, viewport=LAPTOP)
    for page in (phone, impostor):
        page.goto(link)
        follow(page, ALREADY_IN)
    code = ask(phone)
    assert ask(impostor) != code
    phone.goto(link)
    follow(phone, "Check for an answer")
    look(phone, "waiting")

    card = request_card(desk, club, code)
    look(desk, "desk-requests")
    card.get_by_role("button", name="Let them back").dblclick()
    answered(desk)
    next_poll(phone, impostor)
    heading(phone, "You are let back")
    heading(impostor, "Your request was declined")
    press(phone, "Go back in")
    assert len(shown_key(phone).split()) == 6
    is_in(phone, club, "Dan")
    assert club.warlord(dan).roster == {"knights": 3}
    assert [page.goto(club.url).status for page in (lost, impostor)] == [404, 404]
    impostor.goto(link)
    follow(impostor, ALREADY_IN)
    sees(impostor, "The organizer can let you back as Dan.")


def test_his_own_name_on_the_join_link_leads_back_to_his_seat(club, device):
    players.set_organizer(by=club.olive, seat=club.ann.seat, is_organizer=True)
    phone, desk = device(), device(club.olive.user)
    phone.goto(join_link(club))
    phone.get_by_label("Your name").fill("ann")
    press(phone, "Join")
    heading(phone, "There is already a player called “ann”")
    look(phone, "twin-name")
    follow(phone, "That is me")
    card = request_card(desk, club, ask(phone))
    expect(card).to_contain_text("Ann is an organizer.")
    look(desk, "desk-request-for-an-organizer")
    card.get_by_role("button", name="Let them back as an organizer").click()
    answered(desk)
    next_poll(phone)
    press(phone, "Go back in")
    shown_key(phone)
    phone.goto(f"{club.url}desk/")
    heading(phone, "Manage the campaign")
    assert Seat.objects.count() == 4


def test_with_no_script_he_asks_by_a_closed_join_link_and_is_declined(club, device):
    link, phone, desk = join_link(club), device(java_script_enabled=False), device(club.olive.user)
    links.close_joining(by=club.olive)
    phone.goto(link)
    follow(phone, ALREADY_IN)
    assert "Bob" not in phone.content()
    phone.get_by_label("Your name").fill("Ann")
    request_card(desk, club, ask(phone)).get_by_role("button", name="Decline").click()
    sees(desk, "You declined a request to be let back as Ann.")
    follow(phone, "Check again")
    heading(phone, "Your request was declined")
    assert club.fresh(club.ann).seat.user == club.ann.user


def test_signing_out_other_devices_ends_his_calendar_link_and_replaces_his_key(club, device):
    feeds = [f"/link/{calendar_link.new_feed(by=viewer)}/calendar.ics" for viewer in (club.ann, club.bob)]
    key, phone, lost = credentials.replace_key(user=club.ann.user), device(club.ann.user), device(club.ann.user)
    phone.goto("/account/")
    press(phone, "Sign out my other devices")
    sees(phone, "You are signed out on 1 other device.")
    assert [lost.request.get(feed).status for feed in feeds] == [404, 200]
    sign_in_by_key(lost, key)
    sees(lost, "That key is not right.")
    type_key(lost, shown_key(phone))
    heading(lost, "The Marches")


def test_a_visit_to_the_site_on_an_empty_data_folder_loses_no_sign_in(club, device, tmp_path):
    """Cookies belong to a host name, whatever the port, so the two servers are one site to the browser."""
    phone = device(club.ann.user)
    with Server(environment(tmp_path)) as empty:
        phone.goto(empty.url)
        heading(phone, "Raise your banner")
        is_in(phone, club, "Ann")
        phone.goto(f"{empty.url}/solo/")
        press(phone, "To battle")
        sees(phone, "Roll the levy")
        is_in(phone, club, "Ann")
        phone.goto(empty.url)
        heading(phone, "The wars of Sir Tristan")


def test_a_start_with_the_wrong_secret_key_loses_no_sign_in(club, device):
    phone = device(club.ann.user)
    with Server(shared_environment(DOB_SECRET_KEY="another key " * 5)) as rekeyed:
        phone.goto(f"{rekeyed.url}/solo/")
        press(phone, "To battle")
        sees(phone, "Roll the levy")
    is_in(phone, club, "Ann")


def test_a_start_with_the_clock_a_year_fast_loses_no_sign_in(club, device):
    phone, long_ago = device(club.ann.user), ambient.now() - timedelta(days=30)
    # To such a clock, everything that expires has done so.
    Session.objects.update(expire_date=long_ago)
    links.mint(Link.Kind.DEVICE, user=club.ann.user, expires_at=long_ago)
    with Server(shared_environment()):
        eventually(lambda: not Link.objects.filter(kind=Link.Kind.DEVICE).exists())
    is_in(phone, club, "Ann")


def test_keys_and_requests_are_restored_from_a_backup(club, device, tmp_path):
    key, link, ann, bob = credentials.replace_key(user=club.ann.user), join_link(club), device(), device()
    bob.goto(f"{link}back/?name=Bob")
    code = ask(bob)
    elsewhere = environment(tmp_path / "data", DOB_SECRET_KEY="another key " * 5)
    dob(shared_environment(), "backup", tmp_path / "site.dob", check=True)
    dob(elsewhere, "restore", tmp_path / "site.dob", check=True)
    with Server(elsewhere) as restored:
        ann.goto(f"{restored.url}/accounts/key/")
        type_key(ann, key)
        heading(ann, "The Marches")
        bob.goto(f"{restored.url}/waiting/{club.campaign.slug}/")
        sees(bob, code)
