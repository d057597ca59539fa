"""Posting to Discord, which a stand-in on loopback plays."""

import logging
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns import ambient
from campaigns.actions import discord as actions
from campaigns.actions.battles.setup import award_forfeit
from campaigns.actions.campaign.ending import end_campaign
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.ledger import corrections
from campaigns.actions.rounds import publishing
from campaigns.actions.seasons.beginning import begin_season
from campaigns.models import Campaign, Notice, Warlord
from campaigns.models.discord import DiscordWebhook, Topic
from campaigns.notifications import outbox
from campaigns.notifications.discord import client, formatting
from campaigns.queries.rounds.pairings import published_pairings
from tests.cast import outcome, signed_in, stamp, told
from tests.exports import exported
from tests.notifications.discord_stand_in import TOKEN, Reply


def send(**later):
    """Several ticks of the clock, since each sends one message for a campaign."""
    with ambient.scripted(1, ambient.now() + timedelta(**later)):
        for _ in range(6):
            outbox.send_due()


@pytest.fixture
def connected(club, discord, settings):
    settings.SITE_URL = "http://testserver"
    actions.connect(by=club.olive, address=discord.address, topics=Topic.values)
    Notice.objects.all().delete()
    return club


def pair(club, **deadlines):
    """Ann against Bob, with a bye for Cat. Returns the battle."""
    draw = publishing.Draw([(club.ann.seat, club.bob.seat)], [club.cat.seat])
    due = Deadlines(**{name: ambient.now() + ahead for name, ahead in deadlines.items()})
    return publishing.open_round(by=club.olive, number=1, draw=draw, deadlines=due).battles.get()


def play(club, battle, report=None):
    club.reveal(battle)
    club.report(battle, report)
    club.confirm(battle)


def withdraw(club):
    published = published_pairings(club.campaign, club.campaign.rounds.get())
    publishing.withdraw_round(by=club.olive, version=published.version)


def press(club, do, **fields):
    return signed_in(club.olive).post(f"{club.url}discord/", {"do": do, **fields}, follow=True).text


def page(club, path="discord/"):
    return signed_in(club.olive).get(club.url + path).text


def test_the_organizer_connects_and_sees_how_the_test_went(club, discord, caplog):
    caplog.set_level(logging.DEBUG)
    before = told(club)
    waiting = press(club, "connect", address=f" {discord.address}?thread_id=7 ", topics=["results"])
    press(club, "test")
    assert "Sending a test" in waiting
    assert not discord.requests
    send()
    [post] = discord.posts
    assert post.path.endswith(f"{TOKEN}?thread_id=7&wait=true")
    assert post.headers["User-Agent"].startswith("DiscordBot (")
    assert post.message["allowed_mentions"] == {"parse": []}
    assert "It works" in page(club)
    assert told(club) == before
    assert TOKEN not in waiting + page(club) + caplog.text + str(exported(club.campaign))


def test_a_wrong_address_is_refused_and_not_shown_again(club, discord):
    answer = press(club, "connect", address=f"{discord.address}/..", topics=["results"])
    assert "not the whole address" in answer
    assert answer.count(" checked") == 1
    assert TOKEN not in answer
    assert not DiscordWebhook.objects.exists()


def test_a_round_is_posted_from_its_pairings_to_a_corrected_result(connected, discord):
    club = connected
    Warlord.objects.filter(name="Bleddyn").update(name="@here *B*")
    name = "@\u200bhere \\*B\\*"
    battle = pair(club)
    send()
    assert discord.take() == [
        f"**The Marches · Round 1**\n• Amaury (Ann) against {name} (Bob)\n• Conan (Cat) has no battle this round\n"
        f"<http://testserver{club.url}r/1/>"
    ]
    play(club, battle)
    send()
    [result] = discord.take()
    assert f"Amaury defeated {name}.\n• Amaury (Ann) earned 6 honor." in result
    assert result.endswith(f"\nhttp://testserver{club.url}b/1/")
    draw = outcome(winner=None, fates=("field", "field"))
    corrections.amend_result(by=club.olive, battle=battle, report=draw, reason="Misread.", version=stamp(battle))
    send()
    assert f"corrected this result.\nAmaury fought {name} to a draw." in discord.take()[0]
    corrections.void_result(by=club.olive, battle=battle, reason="Never played.", version=stamp(battle))
    send()
    assert "no longer counts" in discord.take()[0]


def test_the_dispatch_comes_with_its_picture_and_before_the_next_pairings(connected, discord):
    club = connected
    Warlord.objects.filter(name="Amaury").update(name="_Amaury_")
    play(club, pair(club))
    publishing.open_round(by=club.olive, number=2, draw=publishing.Draw([(club.ann.seat, club.cat.seat)]))
    send()
    dispatch, pairings = discord.posts[-2:]
    text = dispatch.message["content"]
    assert "**Results**\n\\_Amaury\\_ beat Bleddyn" in text
    assert text.endswith(f"{club.url}r/1/dispatch/>")
    assert dispatch.message["allowed_mentions"] == {"parse": []}
    assert dispatch.files["files[0]"].startswith(b"\x89PNG")
    assert "Round 2" in pairings.message["content"]


def test_a_forfeit_is_a_result(connected, discord):
    battle = pair(connected)
    send()
    award_forfeit(by=connected.olive, battle=battle, winner=1, reason="Absent.", version=stamp(battle))
    send()
    assert "was not played. The win goes to Bleddyn." in discord.take()[-1]


