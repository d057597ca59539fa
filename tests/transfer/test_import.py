import json
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.models import Campaign, Rulebook, Seat, User
from campaigns.queries.transfer.reading import read_export
from campaigns.rules.refusal import Refusal
from tests.cast import signed_in
from tests.transfer.seasons import GONE, VERSION_1, edited, imported
from tests.trust.world import undone

FILE = VERSION_1.read_bytes()
DOCUMENT = json.loads(FILE)


@pytest.mark.parametrize(
    ("path", "value", "told"),
    [
        ("version", 4, "newer release"),
        ("format", "other", "not a campaign exported"),
        ("ledger", GONE, "ledger: This is missing"),
        ("campaign name", "x" * 81, "at most 80 characters"),
        ("campaign name", "  ", "cannot be empty"),
        ("campaign slug", "a/b", "letters, digits and hyphens"),
        ("campaign time_zone", "Europe/Atlantis", "no such time zone"),
        ("campaign founded_at", "0001-01-01T00:00:00+05:00", "between the years"),
        ("campaign founded_at", "2026-01-01T00:00:00", "timezone"),
        ("seats 1 name", "Ann\nBcc: all", "seats › no. 2 › name: This has a control character"),
        ("seats 1 name", "olive", "Two players are called"),
        ("seats 1 number", 1, "repeat"),
        ("seats 0 is_organizer", False, "needs an organizer"),
        pytest.param("posts 0 text", "x" * 10_001, "at most 10000 characters", id="long post"),
        pytest.param("rulings 0 text", "x" * 2001, "at most 2000 characters", id="long ruling"),
        pytest.param("ledger 0 correction", "x" * 301, "at most 300 characters", id="long correction"),
        pytest.param("battles 0 results 0 reason", "x" * 301, "at most 300 characters", id="long reason"),
        pytest.param("rules_versions 0 note", "x" * 301, "at most 300 characters", id="long note"),
        ("posts 0 text", "a\0b", "control character"),
        ("posts 0 text", "\ud800", "not Unicode"),
        ("warlords 0 arms", "or.fess.argent.none.or.none", "metal on metal"),
        ("warlords 0 domain", "huns", "that the rules lack"),
        ("warlords 1 rank", 6, "Amaury has rank 6, but the honor account gives 3"),
        ("warlords 0 fell_in", None, "two living warlords"),
        ("battles 0 sides 0 warlord", 99, "names warlord 99"),
        ("battles 0 sides 0 honor", 99, "“honor” is recorded as 99"),
        ("battles 0 sides 0 revealed", None, "only partly revealed"),
        ("battles 0 sides 0 revealed stance", "probe", "The stance revealed"),
        ("battles 0 sides 0 revealed ambushes 0 place", "Elsewhere", "place of an ambush"),
        ("battles 0 status", "orders", "cannot be “Awaiting orders”"),
        ("battles 6 results", [], "no current result"),
        ("ledger 0 earned", 2**40, "at most"),
        ("ledger 0 earned", 50, "which the records do not give"),
        ("ledger 0 reverses", 5, "does not come before"),
        ("rules_versions 0 rules start_rank", 9, "starting rank is 9"),
    ],
)
def test_a_bad_file_is_refused_whole_with_the_cause(db, path, value, told):
    with pytest.raises(Refusal) as refused:
        imported(edited(DOCUMENT, path, value))
    assert told in str(refused.value)
    assert not Campaign.objects.exists()
    assert not Rulebook.objects.exists()


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b"", "line 1"),
        (FILE[: len(FILE) // 2], "cut short"),
        (b"[]", "not a campaign exported"),
        (b"PK\x03\x04\xff\xfe", "not Unicode"),
        (b"[" * 100_000, "too deep"),
        (b" " * 1_000_001, "limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_export_is_refused(data, told):
    with pytest.raises(Refusal, match=told):
        read_export(data, megabytes=1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_windows_has_saved_is_read(encoding):
    saved = FILE.decode().replace("\n", "\r\n").encode(encoding)
    assert read_export(saved, megabytes=1) == read_export(FILE, megabytes=1)


def places(part, path=()):
    for step, value in part.items() if isinstance(part, dict) else enumerate(part):
        yield (*path, step), value
        if isinstance(value, dict | list) and step != "rules":
            yield from places(value, (*path, step))


def edits():
    """For every place in the file: its removal, null, and each value that the same field has elsewhere."""
    found, seen = list(places(DOCUMENT)), {}
    for path, value in found:
        seen.setdefault((path[0], *(step for step in path if isinstance(step, str))), {})[json.dumps(value)] = value
    for path, value in found:
        others = list(seen[path[0], *(step for step in path if isinstance(step, str))].values())[:9]
        odd = {int: [0, 20, 9999], str: [""], bool: [not value]}.get(type(value), [])
        if path[0] != "chronicle" or path[1:2] == (20,):
            yield from ((path, other) for other in [GONE, None, *odd, *others] if other != value)


def pages(campaign):
    tails = ["", "battles/", "chronicle/", "rules/", "desk/", "downloads/chronicle.html", "downloads/campaign.json"]
    tails += [f"downloads/{sheet}.csv" for sheet in ("standings", "battles", "ledger")]
    tails += [f"b/{number}/" for number in campaign.battles.values_list("number", flat=True)]
    tails += [f"w/{number}/" for number in campaign.warlords.values_list("number", flat=True)]
    return [f"/c/{campaign.slug}/{tail}" for tail in tails]


def test_an_edited_file_is_refused_or_gives_a_campaign_whose_pages_open(db):
    accepted = 0
    for path, value in Random(1).sample(list(edits()), 80):
        with undone():
            try:
                organizer = imported(edited(DOCUMENT, path, value))
            except Refusal:
                continue
            accepted += 1
            client = signed_in(organizer)
            assert {client.get(url).status_code for url in pages(organizer.campaign)} == {200}, (path, value)
    assert 5 < accepted < 40


@pytest.fixture
def upload(client, db):
    client.force_login(User.objects.create_user("importer"))
    return lambda data, **fields: client.post("/import/", {"file": SimpleUploadedFile("c.json", data), **fields})


def test_the_importer_takes_the_organizers_seat_once_however_often_he_presses(upload):
    assert [upload(FILE).url for _ in range(2)] == ["/c/the-marches/"] * 2
    assert list(Seat.objects.exclude(user=None).values_list("name", "user__username")) == [("Olive", "importer")]


def test_one_of_several_organizers_names_his_own_seat(upload):
    data = json.dumps(edited(DOCUMENT, "seats 1 is_organizer", True)).encode()
    refused = upload(data, name="Bob")
    assert "It has Olive and Ann" in refused.text
    assert 'value="Bob"' in refused.text
    upload(data, name="ann")
    assert Seat.objects.get(user__username="importer").name == "Ann"


def test_the_page_tells_why_a_file_was_refused(upload):
    assert "cut short" in upload(FILE[:-40]).text
    assert "limit of 20 MB" in upload(b" " * 20_000_001).text
    assert "empty" in upload(b"").text


def test_uploads_are_limited(upload, settings):
    settings.ACCOUNT_RATE_LIMITS = {"upload": "1/m/ip"}
    upload(b"{}")
    assert "Try again in a minute" in upload(FILE).text
    assert not Campaign.objects.exists()


def test_a_visitor_must_sign_in_first(client, db):
    assert client.post("/import/", {"file": SimpleUploadedFile("c.json", FILE)}).url.endswith("?next=/import/")
    assert not Campaign.objects.exists()
