from playwright.sync_api import expect

from campaigns.models import Picture
from tests.browser.steps import follow, heading, look, press
from tests.cast import Club
from tests.pictures.samples import assert_upright_and_clean, sideways


def tap_picture(page, across, down):
    picture = page.locator(".board input")
    box = picture.bounding_box()
    picture.click(position={"x": box["width"] * across, "y": box["height"] * down})


def test_an_organizer_makes_a_map_from_a_sideways_photo(device):
    club = Club()
    page = device(club.olive.user)
    page.goto(f"{club.url}map/own/")
    photo = {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": sideways(size=(3000, 2400))}
    page.get_by_label("The picture of your map").set_input_files(photo)
    page.context.set_offline(True)
    press(page, "Upload the picture")
    expect(page.locator("#unsent")).to_be_visible()
    assert page.evaluate("id_picture.files[0].size") < len(photo["buffer"])
    page.context.set_offline(False)
    look(page, "own-map-upload")
    press(page, "Upload the picture")
    heading(page, "Place the fiefs")
    assert_upright_and_clean(bytes(Picture.objects.get().large))

    follow(page, "Paste a list of names")
    page.get_by_label("Names").fill("Ashcombe\nBirchover\nCaer Wen\nDunmow")
    press(page, "Save the list")
    for count, place in enumerate([(0.25, 0.5), (0.05, 0.04), (0.95, 0.7), (0.5, 0.9)], 1):
        tap_picture(page, *place)
        expect(page.get_by_text(f"{count} of about 20 placed")).to_be_visible()
        page.wait_for_load_state()
    look(page, "own-map-placing")
    follow(page, "Use this map")
    heading(page, "Use this map?")
    look(page, "own-map-use")
    press(page, "Use this map")
    page.wait_for_url("**/map/")
    first = club.campaign.realm.geography.fief(1)
    assert first.name == "Ashcombe"
    assert abs(first.x - 200) + abs(first.y - 500) < 10
    look(page, "own-map-in-use")

    plain = device(club.olive.user, java_script_enabled=False)
    plain.goto(f"{club.url}map/add/")
    plain.get_by_label("Name of the fief").fill("Elmet")
    plain.locator(".board input").click(position={"x": 100, "y": 250})
    expect(plain.get_by_label("% from the top")).to_have_value("20.0")
    plain.get_by_role("button", name="Add this fief").click()
    expect(plain.get_by_text("Elmet is now on the map.")).to_be_visible()
