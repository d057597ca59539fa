"""The program that decodes one upload, and the only module that imports Pillow.

It reads the upload from its input. It writes the length of the large copy in four bytes, and then both copies.
"""

import ctypes
import io
import math
import sys
import warnings
from contextlib import suppress

import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, _webp

from campaigns.importers.pictures.limits import (
    LONGEST_UPLOAD_SIDE,
    MOST_COPY_BYTES,
    MOST_PIXELS,
    SMALL_SIDE,
    DecoderExit,
)

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_QUALITIES = (82, 55, 20, 0)
# A colour profile fits only its own kind of picture, so grey and CMYK stay so until it has been applied.
_WORKING_MODES = {"1": "L", "L": "L", "LA": "L", "I;16": "L", "CMYK": "CMYK"}
_ROWS_IN_A_STRIP = 128
_MOST_MEMORY = 2**30
_UNREADABLE = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, MemoryError)


def main() -> int:
    _limit_memory()
    warnings.simplefilter("ignore")
    pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    try:
        picture = _decoded(sys.stdin.buffer.read(), longest_side=int(sys.argv[1]))
    except Image.DecompressionBombError:
        return DecoderExit.TOO_MANY_PIXELS
    except _UNREADABLE:
        return DecoderExit.DAMAGED
    large = _encoded(picture)
    picture.thumbnail((SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS)
    sys.stdout.buffer.write(len(large).to_bytes(4) + large + _encoded(picture))
    return 0


def _limit_memory() -> None:
    """A file that lies about its size must not take the machine's memory."""
    if sys.platform == "linux":
        import resource  # noqa: PLC0415

        with suppress(ValueError):  # The host's own limit is lower.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _decoded(upload: bytes, longest_side: int) -> Image.Image:
    """Upright, in sRGB, and no larger than asked."""
    source = Image.open(io.BytesIO(upload), formats=_FORMATS)
    if source.width * source.height > MOST_PIXELS or max(source.size) > LONGEST_UPLOAD_SIDE:
        raise Image.DecompressionBombError
    scale = min(longest_side / max(source.size), 1)
    size = (round(source.width * scale) or 1, round(source.height * scale) or 1)
    source.draft(None, size)
    reduced = _reduced(_pixels(source, upload), factor=max(max(source.size) // longest_side, 1))
    profile = source.info.get("icc_profile")
    orientation = _orientation(source)
    source.close()
    picture = _in_srgb(reduced.resize(size, Image.Resampling.LANCZOS), profile)
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(picture, in_place=True)
    picture.info.clear()
    return picture


def _pixels(source: Image.Image, upload: bytes) -> Image.Image:
    pixels = _still_webp(upload, source.size) if source.format == "WEBP" else None
    if pixels:
        return pixels
    source.load()
    return source


def _still_webp(upload: bytes, size: tuple[int, int]) -> Image.Image | None:
    """Pillow holds a WebP picture four times over, and the libwebp that it comes with holds it once.

    None if the picture is animated or damaged, or if the library is hidden inside Pillow, as it is on Windows.
    """
    decode = getattr(ctypes.CDLL(_webp.__file__), "WebPDecodeRGBAInto", None)
    if not decode:
        return None
    decode.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
    decode.restype = ctypes.c_void_p
    width, height = size
    stride = width * len("RGBA")
    pixels = ctypes.create_string_buffer(stride * height)
    if not decode(upload, len(upload), pixels, len(pixels), stride):
        return None
    return Image.frombuffer("RGBA", size, pixels, "raw", "RGBA", 0, 1)  # type: ignore[arg-type]


def _orientation(source: Image.Image) -> object:
    """Damaged metadata does not spoil a picture. A HEIC picture is upright already, and says so."""
    with suppress(*_UNREADABLE):
        return source.getexif().get(ExifTags.Base.Orientation, 1)
    return 1


def _reduced(source: Image.Image, factor: int) -> Image.Image:
    """It goes a strip at a time, since converting the whole would double the memory."""
    mode = _WORKING_MODES.get(source.mode, "RGB")
    reduced = Image.new(mode, (math.ceil(source.width / factor), math.ceil(source.height / factor)))
    step = _ROWS_IN_A_STRIP * factor
    for top in range(0, source.height, step):
        strip = source.crop((0, top, source.width, min(top + step, source.height)))
        reduced.paste(_opaque(strip).convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _opaque(strip: Image.Image) -> Image.Image:
    """With 8 bits to a channel. What is transparent becomes white, so that dark ink shows in the dark theme."""
    if strip.mode == "I;16":
        return strip.point(lambda value: value / 257)
    if strip.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", strip.size, "white"), strip.convert("RGBA"))
    return strip


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    """A picture with no usable profile is taken to be in sRGB, as browsers take it."""
    converted = None
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):
            own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            converted = ImageCms.profileToProfile(picture, own, ImageCms.createProfile("sRGB"), outputMode="RGB")
    return converted or picture.convert("RGB")


def _encoded(picture: Image.Image) -> bytes:
    """At the best quality that fits."""
    for quality in _QUALITIES:
        copy = io.BytesIO()
        picture.save(copy, "WEBP", quality=quality, method=2)
        if copy.tell() <= MOST_COPY_BYTES:
            break
    return copy.getvalue()


if __name__ == "__main__":
    sys.exit(main())
