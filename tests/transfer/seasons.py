"""A short season in which one of everything happens, and ways to carry it from site to site."""

import copy
import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions import rulebooks
from campaigns.actions.battles import army_corrections, setup
from campaigns.actions.dba import rulings
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.ledger import corrections, grants
from campaigns.actions.rounds import publishing
from campaigns.actions.seats import links, players
from campaigns.actions.transfer.importing import import_for_host
from campaigns.actions.warlords import editing
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush, Campaign, Post
from campaigns.queries.transfer.reading import read_export
from campaigns.rules.orders.seal import fingerprint, place_text
from campaigns.text.events.transfer import SecretsLeftBehind
from tests.cast import FRENCH_AMBUSH, Club, outcome
from tests.exports import exported
from tests.snapshots import built_once

START = datetime(2026, 3, 1, 19, 0, 0, 123456, tzinfo=UTC)
VERSION_1 = Path(__file__).with_name("version-1") / "eventful.json"
GONE = object()


def place(battle, note):
    sealed = fingerprint(place_text("5a" * 16, "heavy", note))
    Ambush.objects.filter(participant__battle=battle, participant__index=0).update(
        cover="heavy", place=note, place_salt="5a" * 16, place_fingerprint=sealed
    )


@built_once
def eventful(start=START):
    """Battles 1 to 5 are settled. Ann is at the table in 6, Cat has reported 7, 8 awaits orders and 9 an answer."""
    with ambient.scripted(7, start) as script:
        club = Club(public=True, time_zone="Europe/London", challenges=1)
        dan = club.seat("Bolesław", "Guy d'Athée & <b>Sons")
        _first_round(club, dan)
        script.now += timedelta(days=7)
        _second_round(club, dan, script.now)
    return club


def _first_round(club, dan):
    olive, ann, bob, cat = club.olive, club.ann, club.bob, club.cat
    draw = publishing.Draw([(ann.seat, bob.seat), (cat.seat, olive.seat)], [dan.seat])
    first, second = publishing.open_round(by=olive, number=1, draw=draw).battles.order_by("number")
    club.reveal(first, FRENCH_AMBUSH)
    place(first, "The wood by the ford")
    club.report(first, outcome(fates=("field", "captured"), deeds=({"camps": 1}, {})), springs=[(0, 1)])
    club.confirm(first)
    editing.buy(by=ann, warlord=club.warlord(ann), item="esteem", level=1)
    club.reveal(second)
    club.report(second)
    club.confirm(second)
    stamp, fell = reloaded(second).battle.stamp, outcome(fates=("field", "killed"))
    corrections.amend_result(by=olive, battle=second, report=fell, reason="Odo fell.", version=stamp)
    grants.adjust_honor(by=olive, seat=bob.seat, honor=3, reason="Painted army.", key="k")
    forfeited = club.arrange(bob, cat)
    setup.award_forfeit(by=olive, battle=forfeited, winner=0, reason="Ill.", version=reloaded(forfeited).battle.stamp)
    voided = club.fight(dan, cat).battle
    corrections.void_result(by=olive, battle=voided, reason="Wrong dice.", version=voided.stamp)
    called_off = club.arrange(dan, ann)
    club.seal(called_off, 0)
    setup.call_off(by=olive, battle=called_off, reason="Snow.", version=reloaded(called_off).battle.stamp)


def _second_round(club, dan, now):
    olive, rules = club.olive, club.campaign.rules
    dearer = rules.model_copy(update={"prices": rules.prices.model_copy(update={"skill": 6})})
    rulebooks.revise_rules(by=olive, rules=dearer, version=1, note="Skills were cheap.")
    draw = publishing.Draw([(club.ann.seat, club.bob.seat), (club.cat.seat, olive.seat)], [dan.seat], club.cat.seat)
    due = Deadlines(now + timedelta(days=2), now + timedelta(days=5), 3)
    at_table, reported, waiting = publishing.open_round(by=olive, number=2, draw=draw, deadlines=due).battles.order_by(
        "pk"
    )
    club.reveal(at_table, FRENCH_AMBUSH)
    place(at_table, "Behind the mill")
    fight = club.reveal(reported)
    stands = {"warlord": 1, "knights": 3}
    army_corrections.mend_list(
        by=olive,
        participant=fight.participants[0],
        stands=stands,
        dismounted={},
        reason="No figures.",
        version=fight.battle.stamp,
    )
    club.report(reported)
    club.roll(waiting, 0)
    setup.challenge(by=dan, rival=club.bob.seat)
    players.add_players(by=olive, names=["=1+1"], honor=4)
    rulings.add_ruling(by=olive, title="Hedges", text="They are light cover.")
    written = {"campaign": club.campaign, "at": now}
    Post.objects.create(number=1, author=olive.seat, title="Muster", text="Bring *dice*.\n\n<script>", **written)
    Post.objects.create(number=3, author=club.ann.seat, battle=at_table, text="A **hard** morning.", **written)
    club.ann.seat.warlords.update(biography="Born at _Montfort_.", roster={"knights": 2})


def imported(data):
    """Import bytes or a document as the host does. Returns the organizer, who has followed his link."""
    data = data if isinstance(data, bytes) else json.dumps(data).encode()
    return claimed(import_for_host(read_export(data, megabytes=20))[0][1])


def moved(campaign):
    """Export it, empty the site, and import it."""
    data = exported(campaign)
    Campaign.objects.all().delete()
    return data, import_for_host(read_export(data, megabytes=20))[0][0].campaign


def after_a_round_trip(campaign):
    """The campaign, moved. It must export as it did before."""
    data, campaign = moved(campaign)
    assert less_import(exported(campaign)) == less_import(data)
    return campaign


def edited(document, path, value):
    """A copy with `value` at `path`, which is a list of keys or the same in words. `GONE` removes what is there."""
    if isinstance(path, str):
        path = [int(step) if step.lstrip("-").isdigit() else step for step in path.split()]
    *steps, last = path
    document = part = copy.deepcopy(document)
    for step in steps:
        part = part[step]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return document


def claimed(token):
    seat = links.take_seat(link=links.find(token), user=None)
    return Viewer(Campaign.objects.get(pk=seat.campaign_id), seat.user, seat)


def less_import(data):
    """An export, in its own order, without the trace of any import."""
    document = json.loads(data)
    document["chronicle"] = [row for row in document["chronicle"] if "was imported from a file" not in row["text"]]
    for battle in document["battles"]:
        left_behind = SecretsLeftBehind()
        battle["marks"] = [mark for mark in battle["marks"] if mark != left_behind.sentence()]
        battle["mark_events"] = [mark for mark in battle["mark_events"] if mark != left_behind.stored()]
    return json.dumps(document)
