"""Whatever state a campaign is in, no link or form on its pages is refused for a reason known beforehand."""

import re
from contextlib import contextmanager
from html import unescape
from unittest.mock import patch
from urllib.parse import urljoin, urlsplit

import pytest
from django.contrib import messages

from campaigns.actions.battles import setup
from campaigns.actions.campaign import ending
from campaigns.actions.dba import rulings
from campaigns.actions.history import posts
from campaigns.actions.rounds import publishing
from campaigns.actions.seats import players, status
from campaigns.models import Campaign, Seat
from campaigns.rules.refusal import Refusal
from tests.cast import Club, grant, outcome, signed_in, stamp
from tests.pages import submissions
from tests.snapshots import built_once
from tests.trust.answers import request_key
from tests.trust.routes import route_of
from tests.trust.world import is_page, send_keeping_cookies, undone

# Refusals that depend on what was typed or chosen, which the walk does not choose well.
OF_THE_INPUT = {
    "no-change",
    "unchanged",
    "one-source",
    "would-confirm",
    "wrong-name",
    "same-warlord",
    "needs-steward",
    "battles-unfinished",
}


def at_play(club):
    """A challenge made, a battle awaiting orders, another for one who is mustered, and one called off."""
    setup.challenge(by=club.ann, rival=club.cat.seat)
    club.roll(club.arrange(club.ann, club.bob), 0)
    club.arrange(club.olive, club.ann)
    off = club.arrange(club.olive, club.cat)
    setup.call_off(by=club.olive, battle=off, reason="Snow.", version=stamp(off))


def at_table(club):
    """Battles revealed, reported and forfeited."""
    club.reveal(club.arrange(club.olive, club.cat))
    reported = club.reveal(club.arrange(club.ann, club.bob)).battle
    club.report(reported, index=1)
    forfeited = club.arrange(club.olive, club.bob)
    setup.award_forfeit(by=club.olive, battle=forfeited, winner=0, reason="Absent.", version=stamp(forfeited))


def ended(club):
    players.add_players(by=club.olive, names=["Dan"])
    ending.end_campaign(by=club.olive)


def archived(club):
    ended(club)
    ending.archive_campaign(by=club.olive)


def away(club):
    status.set_status(by=club.ann, seat=club.ann.seat, status=Seat.Status.RETIRED)
    status.set_status(by=club.olive, seat=club.olive.seat, status=Seat.Status.RESTING)
    status.set_status(by=club.olive, seat=club.cat.seat, status=Seat.Status.REMOVED)


def last_round_closed(club):
    Campaign.objects.update(planned_rounds=1, solo=True)
    publishing.close_round(by=club.olive, number=1)


def challenges_off(club):
    Campaign.objects.update(challenges=0)


@built_once
def club_with_a_past():
    club = Club(challenges=1)
    battle = club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle
    posts.write_report(by=club.ann, battle=battle, title="At the ford", text="We won.")
    posts.post_news(by=club.olive, title="Snow", text="Wrap up.")
    rulings.add_ruling(by=club.olive, title="Cocked dice", text="Roll again.")
    grant(club, club.ann, 40)
    return club


@contextmanager
def refusals():
    """Collects the code of every refusal, however its view shows it."""
    codes = set()
    original = Refusal.__init__

    def noting(self, *problems):
        codes.add(problems[0].code)
        original(self, *problems)

    with patch.object(Refusal, "__init__", noting):
        yield codes


def send(client, method, url, data=None):
    """The answer, and any reasons for which the request was turned down. Nothing is left behind."""
    with undone(), refusals() as codes:
        answer = send_keeping_cookies(client, method, url, data)
    errors = {str(note) for note in messages.get_messages(answer.wsgi_request) if note.level == messages.ERROR}
    if answer.status_code >= 400:
        errors.add(f"status {answer.status_code}")
    return answer, (codes - OF_THE_INPUT if codes and method == "post" else errors)


def links(html, url, home):
    found = (urlsplit(urljoin(url, unescape(href))).path for href in re.findall(r'<a [^>]*href="([^"]*)"', html))
    return [path for path in found if path.startswith(home)]


def alike(url):
    """One page stands for all the domains and sections of the rules."""
    return route_of(url) if "/rules/" in url else url


def walk(viewer, home):
    """Follow every link and send every form. Yields the route of each, and whatever was held against it."""
    client = signed_in(viewer)
    ahead = [(home, home)]
    seen = {home}
    sent = {}
    for source, url in ahead:
        page, reasons = send(client, "get", url)
        yield f"{route_of(source)} links to {route_of(url)}", reasons
        if not is_page(page):
            continue
        for form in submissions(page.text, url):
            if form.method == "POST":
                request = request_key(viewer.user.pk, "POST", form.url, form.data)
                if request not in sent:
                    _, sent[request] = send(client, "post", form.url, form.encoded(form.data))
                yield f"{route_of(url)} posts to {route_of(form.url)}", sent[request]
        for link in links(page.text, url, home):
            if alike(link) not in seen:
                seen.add(alike(link))
                ahead.append((url, link))


@pytest.mark.parametrize("state", [at_play, at_table, ended, archived, away, last_round_closed, challenges_off])
def test_nothing_offered_is_bound_to_be_refused(db, state):
    club = club_with_a_past()
    state(club)
    offers = [offer for viewer in (club.olive, club.ann) for offer in walk(viewer, club.url)]
    assert len(offers) > 60
    faults = {f"{offer}: {reason}" for offer, reasons in offers for reason in reasons}
    assert not faults, "\n".join(sorted(faults))
