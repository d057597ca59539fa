"""All that one person can see of a world, in a form that can be compared with another world."""

import re
from difflib import unified_diff
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from django.contrib.messages import get_messages

from campaigns import ambient
from campaigns.management.demo.play import reloaded
from campaigns.models import Ambush
from tests.trust.answers import request_key
from tests.trust.routes import route_of
from tests.trust.world import START, forms_in, undone

# One pattern each, which is several times quicker than one for all.
_RANDOM = [
    re.compile(pattern)
    for pattern in (
        r'<svg role="img"[^>]*class="qr".*?</svg>',  # the picture of a token
        r'csrf\w*\\?" value=\\?"\w+',
        r'CSRFToken": "\w+',
        r"/link/[^/]+/",
        r"DTSTAMP:\w+",
        r"UID:.*",
        r'id="personal-key"[^<]+',
        r'data-account="\d+"',  # the viewer's own row number
        r"[0-9a-fA-F]{16,64}",  # keys, stamps, salted fingerprints and made-up usernames
    )
]
_NOT_ABOUT_A_CAMPAIGN = ("/accounts/", "/solo/", "/new/", "/army/", "/umpire/", "/rules/", "/import/")


def without_chance(text):
    for pattern in _RANDOM:
        text = pattern.sub("…", text)
    return text


def body_of(response):
    data = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        with ZipFile(BytesIO(data)) as archive:
            data = b"\n".join(map(archive.read, archive.namelist()))
    return data.decode(errors="replace")


def seen(response):
    headers = sorted((name, value) for name, value in response.items() if name not in ("Content-Length", "Expires"))
    notes = [str(note) for note in get_messages(response.wsgi_request)]
    return without_chance(f"{response.status_code} {headers} {notes}\n{body_of(response)}")


def page_at(world, who, url):
    response = world.send(who, "GET", url)
    return seen(response), forms_in(response, url)


def has_a_public_ambush(battle):
    """Springing one makes it public, and confirming the result makes them all."""
    sprung = Ambush.objects.filter(participant__battle=battle).exclude(sprung_at=None)
    return sprung.exists() or reloaded(battle).battle.has_counted


def answer_to(world, who, form, headers):
    """Of the page that follows a press that makes an ambush public, only the address is compared."""
    with undone():
        answer = world.send_for_good(who, "POST", form.url, form.encoded(form.data), **headers)
        if "Dob-Location" in answer and has_a_public_ambush(world.battle):
            return answer["Dob-Location"]
    return seen(answer)


def everything_seen(world, who, answer):
    """Each page, download and fragment, then the answer to each form that he is offered."""
    addresses = [*world.urls().values(), *world.urls(**world.own_place(who)).values(), *world.spoils_urls]
    addresses = [url for url in dict.fromkeys(addresses) if not url.startswith(_NOT_ABOUT_A_CAMPAIGN)]
    addresses += [f"{url}?side=0" for url in addresses if url.endswith("/sheet/")]
    forms = []
    for number, url in enumerate(addresses):
        text, offered = answer(request_key(who, "GET", url), partial(page_at, world, who, url))
        forms += offered
        yield f"GET {number} {route_of(url)}", text
    for number, form in enumerate(forms):
        if form.method == "POST":
            for headers in ({}, {"HX-Request": "true", "Dob-Follow": "true"}) if "/b/" in form.url else ({},):
                request = request_key(who, "POST", form.url, form.data, **headers)
                with ambient.scripted(number, START):
                    text = answer(request, partial(answer_to, world, who, form, headers))
                yield f"POST {number} {route_of(form.url)} {form.label} {headers}", text


def differences(first, second):
    assert first.keys() == second.keys()
    return {
        key: "\n".join(list(unified_diff(first[key].splitlines(), second[key].splitlines(), n=0))[2:8])[:900]
        for key in first
        if first[key] != second[key]
    }
