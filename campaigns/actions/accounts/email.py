"""An account's email address, and the proof that it is his.

The proof is a code that he types into his own account. A link would let a stranger verify a mistyped address.
"""

import re

from allauth.account.models import EmailAddress
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.models import Notice, User
from campaigns.notifications.mail import MailChannel
from campaigns.rules.refusal import refusal


def set_mail(*, user: User, address: str, wanted: bool) -> None:
    with transaction.atomic():
        User.objects.filter(pk=user.pk).update(email=address, wants_mail=wanted)
        # allauth keeps a copy, through which a former address could still reset the password.
        EmailAddress.objects.filter(user=user).exclude(email=address).delete()
        if not (address and wanted):
            Notice.objects.filter(channel=MailChannel.key, seat__user=user).delete()
        if address != user.email or not wanted:
            user.reminders.all().delete()
    user.email = address


def code_for(user: User) -> str:
    """Six digits that hold for this account and this address alone."""
    digest = salted_hmac("dob.verify-address", f"{user.pk} {user.email}", algorithm="sha256").hexdigest()
    return f"{int(digest, 16) % 10**6:06}"


def verify(*, user: User, code: str) -> None:
    if not constant_time_compare(re.sub(r"\D", "", code), code_for(user)):
        raise refusal("wrong-code", f"That is not the code that was sent to {user.email}.")
    address, _ = EmailAddress.objects.get_or_create(user=user, email=user.email.lower())
    address.set_verified()
