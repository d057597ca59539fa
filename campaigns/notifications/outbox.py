"""Sending mail. No request and no deadline ever waits for the mail server."""

import logging
import threading
import time
from datetime import timedelta

from django.core.mail import EmailMessage
from django.db.models import F

from campaigns import ambient
from campaigns.models import Mail
from campaigns.notifications import reminders
from campaigns.notifications.mail import is_relevant, letter
from campaigns.queries.battles.fights import fights

log = logging.getLogger(__name__)
# Doubled after each failure, so that the last try comes a day and a half after the first.
FIRST_PAUSE = timedelta(minutes=2)
MOST_ATTEMPTS = 11
ASIDE_PAUSES = (0, 10, 50, 240)


def send_due() -> None:
    """Send what is waiting, and drop what no longer matters. Any number of workers may call this at once."""
    now = ambient.now()
    reminders.queue_owed(now)
    for pk, attempts in list(Mail.objects.filter(due_at__lte=now).order_by("pk").values_list("pk", "attempts")):
        # Booking the next try is the claim: one worker alone finds the count unchanged.
        retry_at = ambient.now() + FIRST_PAUSE * 2**attempts
        if Mail.objects.filter(pk=pk, attempts=attempts).update(attempts=F("attempts") + 1, due_at=retry_at):
            for mail in Mail.objects.filter(pk=pk).select_related("seat__user", "battle__campaign"):
                _deliver(mail)


def _deliver(mail: Mail) -> None:
    fight = fights(mail.battle.campaign, pk=mail.battle_id)[0]
    if not is_relevant(mail, fight) or _sent(letter(mail, fight)) or mail.attempts >= MOST_ATTEMPTS:
        mail.delete()


def _sent(message: EmailMessage) -> bool:
    try:
        message.send()
    except (OSError, ValueError) as error:
        log.warning("A mail could not be sent: %r", error)
        return False
    return True


def send_aside(message: EmailMessage) -> None:
    """For a mail that holds a secret of an account, and so is never stored: a thread tries it for five minutes."""

    def keep_trying() -> None:
        for pause in ASIDE_PAUSES:
            time.sleep(pause)
            if _sent(message):
                return

    threading.Thread(target=keep_trying, name="account-mail", daemon=True).start()
