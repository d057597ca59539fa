"""Which addresses the site will post to. An organizer's typing must never aim it at any other server."""

import re

from django.conf import settings

_DISCORD = re.compile(
    r"(?i:https://(?:(?:www|ptb|canary)\.)?discord(?:app)?\.com)(?::443)?/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<webhook>\d{17,20}/[\w-]{20,200})(?:/slack|/github)?/?",
    re.ASCII,
)
# What may follow the host's prefix. With no dot and no percent sign, it cannot climb out of it.
_SEGMENTS = re.compile(r"[\w-]+(?:/[\w-]+)*", re.ASCII)
_THREAD = re.compile(r"thread_id=\d{1,20}", re.ASCII)
# The version is named, since Discord's default is an old one that counts its waits in milliseconds.
_WEBHOOKS = "https://discord.com/api/v10/webhooks/"
_WRAPPING = "<>\"'`“”‘’"


def accepted(pasted: str) -> str | None:
    """The address in the one form in which it is stored, or None if nothing may be posted to it."""
    location, _, query = "".join(pasted.split()).strip(_WRAPPING).partition("?")
    webhook = _at_discord(location) or _under_prefix(location)
    threads = [pair for pair in query.split("&") if pair.startswith("thread_id")]
    if not webhook or not threads:
        return webhook
    return f"{webhook}?{threads[0]}" if _THREAD.fullmatch(threads[0]) else None


def _at_discord(location: str) -> str | None:
    match = _DISCORD.fullmatch(location)
    return _WEBHOOKS + match["webhook"] if match else None


def _under_prefix(location: str) -> str | None:
    if not settings.WEBHOOK_PREFIX:
        return None
    prefix = settings.WEBHOOK_PREFIX.rstrip("/") + "/"
    location = location.removesuffix("/")
    is_under = location.startswith(prefix) and _SEGMENTS.fullmatch(location.removeprefix(prefix))
    return location if is_under else None
