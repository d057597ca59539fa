"""Headers, logs and limits."""

import http.client

import pytest
from django.test import Client

from campaigns.actions.seats import links
from tests.cast import signed_in
from tests.servers import Server, dob, environment, shared_environment, visitor

HTTPS = "https://localhost"


def test_a_page_has_a_strict_policy_and_is_never_stored(club):
    headers = signed_in(club.ann).get(club.url).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "same-origin")


def test_a_page_with_a_token_gives_no_path_as_referrer(club, client):
    token = links.open_joining(by=club.olive)
    for path in ("", "device/", "stop-mail/"):
        assert client.get(f"/link/{token}/{path}")["Referrer-Policy"] == "strict-origin"


@pytest.mark.django_db(transaction=True)
def test_no_token_reaches_the_log(club):
    token = links.open_joining(by=club.olive)
    with Server(shared_environment()) as server, visitor(server.url) as browser:
        assert browser.post(f"/link/{token}/", headers={"X-CSRFToken": ""}).status_code == 403
        for path in (f"/link/{token}/device/", f"/link/{token}x/", f"/accounts/password/reset/key/1-{token}/x"):
            assert browser.get(path).status_code == 404
    log = server.log.read_text()
    assert log.count("/***/") == 4
    assert token not in log


def test_with_an_https_address_the_deployment_check_is_clean(tmp_path):
    ran = dob(environment(tmp_path, DOB_URL=HTTPS), "check", "--deploy", "--fail-level", "WARNING", text=True)
    assert ran.returncode == 0, ran.stderr


@pytest.mark.parametrize(("proxies", "said", "status"), [("0", "http", 200), ("1", "http", 301), ("1", "https", 200)])
def test_the_scheme_from_a_proxy_is_believed_only_when_configured(transactional_db, proxies, said, status):
    with Server(shared_environment(DOB_URL=HTTPS, DOB_PROXIES=proxies)) as server, visitor(server.url) as browser:
        response = browser.get("/accounts/login/", headers={"X-Forwarded-Proto": said})
    assert response.status_code == status
    if status == 200:
        assert "Secure" in response.headers["Set-Cookie"]
        assert "max-age" in response.headers["Strict-Transport-Security"]


@pytest.mark.parametrize(("proxies", "third"), [(0, 429), (1, 200)])
def test_the_address_from_a_proxy_is_believed_only_when_configured(db, client, settings, proxies, third):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.ACCOUNT_RATE_LIMITS = proxies, {"signup": "2/m/ip"}
    tries = [client.post("/accounts/signup/", headers={"X-Forwarded-For": f"127.0.0.{n}"}) for n in (2, 3, 4)]
    assert [response.status_code for response in tries] == [200, 200, third]


def test_a_club_behind_one_address_signs_up_mistypes_and_signs_in(db):
    for n in range(24):
        assert Client().post("/accounts/signup/", {"username": f"p{n}", "password1": "a long password"}).url == "/"
        assert "do not match" in Client().post("/accounts/login/", {"login": f"p{n}", "password": "typo"}).text
        assert Client().post("/accounts/login/", {"login": f"p{n}", "password": "a long password"}).url == "/"


def test_wrong_passwords_lock_an_account_for_a_while(club, client):
    for _ in range(10):
        client.post("/accounts/login/", {"login": "olive", "password": "wrong"})
    assert "Too many wrong" in client.post("/accounts/login/", {"login": "olive", "password": "a long password"}).text


def test_endless_sign_ups_meet_a_plain_page(db, client):
    tries = [client.post("/accounts/signup/") for _ in range(61)]
    assert [response.status_code for response in tries[-2:]] == [200, 429]
    assert "<h1>Too many tries</h1>" in tries[-1].text


def test_an_outsize_request_is_refused_before_it_is_sent(transactional_db):
    with Server(shared_environment()) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)
        connection.request("POST", "/accounts/signup/", headers={"Content-Length": str(10**9)})
        response = connection.getresponse()
        assert response.status == 413
        assert b"The limit is 24 MB" in response.read()
        connection.close()
