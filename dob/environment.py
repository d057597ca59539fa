"""Reading settings from the environment. Each is taken as written: django-environ would look up one that begins `$`."""

import os
import re

from django.core.exceptions import ImproperlyConfigured

_ON = ("true", "yes", "y", "on", "ok", "1")
_OFF = ("false", "no", "n", "off", "0", "")


def text(name: str) -> str:
    return os.environ.get(name, "")


def names(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def prefix(name: str) -> str:
    """The beginning of a web address, or nothing."""
    written = text(name).strip()
    if written and not re.fullmatch(r"https?://[^/?#@\s]+(/[^?#\s]*)?", written):
        raise ImproperlyConfigured(f"{name} must look like https://chat.example.org/api/webhooks/.")
    return written


def switch(name: str, default: bool) -> bool:
    written = os.environ.get(name, str(default)).strip().lower()
    if written not in (*_ON, *_OFF):
        raise ImproperlyConfigured(f"{name} must be true or false, not {written!r}.")
    return written in _ON


def number(name: str, default: int, least: int = 0) -> int:
    written = text(name).strip() or str(default)
    if not written.isdecimal() or int(written) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more, not {written!r}.")
    return int(written)
