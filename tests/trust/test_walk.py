"""Every route and method, against seven kinds of people, at each stage of a battle."""

from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.trust.routes import AUDIENCE, EVERYONE, MEMBERS, READERS, routes
from tests.trust.world import Secrets, World, campaign_writes

# These may send someone whom they do not admit back to the battle, which he can read, with a message.
SENT_BACK = {"accept_challenge", "decline_challenge", "report", "confirm", "table_end"}


def test_every_route_has_an_audience():
    assert sorted(name for name, _ in routes()) == sorted(AUDIENCE)


def audience(name, public):
    return (EVERYONE if public else MEMBERS) if AUDIENCE[name] == READERS else AUDIENCE[name]


def turned_away(response):
    return response.status_code in (403, 404, 405) or response.get("Location", "").startswith("/accounts/login/")


def may_be_cached(name, response):
    """The reader's own browser may keep a picture, and nothing else."""
    caching = response.get("Cache-Control", "")
    return "no-store" not in caching and not (name == "picture" and "private" in caching)


@pytest.mark.parametrize("public", [False, True])
def test_each_route_admits_its_audience_and_no_one_else(script, public):
    world, faults, admitted = World(Secrets(), public=public), set(), set()
    for stage in world.stages(script):
        addresses = world.urls()
        offered = [form for who in ("owner", "opponent", "organizer") for form in world.forms(who, addresses.values())]
        posts = {resolve(urlsplit(form.url).path).url_name: form for form in reversed(offered) if form.method == "POST"}
        for name, url in addresses.items():
            # Publishing a campaign changes nothing for its members, so the second walk leaves them out.
            for who in EVERYONE - MEMBERS if public else EVERYONE:
                for method, data in (("GET", None), ("POST", posts[name].data if name in posts else None)):
                    with campaign_writes() as writes:
                        response = world.send(who, method, url, data)
                    allowed, status = who in audience(name, public), response.status_code
                    checks = {
                        "failed": status >= 500,
                        "wrote": writes and (method == "GET" or not allowed),
                        "was let in": not allowed
                        and not turned_away(response)
                        and not (name in SENT_BACK and status == 302),
                        "learned of it": not public
                        and who not in MEMBERS
                        and url.startswith("/c/")
                        and status not in (404, 405),
                        "may be cached": may_be_cached(name, response),
                    }
                    faults |= {f"{who} {method} {name}: {fault} ({stage})" for fault, found in checks.items() if found}
                    admitted |= set() if turned_away(response) else {(name, who)}
    assert not faults, "\n".join(sorted(faults))
    walked = EVERYONE - MEMBERS if public else EVERYONE
    conditional = {"feed", "device_link", "stop_mail", "account_reset_password", "account_reset_password_done"}
    expected = {(name, who) for name in AUDIENCE.keys() - conditional for who in audience(name, public) & walked}
    assert sorted(expected - admitted) == []


def test_other_methods_change_nothing(script):
    world = World(Secrets(), public=True)
    for name, url in world.urls().items():
        for method in ("PUT", "DELETE", "PATCH"):
            with campaign_writes() as writes:
                status = world.send("organizer", method, url).status_code
            assert (status < 500, writes) == (True, []), f"{method} {name}"
