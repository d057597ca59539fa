"""Lines with no more detail than a small map can show."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

# A rough map is this many steps of its grid across, so no point moves by a pixel on a phone.
GRID_STEPS = 260
_LONGEST_SHORT_PATH = 1000
# As a generated realm has them: a start, and then lines (l) or short curves (q), each relative to the last.
_STRETCH = re.compile(r"M(\d{1,5}) (\d{1,5})([lq])(-?\d{1,5}(?:[ -]\d{1,5})+)(z?)")
_NUMBER = re.compile(r"-?\d+")


def grid_step(width: int) -> int:
    return max(1, round(width / GRID_STEPS))


def on_grid(path: str, step: int) -> str:
    """With each corner on a grid, it compresses far better, and neighbours still meet."""
    if step == 1:
        return path
    return _snapped_short(path, step) if len(path) <= _LONGEST_SHORT_PATH else _snapped_long(path, step)


def _snapped(path: str, step: int) -> str:
    """An imported realm may have paths of another form, which are left as they are."""
    if _STRETCH.sub("", path):
        return path
    return _STRETCH.sub(lambda stretch: _snapped_stretch(stretch, step), path)


# Apart, so that long paths cannot fill the memory.
_snapped_short = lru_cache(maxsize=2048)(_snapped)
_snapped_long = lru_cache(maxsize=32)(_snapped)


def _snapped_stretch(stretch: re.Match[str], step: int) -> str:
    """A curve becomes a line to its end."""
    start_x, start_y, command, data, closing = stretch.groups()
    numbers = [int(number) for number in _NUMBER.findall(data)]
    across, down = (numbers[0::2], numbers[1::2]) if command == "l" else (numbers[2::4], numbers[3::4])
    xs = [round(x / step) * step for x in accumulate(across, initial=int(start_x))]
    ys = [round(y / step) * step for y in accumulate(down, initial=int(start_y))]
    moves = [(to_x - x, to_y - y) for (x, y), (to_x, to_y) in pairwise(zip(xs, ys, strict=False))]
    written = " ".join(f"{x} {y}" for x, y in moves if x or y).replace(" -", "-")
    return f"M{xs[0]} {ys[0]}l{written or '0 0'}{closing}"
