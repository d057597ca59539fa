import re

from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from campaigns.actions.accounts import credentials
from campaigns.actions.seats import links, players, requests
from campaigns.models import SeatRequest
from campaigns.rules.personal_keys import new_key
from tests.accounts.test_accounts import PASSWORD, who
from tests.cast import signed_in


def shown_key(response):
    found = re.search(r'id="personal-key"[^>]*>([a-z ]+)<', response.text)
    return found and found[1]


def browser():
    """A client that has opened a form, and so has the CSRF cookie by which the site tells browsers apart."""
    client = Client()
    client.get("/accounts/key/")
    return client


def use(key, client=None):
    """Enter a personal key, and return the account that is then signed in."""
    client = client or browser()
    client.post("/accounts/key/", {"key": key})
    return who(client)


def test_a_key_is_shown_once_and_stored_nowhere(club):
    ann = signed_in(club.ann)
    key = shown_key(ann.post("/account/key/", follow=True))
    assert not shown_key(ann.get("/account/key/", follow=True))
    assert use(key) == club.ann.user
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table}")
            assert key not in str(cursor.fetchall())
    assert not any(key in str(session.get_decoded()) for session in Session.objects.all())


def test_a_guesser_is_stopped_and_the_rest_of_his_club_is_not(club):
    key = credentials.replace_key(user=club.ann.user)
    guesser = browser()
    answers = [guesser.post("/accounts/key/", {"key": new_key()}).text for _ in range(130)]
    assert sum("key is not right" in answer for answer in answers) == 10
    assert not use(key, guesser)
    assert use(key) == club.ann.user


def test_a_guesser_who_clears_his_cookies_is_stopped_by_address(club, settings):
    settings.ACCOUNT_RATE_LIMITS = {"personal_key": "10/5m/key,2/m/ip"}
    answers = [browser().post("/accounts/key/", {"key": new_key()}).text for _ in range(3)]
    assert ["Too many keys" in answer for answer in answers] == [False, False, True]


def test_a_key_outlasts_a_first_password_but_not_a_changed_one(club):
    key = credentials.replace_key(user=club.ann.user)
    ann = signed_in(club.ann)
    ann.post("/account/password/", {"username": "ann", "password1": PASSWORD})
    assert not shown_key(ann.post("/account/key/", follow=True))
    assert use(key) == club.ann.user
    change = {"oldpassword": PASSWORD, "password1": "another password", "password2": "another password"}
    ann.post("/accounts/password/change/", change)
    assert not use(key)


def test_an_account_that_joins_another_campaign_keeps_its_key_and_its_other_tabs(club):
    user = links.guest_account()
    key = credentials.replace_key(user=user)
    phone = browser()
    use(key, phone)
    before = {name: phone.cookies[name].value for name in ("csrftoken", "sessionid")}
    join_link = f"/link/{links.open_joining(by=club.olive)}/"
    assert not shown_key(phone.post(join_link, {"name": "Dan"}, follow=True))
    use(key, phone)
    assert user.seats.get().name == "Dan"
    assert {name: phone.cookies[name].value for name in before} == before


def test_a_lost_answer_to_taking_a_seat_loses_neither_the_seat_nor_the_key(club):
    [(seat, token)] = links.invite(by=club.olive, seats=players.add_players(by=club.olive, names=["Dan"]))

    def press_twice(phone, url):
        secret = phone.cookies["csrftoken"].value
        phone.post(url)
        # The answer never arrives, so the phone keeps only the cookie that it had before.
        phone.cookies.clear()
        phone.cookies["csrftoken"] = secret
        key = shown_key(phone.post(url, follow=True))
        assert use(key).seats.get() == seat

    press_twice(browser(), f"/link/{token}/")
    laptop = browser()
    waiting = laptop.post(f"/link/{token}/back/", {"ask": "1"}).url
    requests.let_back(by=club.olive, request_id=SeatRequest.objects.get().pk)
    press_twice(laptop, waiting)


def test_finding_his_key_withdraws_his_request(club):
    phone = browser()
    phone.post(f"/link/{links.open_joining(by=club.olive)}/back/", {"ask": "1", "name": "Ann"})
    assert SeatRequest.objects.exists()
    use(credentials.replace_key(user=club.ann.user), phone)
    assert not SeatRequest.objects.exists()
