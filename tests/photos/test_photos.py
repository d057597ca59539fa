"""Posting, seeing and removing photos."""

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.template import engines
from django.test.utils import CaptureQueriesContext

from campaigns.actions import photos as actions
from campaigns.actions.campaign import hidden
from campaigns.actions.ledger import corrections
from campaigns.actions.seats.deletion import delete_seat
from campaigns.models import Campaign, Picture
from campaigns.models.photos import Photo
from campaigns.queries import photos
from tests.cast import outcome, refused, signed_in, stamp, told
from tests.photos.samples import page_of, post
from tests.pictures.samples import assert_upright_and_clean, sideways


def upload(client, url, data, caption="The charge"):
    return client.post(url, {"picture": SimpleUploadedFile("IMG_1.jpg", data), "caption": caption})


def test_a_photo_sent_twice_is_posted_once_upright_and_clean(club, battle):
    club.reveal(battle)
    client = signed_in(club.cat)
    for _ in range(2):
        response = upload(client, f"{club.url}b/1/photos/add/", sideways())
        assert response.url == f"{club.url}b/1/#photos"
    (photo,) = photos.photos_of_battle(club.campaign, battle)
    assert (photo.caption, photo.author_name, Picture.objects.count()) == ("The charge", "Cat", 1)
    assert_upright_and_clean(client.get(photo.large_url).content)
    assert_upright_and_clean(client.get(photo.small_url).content)


def test_a_refusal_keeps_the_caption_and_says_the_way_out(club, settings):
    client = signed_in(club.ann)
    settings.PICTURE_MEGABYTES = 0
    for data, words in ((b"%PDF-1.7", "Choose a JPEG, PNG, WebP or HEIC"), (sideways(), "Remove some photos")):
        text = upload(client, f"{club.url}photos/add/", data).text
        assert words in text
        assert 'value="The charge"' in text
    assert not Picture.objects.exists()


def test_several_are_added_in_order_until_one_is_refused(club):
    client = signed_in(club.ann)

    def send(*contents):
        files = [SimpleUploadedFile(f"IMG_{number}.jpg", data) for number, data in enumerate(contents, 1)]
        return client.post(f"{club.url}photos/add/", {"picture": files, "caption": "The ford"}, follow=True).text

    first, second = sideways(), sideways(size=(90, 60))
    assert "Choose a picture." in send()
    assert "You chose 11 pictures. Choose up to 10" in send(*[first] * 11)
    assert "IMG_2.jpg: That file cannot be used." in send(first, b"%PDF-1.7")
    assert not Picture.objects.exists()
    page = send(first, second[:100], second)
    assert "IMG_2.jpg: That picture could not be read." in page
    assert "The photo before it was added." in page
    assert "Your photos have been added." in send(first, second)
    assert list(Photo.objects.order_by("pk").values_list("caption", "picture__height")) == [("The ford", 120), ("", 90)]


def test_an_organizer_uploads_a_banner(club):
    assert upload(signed_in(club.olive), f"{club.url}photos/banner/", sideways()).url == club.url
    assert Photo.objects.get(is_banner=True).caption == "The charge"


def test_who_may_post_where(club, battle, monkeypatch):
    amaury = club.warlord(club.ann)
    with refused("not-revealed"):
        post(club.ann, of=battle)
    for where in ({"of": amaury}, {"as_banner": True}):
        with pytest.raises(PermissionDenied):
            post(club.bob, **where)
    post(club.ann, "First", of=amaury)
    post(club.olive, "Second", of=amaury)
    assert [photo.caption for photo in photos.photos_of_warlord(club.campaign, amaury)] == ["Second", "First"]
    monkeypatch.setattr(actions, "MOST_PHOTOS", 2)
    with refused("too-many-photos"):
        post(club.ann)
    Campaign.objects.update(state=Campaign.State.ARCHIVED)
    with refused("archived"):
        post(club.ann)


def test_photos_are_as_private_as_their_campaign_and_captions_stay_text(club, client):
    photo = post(club.ann, '"><b>Bold')
    pages = [f"{club.url}photos/", page_of(photo)]
    addresses = [*pages, photos.all_photos(club.campaign)[0].large_url]
    assert {client.get(address).status_code for address in addresses} == {404}
    Campaign.objects.update(public=True)
    assert {client.get(address).status_code for address in addresses} == {200}
    for page in pages:
        text = client.get(page).text
        assert "&lt;b&gt;Bold" in text
        assert not [words for words in ("<b>Bold", "Add a photo", "Remove") if words in text]


