import io

import pytest
from PIL import Image, ImageCms

from campaigns.importers.pictures import resizing
from campaigns.importers.pictures.copies import checked
from campaigns.importers.pictures.limits import MOST_UPLOAD_BYTES
from campaigns.importers.pictures.resizing import resized
from tests.cast import refused
from tests.pictures.samples import assert_upright_and_clean, plain_copies, saved, sideways


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_sideways_picture_with_a_location_comes_out_upright_small_and_clean(kind):
    copies = resized(sideways(kind), 60)
    assert (copies.width, copies.height) == (40, 60)
    assert_upright_and_clean(copies.large)
    assert_upright_and_clean(copies.small)


def profile_with_red_and_blue_swapped():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", {}, (255, 255, 255)),
        ("I;16", 0x8080, "PNG", {}, (128, 128, 128)),
        ("CMYK", (0, 255, 255, 0), "JPEG", {"icc_profile": b"damaged"}, (255, 0, 0)),
        ("RGB", "red", "PNG", {"icc_profile": profile_with_red_and_blue_swapped()}, (0, 0, 255)),
    ],
    ids=["transparent", "16-bit", "cmyk", "profile"],
)
def test_colours_become_srgb(mode, colour, kind, options, expected):
    copies = resized(saved(Image.new(mode, (32, 32), colour), kind, **options), 60)
    assert Image.open(io.BytesIO(copies.large)).getpixel((9, 9)) == pytest.approx(expected, abs=6)


@pytest.mark.parametrize(
    ("upload", "code"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not-a-picture"),
        (lambda: saved(Image.new("P", (9, 9)), "GIF"), "not-a-picture"),
        (lambda: sideways().ljust(MOST_UPLOAD_BYTES + 1), "picture-too-large"),
        (lambda: sideways()[:-200], "picture-damaged"),
        (lambda: saved(Image.new("1", (8000, 7000)), "PNG"), "too-many-pixels"),
    ],
)
def test_anything_else_is_refused(upload, code):
    with refused(code):
        resized(upload(), 60)


def test_a_slow_decoder_is_stopped(monkeypatch):
    monkeypatch.setattr(resizing, "MOST_SECONDS", 0.001)
    with refused("picture-too-slow"):
        resized(sideways(), 60)


def test_a_stored_copy_has_no_room_for_anything_else():
    good = plain_copies().large
    too_wide = saved(Image.new("RGB", (2561, 1)), "WEBP")
    for bad in (b"", good[:-2], good + b"<script>", sideways("WEBP"), sideways("PNG"), too_wide):
        with refused("picture-copy"):
            checked(bad, good)
