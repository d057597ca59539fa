"""Turning SVG into PNG while the worker's other threads go on."""

import subprocess
import sys
from pathlib import Path

# The largest dispatch takes about a second. This leaves room for a slow or busy machine.
MOST_SECONDS = 60


def png(svg: str, *, few_colours: bool = False) -> bytes:
    """With `few_colours` it has 256, at a third of the size. Flat paint looks the same; a photograph would not."""
    # With -P, the modules beside the script cannot hide those of the standard library.
    command = [sys.executable, "-P", str(Path(__file__).with_name("renderer.py"))]
    if few_colours:
        command.append("--few-colours")
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, timeout=MOST_SECONDS, check=True).stdout


def card_png(svg: str) -> bytes:
    """A card that holds a club's own map keeps all its colours."""
    return png(svg, few_colours="<image" not in svg)
