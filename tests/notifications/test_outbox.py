"""The outbox carries any notice on any channel. These are made up: a notice for the whole club, and a crier."""

from datetime import date, timedelta

import pytest

from campaigns import ambient
from campaigns.actions.accounts import email
from campaigns.models import Notice
from campaigns.notifications import channels, outbox
from campaigns.notifications.base import Channel, Delivered, GiveUp, NoticeKind, NoticeWording, TryAgain


class Feast(NoticeKind):
    key = "feast"
    day: date

    def still_matters(self, notice, fight):
        return notice.campaign.is_running

    def wording(self, notice, fight):
        return NoticeWording("A feast", f"Come on {self.day:%A}.", "/", notice.campaign.name)


class Crier(Channel):
    key = "crier"
    carries = (Feast,)

    def __init__(self):
        self.cries = []
        self.answer = Delivered()

    def recipients(self, campaign, seats, kind):
        return list(seats) or [None]

    def deliver(self, notice, fight):
        self.cries.append(self.kind_of(notice).wording(notice, fight).text)
        return self.answer


@pytest.fixture
def crier(monkeypatch):
    crier = Crier()
    monkeypatch.setattr(channels, "CHANNELS", [*channels.CHANNELS, crier])
    return crier


def announce(club, day=1, **options):
    channels.enqueue(Feast(day=date(2027, 3, day)), club.campaign, ambient.now(), **options)


def send(**later):
    with ambient.scripted(1, ambient.now() + timedelta(**later)):
        outbox.send_due()


def test_a_notice_with_no_seat_or_battle_goes_once_and_only_by_its_channel(club, crier, mail_is_on, mailoutbox):
    announce(club)
    send()
    send(days=1)
    assert (crier.cries, mailoutbox) == (["Come on Monday."], [])
    assert not Notice.objects.exists()


def test_only_an_identical_notice_is_replaced(club, crier):
    for day in (1, 2, 1):
        announce(club, day)
    send()
    assert crier.cries == ["Come on Tuesday.", "Come on Monday."]


def test_one_that_no_longer_matters_is_dropped(club, crier):
    announce(club)
    type(club.campaign).objects.update(state="ended")
    send()
    assert not crier.cries
    assert not Notice.objects.exists()


@pytest.mark.parametrize(("pause", "minutes"), [(None, 2), (timedelta(hours=1), 60)])
def test_a_channel_can_ask_for_another_try(club, crier, pause, minutes):
    crier.answer = TryAgain(pause)
    announce(club)
    send()
    send(minutes=minutes - 1)
    assert len(crier.cries) == 1
    send(minutes=minutes + 1)
    assert len(crier.cries) == 2


def test_a_channel_can_give_up(club, crier):
    crier.answer = GiveUp("he is hoarse")
    announce(club)
    send()
    assert not Notice.objects.exists()


def test_a_broken_notice_holds_up_no_other_and_is_dropped_in_the_end(club, crier):
    announce(club)
    Notice.objects.update(values={"day": "never"})
    announce(club, 2)
    send()
    assert crier.cries == ["Come on Tuesday."]
    for attempt in range(1, outbox.MOST_ATTEMPTS):
        send(days=2 * attempt)
    assert not Notice.objects.exists()


def test_notices_wait_while_their_channel_is_off(club, crier, monkeypatch):
    announce(club)
    monkeypatch.setattr(crier, "is_enabled", lambda: False)
    announce(club, 2)
    send()
    assert [notice.attempts for notice in Notice.objects.all()] == [0]


def test_stopping_mail_leaves_other_channels_alone(club, crier):
    announce(club, seats=[club.ann.seat.pk])
    email.set_mail(user=club.ann.user, address="", wanted=False)
    send()
    assert crier.cries == ["Come on Monday."]
