"""Every form that the site offers, sent values that no one should send."""

import re
from urllib.parse import urlsplit

import pytest
from django.urls import resolve

from tests.trust.world import Secrets, World, is_page

BAD = {
    "empty": "",
    "huge": "W" * 70_000,
    "long number": "9" * 40,
    "negative": "-1",
    "NUL": "a\0b",
    "wrong": "<b>½ 🐉 1e9",
}
KEPT = "Words to keep"


def some_fields(form):
    """Of a long run of like fields, one stands for the rest."""
    shapes = {re.sub(r"\d+", "", name): name for name in form.data if name != "csrfmiddlewaretoken"}
    names = list(shapes.values())
    return names if len(names) <= 14 else [*names[:7], *names[-7:]]


def attempts(form):
    """The data to send, and whether it holds words that an error must not lose."""
    for value in BAD.values():
        yield form.data | dict.fromkeys(form.typed, value), False
    prose = [
        n for n, kind in form.typed.items() if kind in ("text", "textarea") and n in ("name", "reason", "text", "title")
    ]
    for name in some_fields(form):
        kept = {other: KEPT for other in prose if other != name}
        for value in BAD.values():
            yield form.data | kept | {name: value}, bool(kept) and name in form.typed


@pytest.mark.parametrize("who", ["visitor", "owner", "organizer"])
def test_no_form_fails_or_loses_what_was_typed(script, settings, who):
    settings.ACCOUNT_RATE_LIMITS = False
    world, tried, faults = World(Secrets(), public=True), set(), set()
    world.clients[who].raise_request_exception = False
    for _ in world.stages(script):
        for form in world.forms(who, world.urls().values()):
            name = resolve(urlsplit(form.url).path).url_name
            identity = name, form.method, form.label if name != "table_sync" else frozenset(form.data)
            if identity in tried or (
                who != "visitor" and not form.url.startswith(("/c/", "/account/", "/new/", "/import/"))
            ):
                continue
            tried.add(identity)
            for data, has_words in attempts(form):
                response = world.send(who, form.method, form.url, data)
                changed = {key: value[:12] for key, value in data.items() if form.data.get(key) != value}
                if response.status_code >= 500:
                    faults.add(f"{name}: {response.exc_info!r:.200} from {changed!s:.150}")
                elif has_words and is_page(response) and "<form" in response.text and KEPT not in response.text:
                    faults.add(f"{name} lost the words, with {changed}")
    assert not faults, "\n".join(sorted(faults))
    assert len(tried) > 5


def test_nonsense_in_a_url_is_not_found_and_in_a_query_is_harmless(script):
    world = World(Secrets(), public=True)
    names = ["q", "page", "round", "warlord", "kind", "sort", "version", "side", "stance", "method", "playing", "turns"]
    for stage in world.stages(script):
        for name, url in world.urls().items() if stage in ("drafted", "reported") else ():
            odd = [re.sub(r"/\d+/", f"/{number}/", url) for number in ("0", "9" * 30)]
            for who in ("owner", "organizer"):
                assert all(world.send(who, "GET", path).status_code < 500 for path in odd), name
                for value in ("9" * 40, "-1", "a\0b", "²"):
                    assert world.send(who, "GET", url, dict.fromkeys(names, value)).status_code < 500, name
