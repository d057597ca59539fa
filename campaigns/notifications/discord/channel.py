"""The channel that delivers a notice to the club's Discord, one message at a time."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaigns import ambient
from campaigns.models import Campaign, Notice
from campaigns.models.discord import FINAL_TROUBLES, DiscordWebhook, Trouble
from campaigns.notifications.base import Channel, Delivered, Delivery, GiveUp, NoticeKind, TryAgain
from campaigns.notifications.club_notices import CLUB_NOTICES, ClubNotice, RoundDispatch
from campaigns.notifications.discord import addresses, client
from campaigns.notifications.discord.client import PostOutcome
from campaigns.notifications.discord.formatting import MOST_CHARACTERS, as_messages, bold, escaped
from campaigns.notifications.discord.notices import PostingStopped, RestOfPost, TrialPost
from campaigns.queries.battles.fights import Fight
from campaigns.queries.dispatch.rounds import round_dispatch
from campaigns.text.dispatch import chat_text

# A post that has failed more often than this no longer holds up those behind it.
_PATIENCE = 3


class DiscordChannel(Channel):
    key = "discord"
    carries = (*CLUB_NOTICES, TrialPost, RestOfPost)

    def recipients(self, campaign: Campaign, seats: Collection[int], kind: NoticeKind) -> list[None]:
        return [None] if campaign.has_discord and _webhook_for(campaign, kind) else []

    def ready(self, due: QuerySet[Notice], now: datetime) -> QuerySet[Notice]:
        """A campaign's posts go in order, though a test goes first. None goes while Discord has asked for a rest."""
        earlier = Notice.objects.filter(
            channel=self.key, campaign=OuterRef("campaign"), pk__lt=OuterRef("pk"), attempts__lte=_PATIENCE
        )
        resting = DiscordWebhook.objects.filter(campaign=OuterRef("campaign"), rests_until__gt=now)
        return due.filter(Q(kind=TrialPost.key) | ~Exists(earlier), ~Exists(resting))

    def deliver(self, notice: Notice, fight: Fight | None) -> Delivery:
        kind = self.kind_of(notice)
        webhook = _webhook_for(notice.campaign, kind)
        if not webhook:
            return GiveUp("the club no longer takes it")
        first, *rest = _messages(kind, notice, fight)
        attachment = kind.attachment(notice) if isinstance(kind, ClubNotice) else None
        # The host may have changed the prefix since the address was given.
        is_allowed = addresses.accepted(webhook.address) == webhook.address
        answer = client.post(webhook.address, first, attachment) if is_allowed else PostOutcome(Trouble.NOT_ALLOWED)
        is_current = _note(webhook, answer)
        if not answer.trouble:
            return Delivered(rest=RestOfPost(messages=rest) if rest else None)
        if not is_current:
            return TryAgain(timedelta())
        return _after_trouble(kind, answer.trouble, answer)


def is_testing(campaign: Campaign) -> bool:
    """Whether a test is waiting, or on its way."""
    return Notice.objects.filter(campaign=campaign, kind=TrialPost.key).exists()


def _webhook_for(campaign: Campaign, kind: NoticeKind) -> DiscordWebhook | None:
    """The campaign's webhook, if it works and its organizer wants such posts."""
    webhook = DiscordWebhook.objects.filter(campaign=campaign).exclude(address="").first()
    topic = kind.topic if isinstance(kind, ClubNotice) else None
    return webhook if webhook and (topic is None or topic in webhook.topics) else None


def _messages(kind: NoticeKind, notice: Notice, fight: Fight | None) -> list[str]:
    if isinstance(kind, RestOfPost):
        return kind.messages
    if isinstance(kind, RoundDispatch):
        dispatch = round_dispatch(notice.campaign, kind.round)
        link = _link(kind.path(notice.campaign), unfolds=False)
        return [chat_text(dispatch, link, escape=escaped, heading=bold, most_characters=MOST_CHARACTERS)]
    wording = kind.wording(notice, fight)
    # Only a battle's link unfolds into a preview, which has its shields.
    return as_messages(wording.subject, wording.text, _link(wording.path, unfolds=fight is not None))


def _link(path: str, *, unfolds: bool) -> str:
    if not settings.SITE_URL:
        return ""
    url = settings.SITE_URL + path
    return url if unfolds else f"<{url}>"


def _note(webhook: DiscordWebhook, answer: PostOutcome) -> bool:
    """Keep the answer for the organizer to see. False if the address has been changed meanwhile."""
    now = ambient.now()
    same = DiscordWebhook.objects.filter(pk=webhook.pk, address=webhook.address)
    changed = same.update(
        tried_at=now,
        trouble=answer.trouble or "",
        rests_until=now + answer.wait if answer.wait else None,
        address="" if answer.trouble in FINAL_TROUBLES else webhook.address,
    )
    return bool(changed)


def _after_trouble(kind: NoticeKind, trouble: Trouble, answer: PostOutcome) -> Delivery:
    if trouble is Trouble.BUSY:
        return TryAgain(answer.wait)
    if isinstance(kind, TrialPost):
        return GiveUp("the organizer is watching, and can send another test")
    if trouble is Trouble.UNREACHABLE:
        return TryAgain()
    warning = PostingStopped(trouble=trouble) if trouble in FINAL_TROUBLES else None
    return GiveUp(trouble.value, tell_organizers=warning)
