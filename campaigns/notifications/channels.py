"""The list of channels, and putting a notice in the outbox for those that carry it."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from campaigns.models import Battle, Campaign, Notice
from campaigns.notifications.base import Channel, NoticeKind
from campaigns.notifications.discord.channel import DiscordChannel
from campaigns.notifications.mail import MailChannel

CHANNELS: list[Channel] = [MailChannel(), DiscordChannel()]


class Addressed(NamedTuple):
    """The battle that a notice is about, and the seats that it is meant for."""

    battle: Battle | None
    seats: Collection[int]


def enabled_channels() -> list[Channel]:
    return [channel for channel in CHANNELS if channel.is_enabled()]


def enqueue(
    kind: NoticeKind, campaign: Campaign, now: datetime, *, seats: Collection[int] = (), battle: Battle | None = None
) -> None:
    """Call it in the transaction of the change that it tells of. It replaces an identical notice that has yet to go."""
    enqueue_each(kind, campaign, now, [Addressed(battle, seats)])


def enqueue_each(kind: NoticeKind, campaign: Campaign, now: datetime, notices: Sequence[Addressed]) -> None:
    """Like `enqueue`, for the same kind of notice about several battles."""
    values = kind.model_dump(mode="json")
    everyone = {seat for notice in notices for seat in notice.seats}
    for channel in enabled_channels():
        if type(kind) not in channel.carries:
            continue
        recipients = channel.recipients(campaign, everyone, kind)
        copies = [(battle, seat) for battle, seats in notices for seat in recipients if seat is None or seat in seats]
        if not copies:
            continue
        columns = {"campaign": campaign, "channel": channel.key, "kind": kind.key, "values": values}
        replaced = Q(*(Q(battle=battle, seat=seat) for battle, seat in copies), _connector=Q.OR)
        Notice.objects.filter(replaced, **columns).delete()
        Notice.objects.bulk_create(
            Notice(**columns, battle=battle, seat_id=seat, due_at=now) for battle, seat in copies
        )
