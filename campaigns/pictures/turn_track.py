"""The turn track: a box for each turn, filled as he completes it, with a pennant where his hold ends."""

from django.utils.safestring import SafeString

from campaigns.rules.words import counted

_ACROSS, _STEP, _BOX, _ROW, _FLAG = 10, 30, 26, 43, 14


def track_svg(hold: int, completed: int, played: int = 0) -> SafeString:
    """`played` is the battle's length so far. The turns of it that he missed are struck out."""
    rows = -(-max(hold, completed, played, 1) // _ACROSS)
    boxes = "".join(_box(turn, hold, completed, played) for turn in range(1, rows * _ACROSS + 1))
    width, height = _ACROSS * _STEP, rows * _ROW
    words = f"{counted(completed, 'turn')} completed, against a hold of {hold}"
    return SafeString(
        f'<svg class="track" viewBox="0 0 {width} {height}" width="{width}" role="img" aria-label="{words}" '
        f'fill="currentColor" font-size="13" text-anchor="middle">{boxes}</svg>'
    )


def _box(turn: int, hold: int, completed: int, played: int) -> str:
    row, column = divmod(turn - 1, _ACROSS)
    x, y, done = column * _STEP + 2, row * _ROW + _FLAG + 1, turn <= completed
    edge = f'stroke-width="{2 if done else 1}"' + ("" if done or turn <= hold else ' stroke-dasharray="2 3"')
    weight = ' font-weight="700"' if done else ""
    strokes = (
        f'<rect x="{x}" y="{y}" width="{_BOX}" height="{_BOX}" rx="4" fill-opacity="{0.25 if done else 0}" '
        f'stroke="currentColor" {edge}/><text x="{x + _BOX // 2}" y="{y + 18}"{weight}>{turn}</text>'
    )
    if completed < turn <= played:
        strokes += f'<path d="M{x + 3} {y + _BOX - 3}l20-20" stroke="currentColor"/>'
    pennant = ""
    if turn == hold:
        pennant = f'<path d="M{x + _BOX} {y + 4}V{y - _FLAG}h-1.5l-11 5 11 5V{y + 2}Z"/>'
        pennant += f'<text x="{x + 11}" y="{y - 5}" font-size="10" text-anchor="end">hold</text>' if column else ""
    return f'<g data-turn="{turn}">{strokes}</g>{pennant}'
