import pytest
from playwright.sync_api import expect

from campaigns.models import Picture
from campaigns.queries.pictures import quota_bytes
from tests.browser.checks import assert_sound
from tests.browser.network import posts_held
from tests.cast import Club
from tests.photos.samples import post
from tests.pictures.samples import assert_upright_and_clean, sideways

CAPTION = "The knights go in"


@pytest.fixture(scope="module")
def photo():
    return {"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": sideways(size=(4000, 3000))}


def fill_in(page, photo):
    page.get_by_role("link", name="Add a photo").click()
    page.get_by_label("Photos", exact=True).set_input_files(photo)
    page.get_by_label("Caption").fill(CAPTION)


def assert_shown_upright_and_clean(page):
    page.get_by_role("img", name=CAPTION).click()
    expect(page.get_by_role("heading", name=CAPTION)).to_be_visible()
    address = page.get_by_role("img", name=CAPTION).get_attribute("src")
    assert_upright_and_clean(page.request.get(address).body())
    assert list(Picture.objects.values_list("width", "height")) == [(1200, 1600)]


def test_a_sideways_photo_is_shrunk_outlasts_a_lost_signal_and_is_posted_once(device, photo):
    club = Club()
    club.fight(club.ann, club.bob)
    page = device(club.ann.user)
    page.goto(f"{club.url}b/1/")
    fill_in(page, photo)
    expect(page.get_by_role("img", name="You chose IMG_1.jpg")).to_be_visible()
    chosen = page.get_by_label("Photos", exact=True).evaluate("async (input) => await input.files[0].text()")
    assert len(chosen) < len(photo["buffer"]) / 2
    assert "Secret" not in chosen
    assert_sound(page)

    with posts_held(page, then_lost=True):
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.get_by_text("Sending the picture…")).to_be_visible()
    expect(page.get_by_text("Not sent.")).to_be_visible()
    expect(page.get_by_label("Caption")).to_have_value(CAPTION)

    page.get_by_role("button", name="Add", exact=True).dblclick()
    expect(page.get_by_text("Your photo has been added.")).to_be_visible()
    assert_shown_upright_and_clean(page)
    assert_sound(page)


def test_several_photos_outlast_a_refusal_and_none_is_doubled(device, photo):
    club = Club()
    filler = post(club.bob, "Filler")
    page = device(club.ann.user)
    page.goto(f"{club.url}photos/add/")
    second = photo | {"name": "IMG_2.jpg", "buffer": sideways(size=(2000, 1000))}
    field = page.get_by_label("Photos", exact=True)
    field.set_input_files([second] * 11)
    page.wait_for_function("() => document.querySelector('[type=file]').validationMessage.includes('up to 10')")
    field.set_input_files([photo])
    page.get_by_role("button", name="Add, then choose more").click()
    expect(page.get_by_text("Your photo has been added.")).to_be_visible()

    Picture.objects.filter(photo=filler).update(size=quota_bytes())
    field.set_input_files([photo, second])
    page.get_by_label("Caption").fill(CAPTION)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("IMG_2.jpg: This campaign’s pictures take up")).to_be_visible()
    expect(page.get_by_role("img", name="You chose")).to_have_count(2)
    assert_sound(page)

    Picture.objects.filter(photo=filler).delete()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_text("Your photos have been added.")).to_be_visible()
    stored = Picture.objects.order_by("pk").values_list("photo__caption", "width")
    assert list(stored) == [(CAPTION, 1200), ("", 800)]


def test_without_a_script_the_site_turns_it_upright_and_cleans_it(device, photo):
    club = Club()
    page = device(club.ann.user, java_script_enabled=False)
    page.goto(f"{club.url}photos/")
    fill_in(page, photo)
    page.get_by_role("button", name="Add", exact=True).click()
    assert_shown_upright_and_clean(page)
