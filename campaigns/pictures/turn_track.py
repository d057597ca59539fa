"""The turn track: a box for each turn, filled as he completes it, with a pennant where his hold ends."""

from math import ceil

from django.utils.safestring import SafeString

from campaigns.rules.words import counted

_TURNS_IN_A_ROW = 10
_COLUMN_WIDTH = 30
_ROW_HEIGHT = 45
_BOX_SIZE = 26
_PENNANT_HEIGHT = 16


def track_svg(hold: int, completed: int, played: int = 0) -> SafeString:
    """`played` is the battle's length so far. The turns of it that he missed are struck out."""
    rows = ceil(max(hold, completed, played, 1) / _TURNS_IN_A_ROW)
    boxes = "".join(_box(turn, hold, completed, played) for turn in range(1, rows * _TURNS_IN_A_ROW + 1))
    width = _TURNS_IN_A_ROW * _COLUMN_WIDTH
    height = rows * _ROW_HEIGHT
    words = f"{counted(completed, 'turn')} completed, against a hold of {hold}"
    return SafeString(
        f'<svg class="track" viewBox="0 0 {width} {height}" width="{width}" role="img" aria-label="{words}" '
        f'fill="currentColor" font-size="15" text-anchor="middle">{boxes}</svg>'
    )


def _box(turn: int, hold: int, completed: int, played: int) -> str:
    row, column = divmod(turn - 1, _TURNS_IN_A_ROW)
    x = column * _COLUMN_WIDTH + 2
    y = row * _ROW_HEIGHT + _PENNANT_HEIGHT + 1
    done = turn <= completed
    edge = f'stroke-width="{2 if done else 1}"'
    if turn > hold and not done:
        edge += ' stroke-dasharray="2 3"'
    weight = ' font-weight="700"' if done else ""
    strokes = (
        f'<rect x="{x}" y="{y}" width="{_BOX_SIZE}" height="{_BOX_SIZE}" rx="4" fill-opacity="{0.25 if done else 0}" '
        f'stroke="currentColor" {edge}/><text x="{x + _BOX_SIZE // 2}" y="{y + 18}"{weight}>{turn}</text>'
    )
    if completed < turn <= played:
        strokes += f'<path d="M{x + 3} {y + _BOX_SIZE - 3}l20-20" stroke="currentColor"/>'
    pennant = ""
    if turn == hold:
        pennant = f'<path d="M{x + _BOX_SIZE} {y + 4}V{y - _PENNANT_HEIGHT}h-1.5l-11 5 11 5V{y + 2}Z"/>'
        if column > 0:  # in the first, the word would fall off the left edge
            pennant += f'<text x="{x + 11}" y="{y - 3}" text-anchor="end">hold</text>'
    return f'<g data-turn="{turn}">{strokes}</g>{pennant}'
