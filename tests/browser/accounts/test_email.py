"""Verifying an address and resetting a password, on a site that sends mail."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from campaigns import ambient
from campaigns.actions.accounts import email
from campaigns.actions.deadlines import scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.models import Notice
from tests.browser.steps import follow, heading, look, press
from tests.cast import stamp
from tests.postbox import Postbox
from tests.servers import eventually, free_port

PASSWORD = "another password"


@pytest.fixture(scope="module")
def postbox():
    with Postbox() as box:
        yield box


@pytest.fixture(scope="module")
def server(host, postbox):
    port = free_port()
    mail = {"DOB_EMAIL_URL": f"smtp://127.0.0.1:{postbox.port}", "DOB_URL": f"http://127.0.0.1:{port}"}
    return host.serve(port, **mail)


def give_address(page, address):
    page.goto("/account/mail/")
    page.get_by_label("Email address").fill(address)
    press(page, "Save")
    heading(page, "Confirm your address")


def ask_for_reset(page, address):
    page.goto("/accounts/password/reset/")
    page.get_by_label("Email").fill(address)
    press(page, "Send the link")
    heading(page, "Look in your mail")


def mailed_code(postbox, address):
    return re.search(r"\d{6}", postbox.read(address, "Your code"))[0]


def reset_link(postbox, address):
    return re.search(r"http://\S+", postbox.read(address, "Set a new password"))[0]


def verified(viewer, address):
    email.set_mail(user=viewer.user, address=address, wanted=True)
    email.verify(user=viewer.user, code=email.code_for(viewer.user))
    return address


def set_password(page, button="Set my password"):
    page.get_by_label("New password", exact=True).fill(PASSWORD)
    page.get_by_label("The new password again").fill(PASSWORD)
    press(page, button)


def sign_in(page, username, password):
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(password)
    press(page, "Sign in")


def test_a_mistyped_address_resets_nothing_and_a_verified_one_does(club, device, postbox):
    ann = device(club.ann.user)
    stranger = device(club.bob.user)
    laptop = device()
    give_address(ann, "anm@example.org")
    look(ann, "verify")
    stray_code = mailed_code(postbox, "anm@example.org")
    give_address(stranger, "anm@example.org")
    stranger.get_by_label("The code").fill(stray_code)
    press(stranger, "Confirm it")
    expect(stranger.get_by_text("That is not the code")).to_be_visible()
    ask_for_reset(stranger, "anm@example.org")

    give_address(ann, "ann@example.org")
    ann.get_by_label("The code").fill(mailed_code(postbox, "ann@example.org"))
    press(ann, "Confirm it")
    expect(ann.get_by_text("Your address is confirmed.")).to_be_visible()
    ask_for_reset(laptop, "ann@example.org")
    laptop.goto(reset_link(postbox, "ann@example.org"))
    assert not [letter for letter in postbox.letters if "password" in letter["Subject"]]

    laptop.get_by_label("Username").fill("OLIVE")
    set_password(laptop)
    expect(laptop.get_by_text("That username is taken.")).to_be_visible()
    laptop.get_by_label("Username").fill("ann")
    set_password(laptop)
    expect(laptop.get_by_text("Your username is ann.")).to_be_visible()


def test_after_a_reset_earlier_wrong_passwords_do_not_lock_him_out(club, device, postbox):
    phone = device()
    laptop = device()
    address = verified(club.olive, "olive@example.org")
    for answer in ["do not match"] * 10 + ["Too many wrong passwords"]:
        sign_in(laptop, "Olive", "a guess")
        expect(laptop.get_by_text(answer)).to_be_visible()
    ask_for_reset(phone, address)
    phone.goto(reset_link(postbox, address))
    expect(phone.get_by_label("Username")).to_have_value("olive")
    set_password(phone)
    heading(phone, "Your account")
    sign_in(laptop, "Olive", PASSWORD)
    heading(laptop, "Your campaigns")


def test_anothers_reset_link_signs_no_one_out_until_its_button_says_so(club, device, postbox):
    ann = device(club.ann.user)
    address = verified(club.olive, "olive@example.org")
    ask_for_reset(ann, address)
    link = reset_link(postbox, address)
    ann.goto(link)
    expect(ann.get_by_text("This signs out the account that is here now.")).to_be_visible()
    look(ann, "reset-for-another")
    ann.goto(f"{club.url}p/{club.ann.seat.number}/")
    heading(ann, "Ann")
    ann.goto(link)
    set_password(ann, "Sign it out and set my password")
    expect(ann.get_by_text("Your username is olive.")).to_be_visible()


def test_an_address_from_before_verifying_is_offered_a_code(club, device, postbox):
    email.set_mail(user=club.cat.user, address="cat@example.org", wanted=True)
    cat = device(club.cat.user)
    cat.goto("/account/")
    look(cat, "account-unverified")
    follow(cat, "Confirm this address")
    press(cat, "Send me a code")
    expect(cat.get_by_text("A code is on its way")).to_be_visible()
    cat.get_by_label("The code").fill(mailed_code(postbox, "cat@example.org"))
    press(cat, "Confirm it")
    expect(cat.get_by_text("Your address is confirmed.")).to_be_visible()


def test_a_late_address_is_reminded_and_again_when_the_deadline_moves(club, battle, device, postbox):
    def due_in(hours):
        due = Deadlines(ambient.now() + timedelta(hours=hours))
        scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=due, version=stamp(battle))

    due_in(3)
    give_address(device(club.bob.user), "bob@example.org")
    first = postbox.read("bob@example.org", "Reminder")
    eventually(lambda: not Notice.objects.exists())
    due_in(20)
    assert postbox.read("bob@example.org", "Reminder") != first
