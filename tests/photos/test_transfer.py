"""Photos and pronouns in an export, and an import that is larger than any other request."""

import http.client
import json
from http import HTTPStatus

import pytest

from campaigns.models import Campaign, Picture
from campaigns.queries.pictures import bytes_used, quota_bytes
from campaigns.queries.transfer.limits import most_import_bytes
from campaigns.rules.refusal import Refusal
from dob import bodies
from tests.cast import Club
from tests.photos.samples import post
from tests.servers import Server, session_of, shared_environment
from tests.transfer.test_pictures import download, imported, packed, unpacked

CSRF = "a" * 32


def contents(campaign):
    columns = ("caption", "is_banner", "at", "author__name", "battle__number", "warlord__name", "picture__small")
    return list(campaign.photos.order_by("pk").values_list(*columns))


def test_photos_travel_and_a_record_that_misplaces_them_is_refused(club, battle):
    club.reveal(battle)
    post(club.olive, "The club", as_banner=True)
    post(club.cat, "The charge", of=battle)
    post(club.ann, "Amaury, painted", of=club.warlord(club.ann))
    data = download(club).content
    copy = imported(data)
    assert contents(copy) == contents(club.campaign)
    assert copy.has_photos
    files = unpacked(data)
    first_key = json.loads(files["campaign.json"])["photos"][0]["picture"]
    for words, change in [
        ("names battle 9", {"battle": 9}),
        ("names player 9", {"author": 9}),
        ("both a battle and a warlord", {"warlord": 1}),
        ("more than one banner", {"is_banner": True}),
        ("picture is missing", {"picture": "0" * 32}),
        ("one picture twice", {"picture": first_key}),
        ("damaged", {"caption": "x" * 201}),
    ]:
        record = json.loads(files["campaign.json"])
        record["photos"][1] |= change
        with pytest.raises(Refusal, match=words):
            imported(packed(files | {"campaign.json": json.dumps(record)}))
    assert Picture.objects.count() == 6


def test_pronouns_travel_and_an_earlier_file_has_he(club):
    club.ann.seat.warlords.update(pronoun="she")
    record = json.loads(download(club).content)
    assert imported(json.dumps(record).encode()).warlords.get(name="Amaury").pronoun == "she"
    for warlord in record["warlords"]:
        del warlord["pronoun"]
    del record["photos"]
    assert imported(json.dumps(record | {"version": 2}).encode()).warlords.get(name="Amaury").pronoun == "he"


def sent(server, path, *, user=None, size=0, body=b""):
    """With `size`, the body is promised and not sent."""
    headers = {
        "Content-Length": str(size or len(body)),
        "Content-Type": "multipart/form-data; boundary=edge",
        "Cookie": f"csrftoken={CSRF}; sessionid={session_of(user) if user else ''}",
        "X-CSRFToken": CSRF,
        "HX-Request": "true",
    }
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", path, body or None, headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_the_page_takes_a_full_quota_but_only_from_someone_who_may_import(transactional_db):
    club = Club()
    for number in range(20):
        post(club.ann, f"Shot {number}", size=quota_bytes() // 20 - 1000)
    opening = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n'
    body = opening + download(club).getvalue() + b"\r\n--edge--\r\n"
    with Server(shared_environment()) as server:
        assert sent(server, "/import/", size=len(body)) == HTTPStatus.FORBIDDEN
        for path, size in (("/import/", most_import_bytes() + 1), (f"{club.url}photos/add/", len(body))):
            assert sent(server, path, user=club.bob.user, size=size) == HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        assert sent(server, "/import/", user=club.bob.user, body=body) == HTTPStatus.OK
    copy = Campaign.objects.exclude(pk=club.campaign.pk).get()
    assert bytes_used(copy) == bytes_used(club.campaign) > 0.99 * quota_bytes()


def test_large_imports_wait_for_a_place_and_for_room_on_the_disk():
    with bodies.room_for_import(1), bodies.room_for_import(1):
        with pytest.raises(bodies.NotTakenIn) as third, bodies.room_for_import(1):
            pass
        assert third.value.status == HTTPStatus.SERVICE_UNAVAILABLE
    with bodies.room_for_import(1), pytest.raises(bodies.NotTakenIn) as huge, bodies.room_for_import(10**18):
        pass
    assert huge.value.status == HTTPStatus.INSUFFICIENT_STORAGE
