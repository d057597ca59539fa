import re
from datetime import timedelta

import pytest
from django.db.models import Q
from django.test import Client

from campaigns import ambient
from campaigns.actions.seats import players
from campaigns.models import Envelope, Link, Seat, User
from tests.cast import sentences, signed_in

PASSWORD = "a long password"
pytestmark = pytest.mark.django_db


def who(client):
    """The account that is signed in, or None."""
    response = client.get("/account/")
    return response.wsgi_request.user if response.status_code == 200 else None


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def device_link(client):
    return re.search(r"/link/[\w-]+/device/", client.post("/account/devices/").text)[0]


def test_an_organizer_signs_up_with_no_email_and_signs_out_and_in(client):
    assert 'name="email"' not in client.get("/accounts/signup/").text
    assert client.post("/accounts/signup/?next=/army/", {"username": "Hugh", "password1": PASSWORD}).url == "/army/"
    assert who(client).username == "Hugh"
    assert "no password" not in client.get("/accounts/logout/").text
    client.post("/accounts/logout/")
    assert not who(client)
    assert "do not match" in sign_in(client, "hugh", "wrong").text
    sign_in(client, "hugh")
    assert who(client).username == "Hugh"


def test_closed_sign_up_makes_no_account(client, settings):
    settings.SIGNUP_OPEN = False
    assert "Sign-up is closed" in client.post("/accounts/signup/", {"username": "hugh", "password1": PASSWORD}).text
    assert not User.objects.exists()


def test_a_first_password_leaves_his_other_devices_signed_in_and_a_change_does_not(club):
    phone = signed_in(club.ann)
    laptop = signed_in(club.ann)
    stranger = Client()
    assert "You have no password" in phone.get("/accounts/logout/").text
    assert "is taken" in phone.post("/account/password/", {"username": "OLIVE", "password1": PASSWORD}).text
    phone.post("/account/password/", {"username": "ann", "password1": PASSWORD})
    sign_in(stranger, "ann")
    assert who(phone) == who(laptop) == who(stranger) == club.ann.user

    link = device_link(laptop)
    change = {"oldpassword": PASSWORD, "password1": "another password", "password2": "another password"}
    assert phone.post("/accounts/password/change/", change).url == "/account/"
    assert who(phone)
    assert not who(laptop)
    assert laptop.post(link).status_code == 404


def test_a_password_cannot_be_replaced_without_the_present_one(club):
    signed_in(club.olive).post("/account/password/", {"username": "thief", "password1": "another password"})
    assert User.objects.get(pk=club.olive.user.pk).check_password(PASSWORD)


def test_a_device_link_is_spent_by_its_button_once(club, client):
    link = device_link(signed_in(club.ann))
    assert "Ann" in client.get(link).text
    assert not who(client)
    client.post(link)
    assert who(client) == club.ann.user
    assert Client().post(link).status_code == 404


def test_a_device_link_lapses(club, client):
    link = device_link(signed_in(club.ann))
    with ambient.scripted(1, ambient.now() + timedelta(minutes=11)):
        assert client.post(link).status_code == 404


def test_a_device_link_warns_before_it_displaces_an_account_with_no_password(club):
    assert "It has no password" in signed_in(club.bob).get(device_link(signed_in(club.ann))).text


def test_he_signs_out_his_other_devices(club):
    phone = signed_in(club.ann)
    lost = signed_in(club.ann)
    bob = signed_in(club.bob)
    link = device_link(lost)
    phone.post("/account/devices/sign-out/")
    assert who(phone) == club.ann.user
    assert who(lost) is None
    assert who(bob) == club.bob.user
    assert lost.post(link).status_code == 404


def test_playing_on_renews_his_sign_in_once_a_month(club):
    ann = signed_in(club.ann)
    with ambient.scripted(1, ambient.now() + timedelta(days=200)):
        responses = [ann.get("/account/"), ann.post("/account/mail/"), ann.post("/account/mail/")]
    assert ["sessionid" in response.cookies for response in responses] == [False, True, False]


def test_he_adds_and_removes_an_address(club):
    ann = signed_in(club.ann)
    assert 'value="not one"' in ann.post("/account/mail/", {"email": "not one"}).text
    ann.post("/account/mail/", {"email": "Ann@Example.org", "wants_mail": "on"})
    assert (who(ann).email, who(ann).wants_mail) == ("ann@example.org", True)
    ann.post("/account/mail/", {"email": ""})
    assert (who(ann).email, who(ann).wants_mail) == ("", False)


def test_deleting_an_account_keeps_the_history(club):
    club.fight(club.ann, club.bob)
    club.seal(club.arrange(club.ann, club.cat), 0)
    ann = signed_in(club.ann)
    device_link(ann)
    assert ann.post("/account/delete/").status_code == 200
    ann.post("/account/delete/", {"sure": "on"})
    assert not who(ann)
    assert not User.objects.filter(pk=club.ann.user.pk).exists()
    assert not Link.objects.filter(Q(seat=club.ann.seat) | Q(user__isnull=False)).exists()
    seat = Seat.objects.get(pk=club.ann.seat.pk)
    assert seat.is_unclaimed
    assert Envelope.objects.get(participant__seat=seat).tenure < seat.tenure
    assert club.honor(club.ann) == (6, 6)
    assert "Ann deleted their account" in sentences(club.campaign.chronicle)[-1]


def test_the_only_organizer_must_hand_over_before_he_goes(club):
    olive = signed_in(club.olive)
    form = {"sure": "on", "password": PASSWORD}
    assert "only organizer of The Marches" in olive.post("/account/delete/", form).text
    players.set_organizer(by=club.olive, seat=club.ann.seat, is_organizer=True)
    assert "not your password" in olive.post("/account/delete/", form | {"password": "guess"}).text
    olive.post("/account/delete/", form)
    assert [seat.name for seat in Seat.objects.filter(is_organizer=True)] == ["Ann"]


def test_with_no_mail_the_reset_page_says_whom_to_ask(client):
    assert "dob changepassword" in client.post("/accounts/password/reset/", {"email": "a@example.org"}).text


@pytest.mark.parametrize("value", ["", "a\0b", "x" * 100_000, "<b>"], ids=["empty", "nul", "huge", "markup"])
def test_bad_input_gets_the_form_back(club, client, value):
    data = dict.fromkeys(["username", "login", "oldpassword", "password", "password2"], value)
    data |= {"password1": "short", "email": value or "@"}
    for visitor, paths in (
        (client, ["/accounts/signup/", "/accounts/login/"]),
        (signed_in(club.ann), ["/account/password/", "/account/mail/", "/account/delete/"]),
        (signed_in(club.olive), ["/accounts/password/change/", "/account/delete/"]),
    ):
        for path in paths:
            response = visitor.post(path, data)
            assert response.status_code == 200, path
            assert "error" in response.text
            assert "<b>" not in response.text
