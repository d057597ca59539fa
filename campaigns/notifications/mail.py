"""Wording a mail from how its battle stands now. A letter holds only what every member can see."""

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse

from campaigns import ambient
from campaigns.models import Mail, User
from campaigns.models.battles import Status
from campaigns.notifications import reminders
from campaigns.queries.battles.fights import Fight, results

_SUBJECTS = {
    "orders": "Your orders are due",
    "reminder": "Reminder: your orders are due",
    "revealed": "Revealed",
    "confirm": "Please confirm the result",
}
_STOP = "dob.stop-mail"


def is_relevant(mail: Mail, fight: Fight) -> bool:
    """Whether he still wants mail, and still has to do what this one asks."""
    user, status = mail.seat.user, fight.battle.status
    if not (user and user.email and user.wants_mail):
        return False
    if mail.kind == "revealed":
        return status == Status.REVEALED
    if mail.kind == "confirm":
        if fight.battle.referred:
            return False
        return status in (Status.REPORTED, Status.DISPUTED) and results(fight)[-1].author_id != mail.seat_id
    due = fight.battle.orders_due
    if mail.kind == "reminder" and not (due and due <= ambient.now() + reminders.AHEAD):
        return False
    return status == Status.ORDERS and any(
        participant.seat_id == mail.seat_id and not participant.is_sealed for participant in fight.participants
    )


def letter(mail: Mail, fight: Fight) -> EmailMessage:
    user, battle = mail.seat.user, fight.battle
    assert user
    token = signing.Signer(salt=_STOP, sep=".").sign(str(user.pk))
    stop = settings.SITE_URL + reverse("stop_mail", args=[token])
    context = {
        "mail": mail,
        "fight": fight,
        "campaign": battle.campaign,
        "url": settings.SITE_URL + battle.get_absolute_url(),
        "stop": stop,
    }
    headers = {
        "Auto-Submitted": "auto-generated",
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    subject = " ".join(f"{_SUBJECTS[mail.kind]}: {fight.title} ({battle.campaign.name})".split())
    return EmailMessage(
        subject, render_to_string("notifications/battle.txt", context), to=[user.email], headers=headers
    )


def addressee(token: str) -> User | None:
    """The account whose mail this token stops."""
    try:
        return User.objects.filter(pk=int(signing.Signer(salt=_STOP, sep=".").unsign(token))).first()
    except signing.BadSignature:
        return None
