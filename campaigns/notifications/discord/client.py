"""One request to a webhook, and what its answer means. Nothing here puts the address in a log or an error."""

import json
import logging
from dataclasses import dataclass
from datetime import timedelta
from http import HTTPStatus
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.views.decorators.debug import sensitive_variables

from campaigns.models.discord import Trouble
from campaigns.notifications.club_notices import Attachment

if TYPE_CHECKING:
    import httpx

log = logging.getLogger(__name__)
# It logs the address of each request as information.
logging.getLogger("httpx").setLevel(logging.WARNING)

TIMEOUT_SECONDS = 10.0
_USUAL_WAIT = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(days=1)
# Discord's error codes for a forum that was given no thread, and for a thread that is not there.
_THREAD_CODES = (220001, 10003)


@dataclass(frozen=True)
class PostOutcome:
    trouble: Trouble | None = None
    # How long Discord wants to be left alone, which it may also say of a post that it took.
    wait: timedelta | None = None


@sensitive_variables()
def post(address: str, content: str, attachment: Attachment | None = None) -> PostOutcome:
    import httpx  # noqa: PLC0415

    try:
        response = httpx.post(
            # Without `wait`, Discord reports no error for a message that it fails to save.
            httpx.URL(address).copy_set_param("wait", "true"),
            headers={"User-Agent": f"DiscordBot ({settings.SITE_URL or 'dob'}, {version('dob')})"},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
            **_body(content, attachment),
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        log.warning("Discord could not be reached: %s", type(error).__name__)
        return PostOutcome(Trouble.UNREACHABLE)
    if not response.is_success:
        log.warning("Discord answered a post with status %s", response.status_code)
    return PostOutcome(_trouble(response), _wait(response))


def _body(content: str, attachment: Attachment | None) -> dict[str, Any]:
    message: dict[str, Any] = {"content": content, "allowed_mentions": {"parse": []}}
    if not attachment:
        return {"json": message}
    message["attachments"] = [{"id": 0, "filename": attachment.name, "description": attachment.description}]
    return {"data": {"payload_json": json.dumps(message)}, "files": {"files[0]": (attachment.name, attachment.data)}}


def _trouble(response: "httpx.Response") -> Trouble | None:
    if response.is_success:
        return None
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return Trouble.BUSY
    if response.is_server_error:
        return Trouble.UNREACHABLE
    if _fields(response).get("code") in _THREAD_CODES:
        return Trouble.NO_THREAD
    if response.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
        return Trouble.GONE
    return Trouble.REFUSED


def _wait(response: "httpx.Response") -> timedelta | None:
    headers = response.headers
    if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        return _duration(_fields(response).get("retry_after")) or _duration(headers.get("Retry-After")) or _USUAL_WAIT
    if headers.get("X-RateLimit-Remaining") == "0":
        return _duration(headers.get("X-RateLimit-Reset-After"))
    return None


def _duration(seconds: Any) -> timedelta | None:
    try:
        return min(timedelta(seconds=max(float(seconds), 0)), _LONGEST_WAIT)
    except (TypeError, ValueError, OverflowError):
        return None


def _fields(response: "httpx.Response") -> dict[str, Any]:
    """Empty if the answer is not Discord's own, such as a proxy's error page."""
    try:
        fields = response.json()
    except ValueError:
        return {}
    return fields if isinstance(fields, dict) else {}
