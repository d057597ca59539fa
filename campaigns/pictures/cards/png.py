"""Turning SVG into PNG while the worker's other threads go on."""

import io
import subprocess
import sys
from pathlib import Path

# The largest dispatch takes about a second. This leaves room for a slow or busy machine.
MOST_SECONDS = 60


def png(svg: str) -> bytes:
    # With -P, the modules beside the script cannot hide those of the standard library.
    command = [sys.executable, "-P", str(Path(__file__).with_name("renderer.py"))]
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, timeout=MOST_SECONDS, check=True).stdout


def _in_few_colours(svg: str) -> bytes:
    """In 256 colours, at a third of the size. Flat paint and lettering look the same; a photograph would not."""
    from PIL import Image  # noqa: PLC0415

    drawn = Image.open(io.BytesIO(png(svg))).convert("RGB")
    written = io.BytesIO()
    drawn.quantize(method=Image.Quantize.FASTOCTREE).save(written, "PNG")
    return written.getvalue()


def card_png(svg: str) -> bytes:
    """A card that holds a club's own map keeps all its colours."""
    return png(svg) if "<image" in svg else _in_few_colours(svg)