def test_its_author_or_an_organizer_removes_it_and_its_bytes(club):
    first, second = (f"{page_of(post(club.ann, caption))}remove/" for caption in ("First", "Second"))
    assert signed_in(club.bob).post(first).status_code == 403
    with pytest.raises(PermissionDenied):
        actions.remove_photo(by=club.bob, key=Picture.objects.first().key)
    for _ in range(2):
        assert "has been removed" in signed_in(club.ann).post(first, follow=True).text
    assert "required" in signed_in(club.olive).post(second).text
    assert Picture.objects.count() == 1
    signed_in(club.olive).post(second, {"reason": "Blurred"})
    assert not Picture.objects.exists()
    assert told(club).endswith("Olive removed one of Ann’s photos: Blurred.")


def test_only_its_author_changes_its_caption(club):
    address = f"{page_of(post(club.ann, 'Frist'))}caption/"
    gallery = f"{club.url}photos/"
    assert "Frist" in signed_in(club.bob).get(gallery).text
    assert signed_in(club.olive).post(address, {"caption": "Mine"}).status_code == 403
    signed_in(club.ann).post(address, {"caption": "First"})
    assert "First" in signed_in(club.bob).get(gallery).text


def test_a_new_banner_leaves_the_old_one_in_the_gallery(club):
    old = post(club.olive, "Old", as_banner=True)
    post(club.olive, "New", as_banner=True)
    assert photos.FrontPagePhotos(club.campaign).banner.caption == "New"
    assert [photo.caption for photo in photos.FrontPagePhotos(club.campaign).latest] == ["Old"]
    signed_in(club.olive).post(f"{page_of(old)}banner/", {"is_banner": "true"})
    assert photos.FrontPagePhotos(club.campaign).banner.caption == "Old"
    signed_in(club.olive).post(f"{page_of(old)}banner/", {"is_banner": "false"})
    assert (photos.FrontPagePhotos(club.campaign).banner, Photo.objects.count()) == (None, 2)


def test_the_front_page_has_the_four_latest_photos_however_old_the_banner(club):
    post(club.olive, "Banner", as_banner=True)
    for caption in "ABCDE":
        post(club.ann, caption)
    shown = photos.FrontPagePhotos(club.campaign)
    assert [photo.caption for photo in (shown.banner, *shown.latest)] == ["Banner", *"EDCB"]


def test_the_gallery_is_paged_and_its_queries_do_not_grow(club, monkeypatch):
    monkeypatch.setattr(photos, "PER_PAGE", 3)
    client = signed_in(club.bob)
    counts = []
    for captions in ("A", "BCD"):
        for caption in captions:
            post(club.ann, f"Shot {caption}", of=club.warlord(club.ann))
        with CaptureQueriesContext(connection) as queries:
            first_page = client.get(f"{club.url}photos/").text
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 6
    last_page = client.get(f"{club.url}photos/?page=99").text
    assert ["Shot A" in first_page, "Shot D" in first_page, "Shot A" in last_page] == [False, True, True]
    oldest, middle, newer, _ = photos.all_photos(club.campaign)
    assert photos.neighbours_of(club.campaign, middle) == (newer.url, oldest.url)


def test_a_campaign_without_photos_is_asked_for_none(club, battle, django_assert_num_queries):
    tags = engines["jinja2"].from_string(
        "{% include 'photos/banner.html' %}{% include 'photos/latest.html' %}"
        "{{ battle_photos(viewer, battle) }}{{ warlord_photos(viewer, warlord) }}"
    )
    context = {"viewer": club.ann, "battle": battle, "warlord": club.warlord(club.ann)}
    context |= {"campaign": club.ann.campaign, "front_photos": photos.FrontPagePhotos(club.ann.campaign)}
    with django_assert_num_queries(0):
        assert tags.render(context).count("Add a photo") == 1


def test_deleting_a_player_or_the_campaign_leaves_no_picture_behind(club):
    post(club.cat, "By Cat")
    post(club.olive, "Of Conan", of=club.warlord(club.cat))
    kept = post(club.ann, "By Ann")
    delete_seat(by=club.olive, seat=club.cat.seat)
    assert list(Picture.objects.values_list("pk", flat=True)) == [kept.picture_id]
    hidden.discard(kept.campaign_id)
    hidden.clear(kept.campaign_id)
    assert not Picture.objects.exists()


def test_an_heirs_photos_pass_back_when_the_death_is_undone(club):
    bleddyn = club.warlord(club.bob)
    battle = club.fight(club.ann, club.bob, outcome(fates=("field", "killed"))).battle
    post(club.bob, of=club.warlord(club.bob))
    corrections.void_result(by=club.olive, battle=battle, reason="Again.", version=stamp(battle))
    assert Photo.objects.get().warlord == bleddyn
