"""Every form that the site offers, sent values that no one should send."""

import re
from functools import partial
from itertools import product

import pytest

from tests.trust.answers import Answers, request_key
from tests.trust.routes import route_of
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
PROSE = ("name", "reason", "text", "title")
NEED_AN_ACCOUNT = ("/c/", "/account/", "/new/", "/import/")
PARAMETERS = (
    "q",
    "page",
    "round",
    "warlord",
    "kind",
    "sort",
    "version",
    "side",
    "stance",
    "method",
    "playing",
    "turns",
)


def some_fields(form):
    """Of a long run of like fields, one stands for the rest."""
    shapes = {re.sub(r"\d+", "", name): name for name in form.data if name != "csrfmiddlewaretoken"}
    names = list(shapes.values())
    return names if len(names) <= 14 else [*names[:7], *names[-7:]]


def attempts(form):
    """The data to send, each once, and whether it holds words that an error must not lose."""
    found = {tuple((form.data | dict.fromkeys(form.typed, value)).items()): False for value in BAD.values()}
    prose = [name for name in PROSE if form.typed.get(name) in ("text", "textarea")]
    for name in some_fields(form):
        kept = {other: KEPT for other in prose if other != name}
        for value in BAD.values():
            data = tuple((form.data | kept | {name: value}).items())
            found[data] = found.get(data) or (bool(kept) and name in form.typed)
    return [(dict(data), has_words) for data, has_words in found.items()]


def faults_of(world, who, form):
    for data, has_words in attempts(form):
        response = world.send(who, form.method, form.url, form.encoded(data))
        changed = {key: value[:12] for key, value in data.items() if form.data.get(key) != value}
        if response.status_code >= 500:
            yield f"{route_of(form.url)}: {response.exc_info!r:.200} from {changed!s:.150}"
        elif has_words and is_page(response) and "<form" in response.text and KEPT not in response.text:
            yield f"{route_of(form.url)} lost the words, with {changed}"


def forms_offered(world, who, answers):
    """The visitor has tried those that need no account."""
    with answers.as_things_stand() as answer:
        pages = [answer(url, partial(world.forms, who, url)) for url in world.urls().values()]
    return [form for forms in pages for form in forms if who == "visitor" or form.url.startswith(NEED_AN_ACCOUNT)]


def identity(form):
    name = route_of(form.url)
    return name, form.method, frozenset(form.data) if name == "table_sync" else form.label


@pytest.mark.long
@pytest.mark.parametrize("who", ["visitor", "owner", "organizer"])
def test_no_form_fails_or_loses_what_was_typed(script, settings, who):
    settings.ACCOUNT_RATE_LIMITS = False
    world, answers = World(Secrets(), public=True), Answers()
    world.clients[who].raise_request_exception = False
    tried, faults = set(), set()
    for _ in world.stages(script):
        for form in forms_offered(world, who, answers):
            if identity(form) not in tried:
                tried.add(identity(form))
                faults.update(faults_of(world, who, form))
    assert not faults, "\n".join(sorted(faults))
    assert len(tried) > 5


def status_of(world, who, url, query):
    return world.send(who, "GET", url, query).status_code


def nonsense_at(url):
    """Pairs of an address and a query."""
    odd_paths = {re.sub(r"/\d+/", f"/{number}/", url) for number in ("0", "9" * 30)}
    odd_queries = (dict.fromkeys(PARAMETERS, value) for value in ("9" * 40, "-1", "a\0b", "²"))
    return [*((path, None) for path in odd_paths), *((url, query) for query in odd_queries)]


@pytest.mark.long
def test_nonsense_in_a_url_is_not_found_and_in_a_query_is_harmless(script):
    world, answers = World(Secrets(), public=True), Answers()
    for stage in world.stages(script):
        if stage in ("drafted", "reported"):
            requests = [request for url in world.urls().values() for request in nonsense_at(url)]
            with answers.as_things_stand() as answer:
                for (url, query), who in product(requests, ("owner", "organizer")):
                    status = answer(request_key(who, "GET", url, query), partial(status_of, world, who, url, query))
                    assert status < 500, url
