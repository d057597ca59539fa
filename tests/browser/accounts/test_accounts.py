import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound


def test_a_player_links_a_second_device_then_sets_a_password_and_signs_in_with_it(club, device):
    phone = device(club.ann.user)
    laptop = device(java_script_enabled=False)
    phone.goto("/account/")
    assert_sound(phone)
    phone.get_by_role("button", name="Link another device").click()
    link = phone.get_by_label("Or open this link on it").input_value()
    assert_sound(phone)

    referrers = []
    laptop.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    laptop.goto(link)
    laptop.get_by_role("button", name="Sign in here").click()
    expect(laptop.get_by_text("This device is now signed in.")).to_be_visible()
    assert any(referrers)
    assert not any("/link/" in referrer for referrer in referrers)

    phone.goto("/accounts/logout/")
    assert_sound(phone)
    phone.get_by_role("link", name="Set a password first").click()
    phone.get_by_label("Username").fill("ann")
    phone.get_by_label("Password").fill("a long password")
    phone.get_by_role("button", name="Save").click()
    phone.get_by_role("link", name="Sign out").click()
    phone.get_by_role("button", name="Sign out").click()
    phone.get_by_role("navigation", name="Site").get_by_role("link", name="Sign in").click()
    phone.get_by_label("Username").fill("ann")
    phone.get_by_label("Password").fill("a long password")
    assert_sound(phone)
    phone.get_by_role("button", name="Sign in").click()
    expect(phone.get_by_role("link", name="Account", exact=True)).to_be_visible()
    laptop.goto("/account/")
    expect(laptop.get_by_text("Your username is ann.")).to_be_visible()


@pytest.mark.sqlite
def test_the_other_account_pages_are_sound(club, device):
    stranger = device()
    for path in ["/accounts/signup/", "/accounts/password/reset/", "/waiting/nowhere/", "/nowhere/"]:
        stranger.goto(path)
        assert_sound(stranger)
    olive = device(club.olive.user)
    for path in ["/accounts/password/change/", "/account/mail/", "/account/delete/", f"{club.url}calendar/"]:
        olive.goto(path)
        assert_sound(olive)
