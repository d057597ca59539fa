"""Filling in forms with values that the site accepts, and sending them as its script does."""

import re
from functools import cache
from io import BytesIO
from urllib.parse import urlsplit

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import resolve
from django.utils.html import strip_tags
from PIL import Image

from campaigns.importers.toml_files import write_rules
from campaigns.models import Campaign
from campaigns.rules.rulebooks.revising import with_retired
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.views.site.redirects import ASKS_FOR_NEXT_PAGE
from tests.pages import submissions

LIVE_HEADERS = {"HX-Request": "true", ASKS_FOR_NEXT_PAGE: "true"}
PRESS_HEADERS = LIVE_HEADERS | {"HX-Boosted": "true"}
_PAPER_SHEET = "Player,Warlord,Army,Motivation,Rank,Honor earned\nEve,Edmund,Welsh,Heroic,3,18"
_DOMAIN_TABLE = """Flemish
Unit\tQT\tMove\tCost\tStands
Warlord\t-\t30\t0\t1
Knights\tE\t9\t2\t2-4
Guild Pikemen\tA\t5\t1\t8-24"""
_ERROR = re.compile(r'<(\w+)(?![^>]* hidden\b)[^>]*class="(?:notice error|errorlist)[^>]*>(.*?)</\1>', re.DOTALL)


class RefusedError(Exception):
    """The site did not do what a row means to time."""


def require_accepted(answer):
    if answer.status not in (200, 204):
        raise RefusedError(f"status {answer.status}")
    if error := _ERROR.search(answer.html):
        raise RefusedError(" ".join(strip_tags(error[2]).split()))


def _match(form):
    return resolve(urlsplit(form.url).path)


def route_of(form):
    return _match(form).url_name


def button_of(form):
    """Its route, and the first word of what it does."""
    return f"{route_of(form)} {form.data.get('do', '').partition(' ')[0]}".strip()


def press(browser, form):
    """The page that the press ends on, and the seconds that all its requests took."""
    data = _filled_in(form)
    if any(isinstance(value, SimpleUploadedFile) for value in data.values()):
        body = encode_multipart(BOUNDARY, data)
        answer = browser.send(form.url, body, **PRESS_HEADERS, **{"Content-Type": MULTIPART_CONTENT})
    else:
        answer = browser.send(form.url, data, **PRESS_HEADERS)
    seconds = answer.seconds
    browser.keep_cookies(answer)
    address = answer.headers["HX-Redirect"]
    while address:
        answer = browser.send(address.partition("#")[0])
        seconds += answer.seconds
        browser.keep_cookies(answer)
        address = answer.headers["Location"]
    require_accepted(answer)
    return answer, seconds


def second_step(page, form):
    """The press that makes good a preview, if the page that answers `form` is one."""
    forms = [each for each in submissions(page, form.url) if each.method == "POST"]
    forms = [each for each in forms if route_of(each) == route_of(form)]
    if "What will change" in page and form.data.get("do") != "check":
        return next((each for each in forms if each.label == form.label), None)
    deciding = {"publish", "add", "save"} if form.label == "preview" else {"publish", "add"} - {form.label}
    return next((each for each in forms if each.label in deciding or "anyway" in each.data), None)


@cache
def _photo_bytes():
    """A JPEG of 1,600 by 1,200, with grain enough to be as hard to compress as a photo."""
    size = (1600, 1200)
    bands = [Image.linear_gradient("L").resize(size), Image.effect_noise((400, 300), 40).resize(size)]
    file = BytesIO()
    Image.merge("RGB", [*bands, Image.effect_noise(size, 12)]).save(file, "JPEG", quality=85)
    return file.getvalue()


def _filled_in(form):
    data = {name: value for name, value in form.data.items() if name != "csrfmiddlewaretoken"}
    return data | _typed_values(form)


def _other_rules():
    return with_retired(shipped_rules(), key="scots", retired=True)


def _typed_values(form):
    """What a person would enter, where the page's own values and any plausible word will not do."""
    match route_of(form):
        case "add_photo" | "add_banner" | "add_battle_photo" | "add_warlord_photo" | "upload_map":
            return {"picture": SimpleUploadedFile("photo.jpg", _photo_bytes())}
        case "players" if "names" in form.data:
            return {"names": "\n".join(f"Newcomer {number}" for number in range(12))}
        case "arrange":
            return {"first": "4", "second": "3"}
        case "pin":
            return {"pin": "4821", "again": "4821"}
        case "guest_ambushes":
            return {"code": "4821"}
        case "record_game":
            return {"turns": "6", "s0-stance": "raid", "s0-points": "20", "s1-stance": "raid", "s1-points": "18"}
        case "end_campaign":
            return {"call_off": "on"}
        case "delete_campaign":
            return {"typed_name": Campaign.objects.get(slug=_match(form).kwargs["slug"]).name}
        case "paper_campaign" if "text" in form.data:
            return {"text": _PAPER_SHEET}
        case "edit_rules":
            return {"row-0-name": "Foray"}
        case "edit_domain":
            return {"name": "Highlanders"}
        case "import_domain":
            return {"table": _DOMAIN_TABLE}
        case "adopt_rules" if not form.data.get("held"):
            return {"file": SimpleUploadedFile("rules.toml", write_rules(_other_rules(), "Other").encode())}
    return {}
