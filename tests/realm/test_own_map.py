import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.actions.realm import own_map
from campaigns.models import Realm
from campaigns.queries.realm.events import replayed
from campaigns.queries.realm.own_map import draft_of
from campaigns.rules.realm.placing import Pin
from tests.cast import buy, grant, refused, signed_in, told
from tests.pictures.samples import plain_copies
from tests.realm.cast import give_realm, land_of

PINS = [Pin(name, 40 + 5 * index, 50) for index, name in enumerate(["Ash", "Birch", "Cedar", "Dock"])]


@pytest.fixture
def drafted(club):
    give_realm(club)
    own_map.set_draft_picture(by=club.olive, copies=plain_copies())
    for pin in PINS:
        own_map.place_fief(by=club.olive, pin=pin)
    return club


def use(club, **options):
    own_map.use_draft(by=club.olive, version=draft_of(club.campaign).stamp, **options)


def test_fiefs_are_listed_tapped_moved_and_removed_without_a_script(drafted):
    client, here = signed_in(drafted.olive), f"{drafted.url}map/own/"
    client.post(f"{here}names/", {"names": "<b>\n\nash\nElm\nelm", "version": draft_of(drafted.campaign).stamp})
    assert 'value="&lt;b&gt;"' in client.get(here).text
    for _ in range(2):
        assert client.post(here, {"name": "<b>", "tap.x": 250, "tap.y": 100}).status_code == 302
    assert "already a fief called Ash" in client.post(here, {"name": "ASH", "across": 1, "down": 1}).text
    assert "Now tap the picture" in client.post(here, {"name": "Elm", "tap.x": 0, "tap.y": 0}).text
    client.post(f"{here}?move=Ash", {"name": "Ashby", "across": 5, "down": 6})
    client.post(f"{here}remove/", {"name": "Birch"})
    draft = draft_of(drafted.campaign)
    assert (draft.pins, draft.names) == ([*PINS[2:], Pin("<b>", 25, 20), Pin("Ashby", 5, 6)], ["Elm"])
    assert len(land_of(drafted).geography.fiefs) == 20


def test_a_file_that_is_no_picture_is_refused(club):
    file = SimpleUploadedFile("map.png", b"%PDF-1.7", "image/png")
    response = signed_in(club.olive).post(f"{club.url}map/own/picture/", {"picture": file})
    assert "Choose a JPEG, PNG, WebP or HEIC picture" in response.text


def test_a_map_needs_a_fief_for_each_player_and_must_be_the_one_that_was_seen(drafted):
    with refused("stale"):
        own_map.use_draft(by=drafted.olive, version="older")
    own_map.remove_fief(by=drafted.olive, name="Ash")
    with refused("too-few-fiefs"):
        use(drafted)


def test_a_result_does_not_waste_a_draft_but_none_can_be_begun_after_it(drafted):
    drafted.fight(drafted.ann, drafted.bob)
    with refused("result-meanwhile"):
        use(drafted)
    use(drafted, knows_it_is_late=True)
    assert "with 4 fiefs. The land won on the old map was worked out afresh" in told(drafted)
    give_realm(drafted)
    drafted.fight(drafted.cat, drafted.olive)
    with refused("fought-over"):
        own_map.set_draft_picture(by=drafted.olive, copies=plain_copies())


def test_a_map_can_be_reworked_and_leaves_no_picture_behind(drafted):
    version = {"version": draft_of(drafted.campaign).stamp}
    response = signed_in(drafted.olive).post(f"{drafted.url}map/own/use/", version, follow=True)
    assert "/large.webp" in response.text
    own_map.rework_map(by=drafted.olive)
    own_map.set_draft_picture(by=drafted.olive, copies=plain_copies())
    assert draft_of(drafted.campaign).pins == PINS
    use(drafted)
    own_map.rework_map(by=drafted.olive)
    own_map.discard_draft(by=drafted.olive, version=draft_of(drafted.campaign).stamp)
    assert drafted.campaign.pictures.count() == 1


def test_an_added_fief_leaves_history_alone_and_houses_a_latecomer(drafted):
    use(drafted)
    grant(drafted, drafted.ann, 100)
    buy(drafted, drafted.ann, "esteem")
    latecomer = drafted.seat("Dan")
    before = land_of(drafted).holdings
    for pin in (Pin("Far", 99, 99), Pin("Far", 99, 99), Pin("Further", 1, 1)):
        own_map.add_fief(by=drafted.olive, pin=pin)
    land = land_of(drafted)
    assert {fief: land.holdings[fief] for fief in before} == before
    assert (land.castle_of(latecomer.seat.number), land.fiefs_of(None)) == (5, [6])
    assert replayed(Realm.objects.get()).holdings == land.holdings
