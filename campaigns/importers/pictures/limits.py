"""Which pictures are taken, and how large their copies are."""

from enum import IntEnum

MOST_UPLOAD_BYTES = 20 * 2**20
# A camera that is sold as having 50 megapixels has a few more.
MOST_PIXELS = 51_000_000
LONGEST_UPLOAD_SIDE = 30_000

# The longer side of each copy, in pixels. A map's large copy must keep its lettering legible.
MAP_SIDE = 2560
PHOTO_SIDE = 1600
SMALL_SIDE = 640
MOST_COPY_BYTES = 3_000_000


class DecoderExit(IntEnum):
    """The decoder's exit status when it refuses a picture."""

    DAMAGED = 10
    TOO_MANY_PIXELS = 11
