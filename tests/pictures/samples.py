"""Pictures that the tests draw for themselves."""

import io

import pillow_heif
from PIL import ExifTags, Image

from campaigns.importers.pictures.copies import checked

TURNED_LEFT = 6


def saved(image, kind, **options):
    pillow_heif.register_heif_opener()
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def sideways(kind="JPEG", size=(120, 80)):
    """With a location in it. Upright, its top half is red and its bottom half blue."""
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = TURNED_LEFT
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Secret Lane"}
    return saved(image, kind, exif=exif.tobytes())


def assert_upright_and_clean(copy):
    image = Image.open(io.BytesIO(copy))
    assert image.height > image.width
    red, _, blue = image.getpixel((image.width // 2, 5))
    assert red > 200 > blue
    assert not {"exif", "xmp", "icc_profile"} & image.info.keys()
    assert b"Secret" not in copy


def plain_copies():
    """Made without the decoder, which is slow to start."""
    copy = saved(Image.new("RGB", (200, 100), "tan"), "WEBP")
    return checked(copy, copy)