def test_only_what_is_chosen_and_committed_is_posted(connected, discord):
    with transaction.atomic():
        pair(connected)
        transaction.set_rollback(True)
    assert not Notice.objects.exists()
    battle = pair(connected)
    press(connected, "topics", topics=["results"])
    play(connected, battle)
    publishing.close_round(by=connected.olive, number=1)
    send()
    assert ["defeated" in text for text in discord.take()] == [True]


def test_the_club_hears_when_pairings_are_taken_back(connected, discord):
    pair(connected)
    send()
    withdraw(connected)
    send()
    assert "taken back these pairings" in discord.take()[-1]


def test_each_deadline_has_one_reminder_which_names_those_who_are_awaited(connected, discord):
    battle = pair(connected, orders_due=timedelta(days=3), play_due=timedelta(days=7))
    connected.seal(battle, 0)
    send(days=1)
    assert ["Seal your orders by" in text for text in discord.take()] == [True]
    send(days=2, hours=1)
    send(days=2, hours=2)
    [reminder] = discord.take()
    assert "• Bob: please seal" in reminder
    connected.seal(battle, 1)
    send(days=6, hours=1)
    assert ["Ann and Bob: please play" in text for text in discord.take()] == [True]


def test_pairings_with_a_near_deadline_are_reminder_enough(connected, discord):
    pair(connected, orders_due=timedelta(hours=5))
    send()
    assert len(discord.take()) == 1


@pytest.mark.parametrize(
    "reply",
    [
        Reply(429, {"retry_after": 64.57, "global": False}),
        Reply(429, b"<html>", {"Retry-After": "65"}),
        Reply(200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "64.57"}),
    ],
)
def test_nothing_goes_while_discord_has_asked_for_a_rest(connected, discord, reply):
    discord.replies = [reply]
    play(connected, pair(connected))
    send()
    actions.send_test(by=connected.olive)
    send(seconds=55)
    assert len(discord.requests) == 1
    send(seconds=70)
    assert len(discord.take()) == 3


def test_a_long_post_goes_in_order_and_a_failure_repeats_no_part_of_it(connected, discord, monkeypatch):
    monkeypatch.setattr(formatting, "MOST_CHARACTERS", 60)
    battle = pair(connected)
    discord.replies = [Reply(200, {}), Reply(502, b"Bad gateway")]
    send()
    play(connected, battle)
    send()
    assert len(discord.posts) == 1
    assert "could not reach Discord" in page(connected, "desk/")
    send(minutes=3)
    text = "\n".join(discord.take())
    assert text.count("Round 1") == 1
    assert text.index("no battle this round") < text.index("defeated")
    assert "could not reach Discord" not in page(connected, "desk/")


@pytest.mark.parametrize("reply", [Reply(404, {"code": 10015}), Reply(401, {"code": 50027})])
def test_a_deleted_webhook_is_never_used_again_and_the_organizer_is_told(
    connected, discord, mail_is_on, mailoutbox, reply
):
    discord.replies = [reply]
    play(connected, pair(connected))
    send()
    assert "no address" in press(connected, "test")
    send(days=1)
    assert len(discord.requests) == 1
    assert [mail.to for mail in mailoutbox if "Discord" in mail.subject] == [["Olive@example.org"]]
    assert "webhook was deleted" in page(connected, "desk/")
    press(connected, "address", address=discord.address)
    send()
    assert "It works" in page(connected)
    assert DiscordWebhook.objects.get().topics == Topic.values


def test_a_redirect_is_not_followed_and_a_forum_is_explained(connected, discord):
    discord.replies = [Reply(307, {}, {"Location": f"{discord.prefix}elsewhere"}), Reply(400, {"code": 220001})]
    for tries, words in enumerate(("would not take", "ordinary text channel"), start=1):
        actions.send_test(by=connected.olive)
        send(hours=1)
        assert len(discord.requests) == tries
        assert words in page(connected)


def test_a_silent_discord_is_not_waited_for(connected, discord, monkeypatch, caplog):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.1)
    discord.may_answer.clear()
    actions.send_test(by=connected.olive)
    send()
    assert "could not reach Discord" in page(connected)
    assert "ReadTimeout" in caplog.text
    assert TOKEN not in caplog.text


def test_an_address_that_the_host_no_longer_allows_is_not_used(connected, discord, settings):
    settings.WEBHOOK_PREFIX = ""
    pair(connected)
    send()
    assert not discord.requests
    assert "may no longer post" in page(connected)


def test_disconnecting_drops_what_waits_and_a_stale_tab_is_told(connected, discord):
    pair(connected)
    press(connected, "disconnect")
    assert "has been disconnected" in press(connected, "address", address=discord.address)
    assert not Notice.objects.exists()
    assert not DiscordWebhook.objects.exists()


def test_the_webhook_moves_to_the_next_season(connected, discord):
    end_campaign(by=connected.olive)
    version = connected.campaign.stamp
    viewer = begin_season(by=connected.olive, name="Year two", carry_over="keep", version=version)
    assert list(Campaign.objects.filter(has_discord=True)) == [viewer.campaign]
    assert DiscordWebhook.objects.get().campaign == viewer.campaign
    actions.send_test(by=viewer)
    send()
    assert discord.take()[0].startswith("**Year two**")


def test_a_private_campaigns_players_are_told_while_it_is_connected(connected):
    ann = signed_in(connected.ann)
    assert "posted in the club’s Discord" in ann.get(connected.url).text
    press(connected, "disconnect")
    assert "Discord" not in ann.get(connected.url).text


def test_a_campaign_without_discord_never_asks_for_a_webhook(club):
    with CaptureQueriesContext(connection) as queries:
        play(club, pair(club))
        page(club, "desk/")
    assert not [query for query in queries if "discordwebhook" in query["sql"]]
