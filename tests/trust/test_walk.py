"""Every route and method, against seven kinds of people, at each stage of a battle."""

from functools import partial
from itertools import product
from typing import NamedTuple

import pytest

from campaigns.models import Campaign
from campaigns.models.campaigns import new_stamp
from tests.trust.answers import Answers, request_key
from tests.trust.routes import AUDIENCE, EVERYONE, MEMBERS, READERS, route_of, routes
from tests.trust.world import Secrets, World, campaign_writes, forms_in, undone

# These may send someone whom they do not admit back to the battle, which he can read, with a message.
SENT_BACK = {"accept_challenge", "decline_challenge", "report", "confirm", "table_end"}
# These admit their audience only with a token or a setting that the walk does not have.
CONDITIONAL = {"feed", "device_link", "stop_mail", "account_reset_password", "account_reset_password_done"}
PICTURES = {"picture", "battle_picture", "warlord_picture", "dispatch_picture"}
# The forms that these people are offered are then sent by everyone.
OFFERED_FORMS = ("owner", "opponent", "organizer")


def test_every_route_has_an_audience():
    assert sorted(name for name, _ in routes()) == sorted(AUDIENCE)


def audience(name, public):
    return (EVERYONE if public else MEMBERS) if AUDIENCE[name] == READERS else AUDIENCE[name]


def turned_away(response):
    return response.status_code in (403, 404, 405) or response.get("Location", "").startswith("/accounts/login/")


def may_be_cached(name, response):
    """The reader's own browser may keep a picture, and nothing else."""
    caching = response.get("Cache-Control", "")
    return "no-store" not in caching and not (name in PICTURES and "private" in caching)


def walkers(public):
    """Publishing a campaign changes nothing for its members, so the second walk leaves them out."""
    return EVERYONE - MEMBERS if public else EVERYONE


class Reply(NamedTuple):
    status: int
    turned_away: bool
    may_be_cached: bool
    wrote: bool
    forms: list


class Walk:
    def __init__(self, world):
        self.world = world
        self.answers = Answers()
        self.faults = set()
        self.admitted = set()
        # The data of the first form that a member was offered for each route, at this stage.
        self.offered = {}

    def through(self, stage):
        self.offered = {}
        self._everywhere(stage, public=False)
        with undone():
            Campaign.objects.update(public=True, stamp=new_stamp())
            self._everywhere(stage, public=True)

    def _everywhere(self, stage, public):
        people = [who for who in (*OFFERED_FORMS, *EVERYONE.difference(OFFERED_FORMS)) if who in walkers(public)]
        with self.answers.as_things_stand() as answer:
            for method, who, (name, url) in product(("GET", "POST"), people, self.world.urls().items()):
                request = who, method, url, self.offered.get(name) if method == "POST" else None
                reply = answer(request_key(*request), partial(self._reply, name, *request))
                self._note_forms(reply.forms)
                allowed = who in audience(name, public)
                is_hidden = not public and who not in MEMBERS and url.startswith("/c/")
                is_sent_back = name in SENT_BACK and reply.status == 302
                checks = {
                    "failed": reply.status >= 500,
                    "wrote": reply.wrote and (method == "GET" or not allowed),
                    "was let in": not allowed and not reply.turned_away and not is_sent_back,
                    "learned of it": is_hidden and reply.status not in (404, 405),
                    "may be cached": reply.may_be_cached,
                }
                where = f"{who} {method} {name} ({stage}, public: {public})"
                self.faults |= {f"{where}: {fault}" for fault, found in checks.items() if found}
                if not reply.turned_away:
                    self.admitted.add((name, who, public))

    def _reply(self, name, who, method, url, data):
        with campaign_writes() as writes:
            response = self.world.send(who, method, url, data)
        forms = forms_in(response, url) if method == "GET" and who in OFFERED_FORMS else []
        return Reply(response.status_code, turned_away(response), may_be_cached(name, response), bool(writes), forms)

    def _note_forms(self, forms):
        for form in forms:
            if form.method == "POST":
                self.offered.setdefault(route_of(form.url), form.data)


@pytest.mark.long
def test_each_route_admits_its_audience_and_no_one_else(script):
    walk = Walk(World(Secrets(), public=False))
    for stage in walk.world.stages(script):
        walk.through(stage)
    assert not walk.faults, "\n".join(sorted(walk.faults))
    expected = {
        (name, who, public)
        for name in AUDIENCE.keys() - CONDITIONAL
        for public in (False, True)
        for who in audience(name, public) & walkers(public)
    }
    assert sorted(expected - walk.admitted) == []


def test_other_methods_change_nothing(script):
    world = World(Secrets(), public=True)
    for name, url in world.urls().items():
        for method in ("PUT", "DELETE", "PATCH"):
            with campaign_writes() as writes:
                status = world.send("organizer", method, url).status_code
            assert (status < 500, writes) == (True, []), f"{method} {name}"
