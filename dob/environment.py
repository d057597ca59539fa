"""Reading settings from the environment. Each is taken as written: django-environ would look up one that begins `$`."""

import os
import re

from django.core.exceptions import ImproperlyConfigured
from environ import Env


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
    return bool(Env.parse_value(os.environ[name], bool)) if name in os.environ else default


def number(name: str, default: int, least: int = 0) -> int:
    written = text(name).strip() or str(default)
    if not written.isdecimal() or int(written) < least:
        raise ImproperlyConfigured(f"{name} must be a whole number, {least} or more, not {written!r}.")
    return int(written)
