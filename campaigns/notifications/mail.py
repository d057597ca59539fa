"""The channel that delivers a notice by email, and the link in each mail that stops them."""

import logging
from collections.abc import Collection

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns.models import Campaign, Notice, Seat, User
from campaigns.notifications.base import Channel, Delivered, Delivery, GiveUp, NoticeKind, TryAgain
from campaigns.notifications.battle_notices import BATTLE_NOTICES
from campaigns.notifications.discord.notices import PostingStopped
from campaigns.queries.battles.fights import Fight

log = logging.getLogger(__name__)
_STOP_SALT = "dob.stop-mail"


class MailChannel(Channel):
    key = "mail"
    carries = (*BATTLE_NOTICES, PostingStopped)

    def is_enabled(self) -> bool:
        return bool(settings.SENDS_MAIL)

    def recipients(self, campaign: Campaign, seats: Collection[int], kind: NoticeKind) -> list[int]:
        willing = Seat.objects.filter(pk__in=seats, user__wants_mail=True).exclude(user__email="")
        return list(willing.order_by("pk").values_list("pk", flat=True))

    def deliver(self, notice: Notice, fight: Fight | None) -> Delivery:
        user = notice.seat.user if notice.seat else None
        if not (user and user.email and user.wants_mail):
            return GiveUp("its player no longer takes mail")
        return Delivered() if try_to_send(letter(notice, fight)) else TryAgain()


def letter(notice: Notice, fight: Fight | None) -> EmailMessage:
    seat = notice.seat
    assert seat
    assert seat.user
    wording = MailChannel().kind_of(notice).wording(notice, fight)
    stop_url = settings.SITE_URL + reverse("stop_mail", args=[_signer().sign(str(seat.user.pk))])
    context = {"seat": seat, "wording": wording, "url": settings.SITE_URL + wording.path, "stop_url": stop_url}
    return EmailMessage(
        # A name may hold a line break, and a header must not.
        subject=" ".join(wording.subject.split()),
        body=render_to_string("notifications/mail.txt", context),
        to=[seat.user.email],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def try_to_send(message: EmailMessage) -> bool:
    try:
        message.send()
    except (OSError, ValueError) as error:
        log.warning("A mail could not be sent: %r", error)
        return False
    return True


def addressee(token: str) -> User | None:
    """The account whose mail this token stops."""
    try:
        user_id = int(_signer().unsign(token))
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=user_id).first()


def _signer() -> signing.Signer:
    return signing.Signer(salt=_STOP_SALT, sep=".")
