"""Connecting a campaign to Discord. It is no part of the story, so none of it is in the chronicle."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.views.decorators.debug import sensitive_variables

from campaigns.access import Viewer
from campaigns.actions import notices
from campaigns.actions.transaction import Act, writing
from campaigns.models import Campaign, Notice
from campaigns.models.discord import DiscordWebhook
from campaigns.notifications.discord.channel import DiscordChannel, is_testing
from campaigns.notifications.discord.notices import TrialPost
from campaigns.rules.refusal import refusal


@sensitive_variables()
def connect(*, by: Viewer, address: str, topics: Sequence[str] | None = None) -> None:
    """Keep an address from `addresses.accepted`, and send it a test. With no `topics`, those chosen before stand."""
    with _managing(by) as act:
        webhook = DiscordWebhook.objects.filter(campaign=act.campaign).first()
        if topics is None:
            topics = _webhook(act).topics
        fresh = DiscordWebhook(campaign=act.campaign, address=address, topics=list(topics))
        if webhook:
            fresh.pk = webhook.pk
            fresh.rests_until = webhook.rests_until if webhook.address == address else None
        fresh.save()
        _mark(act.campaign, connected=True)
        _test(act)


def choose_topics(*, by: Viewer, topics: Sequence[str]) -> None:
    with _managing(by) as act:
        webhook = _webhook(act)
        webhook.topics = list(topics)
        webhook.save(update_fields=["topics"])


def send_test(*, by: Viewer) -> None:
    with _managing(by) as act:
        if not _webhook(act).address:
            raise refusal("no-address", "There is no address to send a test to. Paste a new one.")
        _test(act)


def disconnect(*, by: Viewer) -> None:
    with _managing(by) as act:
        DiscordWebhook.objects.filter(campaign=act.campaign).delete()
        Notice.objects.filter(campaign=act.campaign, channel=DiscordChannel.key).delete()
        _mark(act.campaign, connected=False)


def carry_over(old: Campaign, new: Campaign) -> None:
    """The webhook moves to the next season. A copy would outlive a disconnection, in the hands of past organizers."""
    if DiscordWebhook.objects.filter(campaign=old).update(campaign=new):
        _mark(old, connected=False)
        _mark(new, connected=True)


def _mark(campaign: Campaign, *, connected: bool) -> None:
    campaign.has_discord = connected
    campaign.save(update_fields=["has_discord"])


@contextmanager
def _managing(by: Viewer) -> Iterator[Act]:
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        yield act


def _webhook(act: Act) -> DiscordWebhook:
    webhook = DiscordWebhook.objects.filter(campaign=act.campaign).first()
    if not webhook:
        raise refusal("not-connected", "Discord has been disconnected, so nothing was done.")
    return webhook


def _test(act: Act) -> None:
    """Pressing twice sends one."""
    if not is_testing(act.campaign):
        notices.announce(act, TrialPost())
