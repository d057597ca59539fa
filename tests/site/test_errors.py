import re
from http import HTTPStatus

import pytest
from django.test import Client

from campaigns.actions.accounts import calendar_link
from campaigns.rules.refusal import refusal
from tests.cast import signed_in


def status_and_heading(response):
    return response.status_code, re.search(r"<h1>(.*?)</h1>", response.text)[1]


@pytest.fixture
def press_and_raise(club, monkeypatch):
    """Presses a button whose action raises `error`."""

    def press(error, **headers):
        def fail(**_):
            raise error

        monkeypatch.setattr(calendar_link, "new_feed", fail)
        client = signed_in(club.ann)
        client.raise_request_exception = False
        return client.post(f"{club.url}calendar/", headers=headers)

    return press


def test_a_private_campaign_looks_like_no_campaign_and_offers_to_sign_in(club, client):
    private = client.get(club.url)
    absent = client.get("/c/none/")
    assert status_and_heading(private) == (404, "There is no such page")
    assert f"/accounts/login/?next={club.url}" in private.text
    assert private.text.replace(club.url, "/c/none/") == absent.text


def test_a_denial_says_why(club):
    response = signed_in(club.ann).get(f"{club.url}p/3/honor/")
    assert response.status_code == 403
    assert "Only an organizer can do that." in response.text


def test_a_form_with_no_token_is_called_stale(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert status_and_heading(response) == (403, "That page is out of date")


def test_an_unknown_host_name_is_told_which_setting_to_change(client):
    response = client.get("/", headers={"Host": "other.invalid"})
    assert response.status_code == 400
    assert "DOB_ALLOWED_HOSTS" in response.text


def test_a_form_that_is_too_large_is_told_the_limit(db, client):
    response = client.post("/accounts/login/", {"login": "x" * 3_000_000})
    assert response.status_code == 413
    assert "2.5 MB" in response.text


@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/c/a/rules/import/", 1),
        ("/c/a/rules/upload/", 1),
        ("/c/a/players/", 1),
        ("/c/a/players/paper/", 1),
        ("/import/", 74),
        ("/nowhere", 24),
    ],
)
def test_an_oversized_upload_is_told_the_limit_of_its_own_page(client, settings, path, limit):
    response = client.post(path, **{settings.NOT_TAKEN_IN: HTTPStatus.REQUEST_ENTITY_TOO_LARGE})
    assert f"The limit is {limit} MB." in response.text


def test_an_uncaught_refusal_gives_its_message_as_text(press_and_raise):
    response = press_and_raise(refusal("no", "<b> is late."))
    assert status_and_heading(response) == (409, "That cannot be done")
    assert "&lt;b&gt; is late." in response.text


def test_a_script_is_given_the_cause_of_an_uncaught_refusal(club, press_and_raise):
    response = press_and_raise(refusal("no", "It is too late."), HX_Request="true")
    assert response.status_code == 409
    assert 'data-cause="That cannot be done. ' in response.text


def test_a_fault_gives_a_plain_page_with_no_detail(press_and_raise):
    response = press_and_raise(RuntimeError("inner workings"))
    assert status_and_heading(response) == (500, "Something went wrong")
    assert "inner workings" not in response.text
