"""The export of a campaign that has pictures, which is a zip."""

import json
import tracemalloc
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.actions.pictures import store_picture
from campaigns.actions.transfer.importing import import_for_host
from campaigns.importers.pictures.copies import checked
from campaigns.models import Campaign, Picture, Realm
from campaigns.queries.pictures import bytes_used_by_founder
from campaigns.queries.transfer.export_file import read_export_file
from campaigns.rules.refusal import Refusal
from tests.cast import Club, signed_in
from tests.servers import shared_environment
from tests.transfer.setting import COPIES, give_own_map, webp
from tests.transfer.sites import run


@pytest.fixture
def club(db):
    club = Club()
    give_own_map(club)
    return club


def download(club):
    return signed_in(club.olive).get(f"{club.url}downloads/campaign.json")


def unpacked(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(files, method=ZIP_DEFLATED):
    data = BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def imported(data):
    return import_for_host(*read_export_file(BytesIO(data), megabytes=2))[0][0].campaign


def copies_in(campaign):
    picture = Realm.objects.get(campaign=campaign).picture
    return picture.width, picture.height, bytes(picture.large), bytes(picture.small)


def test_a_map_of_ones_own_travels_through_the_pages_and_an_unused_picture_does_not(club):
    store_picture(club.campaign, COPIES)
    response = download(club)
    assert response["Content-Disposition"] == 'attachment; filename="the-marches.zip"'
    signed_in(club.ann).post("/import/", {"file": SimpleUploadedFile("the-marches.zip", response.content)})
    copy = Campaign.objects.exclude(pk=club.campaign.pk).get()
    assert (copies_in(copy), copy.pictures.count()) == (COPIES, 1)


def test_a_zip_that_was_unpacked_and_packed_again_is_read(club):
    files = {f"the-marches/{name}": data for name, data in unpacked(download(club).content).items()}
    assert copies_in(imported(packed(files | {"__MACOSX/._campaign.json": b"x"}))) == COPIES


def test_a_bad_zip_is_refused_with_its_cause_in_little_memory(club, settings):
    whole = download(club).content
    files = unpacked(whole)
    record, large, small = files
    cases = [
        ("whole zip file", files[record]),
        ("cut short", whole[:-30]),
        ("damaged or cut short", whole.replace(bytes(range(256)), bytes(256), 1)),
        ("has no campaign.json", packed({large: files[large]})),
        ("is missing", packed({record: files[record], small: files[small]})),
        ("not saved by this site", packed(files | {large: b"<svg>".ljust(len(files[large]))})),
        ("has been changed", packed(files | {large: bytes(20_000_000)})),
        ("limit of 2 MB", packed(files | {record: bytes(20_000_000)})),
        ("cannot read", packed(files, ZIP_BZIP2)),
        ("too many files", packed({str(number).ljust(60_000): b"" for number in range(40)})),
    ]
    for told, data in cases:
        tracemalloc.start()
        with pytest.raises(Refusal, match=told):
            imported(data)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 10_000_000, told
    settings.PICTURE_MEGABYTES = 0
    with pytest.raises(Refusal, match="allows a campaign 0 MB"):
        imported(whole)
    assert (Campaign.with_hidden.count(), Picture.objects.count()) == (1, 1)


def test_a_picture_that_nothing_shows_is_refused(club):
    files = unpacked(download(club).content)
    record = json.loads(files["campaign.json"])
    record["realm"] |= {"picture": None, "seed": 1}
    with pytest.raises(Refusal, match="a picture that nothing uses"):
        imported(packed(files | {"campaign.json": json.dumps(record)}))


def test_imported_pictures_count_toward_the_importers_room_for_pictures_alone(club, settings):
    settings.QUOTA_MEGABYTES = 1
    heavy = checked(webp(bytes(1_200_000)), COPIES.small)
    Picture.objects.update(size=heavy.size, large=heavy.large)
    signed_in(club.ann).post("/import/", {"file": SimpleUploadedFile("the-marches.zip", download(club).getvalue())})
    assert bytes_used_by_founder(club.ann.user.storage.get().campaign) == heavy.size


def test_one_account_cannot_import_pictures_without_end(club, settings):
    settings.PICTURE_MEGABYTES = 1
    heavy = checked(webp(bytes(900_000)), COPIES.small)
    Picture.objects.update(size=heavy.size, large=heavy.large)
    files = unpacked(download(club).getvalue())
    for number in range(5):
        record = json.loads(files["campaign.json"])
        record["campaign"]["name"] = f"Copy {number}"
        file = SimpleUploadedFile("copy.zip", packed(files | {"campaign.json": json.dumps(record)}))
        response = signed_in(club.ann).post("/import/", {"file": file})
    assert "can hold 4 MB of pictures in all" in response.text
    assert (club.ann.user.storage.count(), Picture.objects.count()) == (4, 5)


@pytest.mark.drill
def test_a_picture_survives_a_backup_and_a_pipe(other_site, tmp_path):
    give_own_map(Club())
    run(shared_environment(), "backup", tmp_path / "site.dob")
    run(other_site, "restore", tmp_path / "site.dob")
    data = run(other_site, "export", "the-marches")
    Campaign.objects.all().delete()
    run(shared_environment(), "import", "-", input=data)
    assert copies_in(Campaign.objects.get()) == COPIES
