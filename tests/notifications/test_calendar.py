import re
from datetime import timedelta

from icalendar import Calendar

from campaigns import ambient
from campaigns.actions.deadlines import scheduling
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.seats import status
from campaigns.management.demo.play import reloaded
from campaigns.models import Warlord
from tests.cast import signed_in


def subscribe(club, viewer):
    return re.search(r"/link/[\w-]+/calendar.ics", signed_in(viewer).post(f"{club.url}calendar/").text)[0]


def events(client, feed):
    return {
        str(event["uid"]): (event.summary, event.start) for event in Calendar.from_ical(client.get(feed).text).events
    }


def test_the_feed_follows_his_deadlines(club, battle, client):
    Warlord.objects.filter(name="Amaury").update(name="Guy; d'Athée, & Sons")
    due = ambient.now().replace(microsecond=0) + timedelta(days=2)
    play = due + timedelta(days=5)
    scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=Deadlines(due, play), version=battle.stamp)
    feed, title = subscribe(club, club.ann), "Guy; d'Athée, & Sons against Bleddyn"
    before = events(client, feed)
    assert list(before.values()) == [(f"Orders due: {title}", due), (f"Game due: {title}", play)]
    assert not events(client, subscribe(club, club.cat))

    scheduling.postpone_battle(by=club.olive, battle=battle, days=7, version=reloaded(battle).battle.stamp)
    club.reveal(battle)
    assert events(client, feed) == {list(before)[1]: (f"Game due: {title}", play + timedelta(days=7))}


def test_a_feed_ends_with_a_newer_link_or_with_his_seat(club, client):
    old, new = subscribe(club, club.ann), subscribe(club, club.ann)
    assert (client.get(old).status_code, client.get(new).status_code) == (404, 200)
    status.reissue_seat(by=club.olive, seat=club.ann.seat, tenure=1)
    assert client.get(new).status_code == 404


def test_a_calendar_link_opens_nothing_else(club, client):
    stem = subscribe(club, club.ann).removesuffix("calendar.ics")
    for path in (f"{stem}device/", f"{stem}stop-mail/", f"{club.url}calendar/"):
        assert client.post(path).status_code == 404
    client.post(stem, {"name": "Mallory"})
    assert client.get("/account/").status_code == 302


def stages(client, feed):
    return [summary.partition(":")[0] for summary, _ in events(client, feed).values()]


def set_all(club, battle):
    now = ambient.now()
    due = Deadlines(now + timedelta(days=2), now + timedelta(days=7), confirm_days=3)
    scheduling.set_deadlines(by=club.olive, battle=battle, deadlines=due, version=battle.stamp)


def test_a_deadline_leaves_his_feed_when_he_has_met_it(club, battle, client):
    set_all(club, battle)
    feeds = subscribe(club, club.ann), subscribe(club, club.bob)
    club.seal(battle, 0)
    assert [stages(client, feed) for feed in feeds] == [["Game due"], ["Orders due", "Game due"]]
    club.seal(battle, 1)
    club.report(battle)
    assert [stages(client, feed) for feed in feeds] == [[], ["Confirmation due"]]
    club.confirm(battle)
    assert [stages(client, feed) for feed in feeds] == [[], []]


def test_the_sequence_rises_when_a_date_moves_either_way_and_not_for_a_seal(club, battle, client):
    set_all(club, battle)
    feed = subscribe(club, club.ann)

    def sequences():
        return [event["SEQUENCE"] for event in Calendar.from_ical(client.get(feed).text).events]

    before = client.get(feed).text
    club.seal(battle, 1)
    assert (client.get(feed).text, sequences()) == (before, [1, 1])
    scheduling.postpone_battle(by=club.olive, battle=battle, days=7, version=reloaded(battle).battle.stamp)
    assert sequences() == [2, 2]
    set_all(club, reloaded(battle).battle)
    assert sequences() == [3, 3]


def test_an_empty_feed_has_the_one_component_that_rfc_5545_requires(club, client):
    book = Calendar.from_ical(client.get(subscribe(club, club.ann)).text)
    [zone] = book.subcomponents
    [observance] = zone.subcomponents
    assert {"PRODID", "VERSION"} <= set(book)
    assert (zone.name, zone["TZID"], observance.name) == ("VTIMEZONE", "UTC", "STANDARD")
    assert {"DTSTART", "TZOFFSETFROM", "TZOFFSETTO"} <= set(observance)


def test_the_https_address_is_offered_beside_webcal(club, settings):
    settings.SITE_URL = "https://dob.example.org"
    page = signed_in(club.ann).post(f"{club.url}calendar/").text
    webcal, https = re.findall(r'href="(\w+):(//dob.example.org/link/[\w-]+/calendar.ics)"', page)
    assert (webcal[0], https) == ("webcal", ("https", webcal[1]))
