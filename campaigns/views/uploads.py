"""The limit on how fast files may be sent, which every kind of upload shares."""

from allauth.core import ratelimit
from django.http import HttpRequest

from campaigns.rules.refusal import refusal


def count_upload(request: HttpRequest) -> None:
    if not ratelimit.consume(request, action="upload"):
        raise refusal("too-often", "Too many files have been sent from here. Try again in a minute.")
