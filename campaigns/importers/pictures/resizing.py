"""Having an upload decoded in a process of its own, which takes its memory with it and can be stopped."""

import os
import re
import subprocess
import sys
from pathlib import Path

import campaigns
from campaigns.importers.pictures.copies import Copies, checked
from campaigns.importers.pictures.limits import MOST_UPLOAD_BYTES, DecoderExit
from campaigns.rules.refusal import refusal

# The largest picture takes a few seconds. This leaves room for a slow or busy machine.
MOST_SECONDS = 20
SIGNATURE_BYTES = 12

_SIGNATURES = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp(he[iv][cxms]|mif1|msf1)", re.DOTALL)
_SECRET_SETTINGS = ("DOB_", "DATABASE_URL")


def refuse_at_sight(start: bytes, size: int) -> None:
    """What can be told from a file's size and its first bytes."""
    if not _SIGNATURES.match(start):
        raise refusal("not-a-picture", "That file cannot be used. Choose a JPEG, PNG, WebP or HEIC picture.")
    if size > MOST_UPLOAD_BYTES:
        raise refusal("picture-too-large", "That picture is larger than the limit of 20 MB. Choose a smaller copy.")


def resized(upload: bytes, longest_side: int) -> Copies:
    """It is slow, so never call it under a campaign's lock."""
    refuse_at_sight(upload[:SIGNATURE_BYTES], len(upload))
    try:
        decoder = _run_decoder(upload, longest_side)
    except subprocess.TimeoutExpired as error:
        raise refusal("picture-too-slow", "That picture took too long to read. Choose a smaller copy.") from error
    if decoder.returncode == DecoderExit.TOO_MANY_PIXELS:
        message = "That picture is too large. The limit is 50 megapixels, and 30,000 pixels on a side."
        raise refusal("too-many-pixels", f"{message} Choose a smaller copy.")
    if decoder.returncode:
        raise refusal("picture-damaged", "That picture could not be read. It may be damaged. Choose another copy.")
    large_length = int.from_bytes(decoder.stdout[:4])
    both = decoder.stdout[4:]
    return checked(both[:large_length], both[large_length:])


def _run_decoder(upload: bytes, longest_side: int) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [sys.executable, "-m", "campaigns.importers.pictures.decoder", str(longest_side)],
        input=upload,
        stdout=subprocess.PIPE,
        cwd=Path(campaigns.__file__).parents[1],
        env={name: value for name, value in os.environ.items() if not name.startswith(_SECRET_SETTINGS)},
        timeout=MOST_SECONDS,
        check=False,
    )
