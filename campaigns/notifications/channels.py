"""The list of channels, and putting a notice in the outbox for those that carry it."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import Q

from campaigns.models import Battle, Campaign, Notice
from campaigns.notifications.base import Channel, NoticeKind
from campaigns.notifications.discord.channel import DiscordChannel
from campaigns.notifications.mail import MailChannel

CHANNELS: list[Channel] = [MailChannel(), DiscordChannel()]


def enabled_channels() -> list[Channel]:
    return [channel for channel in CHANNELS if channel.is_enabled()]


def enqueue(
    kind: NoticeKind, campaign: Campaign, now: datetime, *, seats: Collection[int] = (), battle: Battle | None = None
) -> None:
    """Call it in the transaction of the change that it tells of. It replaces an identical notice that has yet to go."""
    values = kind.model_dump(mode="json")
    for channel in enabled_channels():
        if type(kind) not in channel.carries:
            continue
        recipients = channel.recipients(campaign, seats, kind)
        if not recipients:
            continue
        columns = {"campaign": campaign, "channel": channel.key, "kind": kind.key, "battle": battle, "values": values}
        same_recipient = Q(seat__in=recipients)
        if None in recipients:
            same_recipient |= Q(seat=None)
        Notice.objects.filter(same_recipient, **columns).delete()
        Notice.objects.bulk_create(Notice(**columns, seat_id=seat, due_at=now) for seat in recipients)
