"""SVG in, PNG out. `png` runs this as a process of its own.

resvg holds the GIL while it draws, and a large picture's pixels would swell the worker.
"""

import io
import sys
from pathlib import Path

import resvg_py


def _in_few_colours(drawn: bytes) -> bytes:
    from PIL import Image  # noqa: PLC0415

    written = io.BytesIO()
    Image.open(io.BytesIO(drawn)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(written, "PNG")
    return written.getvalue()


if __name__ == "__main__":
    fonts = [str(Path(__file__).with_name("fonts"))]
    svg = sys.stdin.buffer.read().decode()
    picture = bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_dirs=fonts, font_family="Vollkorn"))
    sys.stdout.buffer.write(_in_few_colours(picture) if "--few-colours" in sys.argv else picture)
