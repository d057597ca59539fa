"""Sending the notices that are waiting. No request and no deadline ever waits for another server."""

import logging
import threading
import time
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import F

from campaigns import ambient
from campaigns.models import Notice
from campaigns.notifications import reminders
from campaigns.notifications.base import Channel, Delivered, Delivery, GiveUp, TryAgain
from campaigns.notifications.channels import enabled_channels, enqueue
from campaigns.notifications.discord import reminders as club_reminders
from campaigns.notifications.discord.channel import DiscordChannel
from campaigns.notifications.mail import MailChannel, try_to_send
from campaigns.queries.battles.fights import fights

log = logging.getLogger(__name__)
# Doubled after each failure, so that the last try comes a day and a half after the first.
FIRST_PAUSE = timedelta(minutes=2)
MOST_ATTEMPTS = 11
# Seconds before each try of `send_aside`.
ASIDE_PAUSES = (0, 10, 50, 240)
_REMINDERS = {MailChannel.key: reminders.queue_owed, DiscordChannel.key: club_reminders.queue_owed}


def send_due(only: Channel | None = None) -> None:
    """Send what is waiting, and drop what no longer matters. Any number of workers may call this at once."""
    for channel in [only] if only else enabled_channels():
        _send_by(channel)


def _send_by(channel: Channel) -> None:
    now = ambient.now()
    if queue_reminders := _REMINDERS.get(channel.key):
        queue_reminders(now)
    due = Notice.objects.filter(due_at__lte=now, channel=channel.key).order_by("pk")
    for pk, attempts in list(channel.ready(due, now).values_list("pk", "attempts")):
        if notice := _claim(pk, attempts):
            _record(notice, _attempt(channel, notice))


def _claim(pk: int, attempts: int) -> Notice | None:
    """Book the next try. Only one worker finds the count of attempts unchanged, and the others get None."""
    retry_at = ambient.now() + FIRST_PAUSE * 2**attempts
    if not Notice.objects.filter(pk=pk, attempts=attempts).update(attempts=F("attempts") + 1, due_at=retry_at):
        return None
    return Notice.objects.filter(pk=pk).select_related("campaign", "seat__user").first()


def _attempt(channel: Channel, notice: Notice) -> Delivery:
    try:
        fight = fights(notice.campaign, pk=notice.battle_id)[0] if notice.battle_id else None
        if not channel.kind_of(notice).still_matters(notice, fight):
            return GiveUp("it no longer matters")
        return channel.deliver(notice, fight)
    except Exception:
        # One broken notice must neither hold up the rest nor stay for ever.
        log.exception("Notice %s (%s, by %s) failed", notice.pk, notice.kind, notice.channel)
        return TryAgain()


def _record(notice: Notice, delivery: Delivery) -> None:
    if isinstance(delivery, TryAgain) and notice.attempts >= MOST_ATTEMPTS:
        delivery = GiveUp(f"it failed {notice.attempts} times")
    if isinstance(delivery, TryAgain):
        if delivery.after is not None:
            Notice.objects.filter(pk=notice.pk).update(due_at=ambient.now() + delivery.after)
        return
    if isinstance(delivery, Delivered) and delivery.rest:
        rest = {"kind": delivery.rest.key, "values": delivery.rest.model_dump(mode="json")}
        Notice.objects.filter(pk=notice.pk).update(**rest, attempts=0, due_at=ambient.now())
        return
    if isinstance(delivery, GiveUp):
        log.debug("Notice %s (%s, by %s) is dropped: %s", notice.pk, notice.kind, notice.channel, delivery.reason)
        if delivery.tell_organizers:
            organizers = notice.campaign.seats.filter(is_organizer=True).values_list("pk", flat=True)
            enqueue(delivery.tell_organizers, notice.campaign, ambient.now(), seats=list(organizers))
    notice.delete()


def send_aside(message: EmailMessage) -> None:
    """For a mail that holds a secret of an account, and so is never stored: a thread tries it for five minutes."""

    def keep_trying() -> None:
        for pause in ASIDE_PAUSES:
            time.sleep(pause)
            if try_to_send(message):
                return

    threading.Thread(target=keep_trying, name="account-mail", daemon=True).start()
