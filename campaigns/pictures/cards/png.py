"""Turning SVG into PNG while the worker's other threads go on."""

import subprocess
import sys
from pathlib import Path

# The largest dispatch takes a second or two. This leaves room for a slow or busy machine.
MOST_SECONDS = 60


def png(svg: str) -> bytes:
    # With -P, the modules beside the script cannot hide those of the standard library.
    command = [sys.executable, "-P", str(Path(__file__).with_name("renderer.py"))]
    return subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, timeout=MOST_SECONDS, check=True).stdout
