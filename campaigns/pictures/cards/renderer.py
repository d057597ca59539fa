"""SVG in, PNG out. `png` runs this as a process of its own, because resvg holds the GIL while it draws."""

import sys
from pathlib import Path

import resvg_py

if __name__ == "__main__":
    fonts = [str(Path(__file__).with_name("fonts"))]
    svg = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_dirs=fonts, font_family="Vollkorn"))
