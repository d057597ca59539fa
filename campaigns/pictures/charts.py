"""Honor as line charts in inline SVG, styled by history.css.

Horizontal positions are percentages, so a chart fills any width while its lettering keeps its size.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.pictures.arms import arms_svg

HEIGHT = 190
SHIELD = 23
MOST_LABELS = 8
MOST_DOTS = 30
MOST_GRID_STEPS = 5


class Runner(NamedTuple):
    """One line's honor earned: at the start, then after each round."""

    name: str
    arms: str
    totals: Sequence[int]


class Milestone(NamedTuple):
    """Honor earned after one event. `mark` names a promotion or a death."""

    round: int
    total: int
    mark: str = ""


def _grid_step(most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, 50 and so on that reaches `most` in a few grid lines."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * MOST_GRID_STEPS >= most)


class _ChartScale:
    def __init__(self, values: Sequence[int], columns: int) -> None:
        most = max(*values, 1)
        self.step = _grid_step(most)
        self.top = ceil(most / self.step) * self.step
        self.last_column = max(columns - 1, 1)

    def x(self, column: int) -> str:
        return f"{column * 100 / self.last_column:.1f}"

    def y(self, value: int) -> int:
        return HEIGHT - max(value, 0) * HEIGHT // self.top

    def trace(self, values: Sequence[int]) -> str:
        return " ".join(f"{self.x(column)},{self.y(value)}" for column, value in enumerate(values))

    def dot(self, column: int, value: int, kind: str, radius: int = 3) -> str:
        return f'<circle class="{kind}" cx="{self.x(column)}%" cy="{self.y(value)}" r="{radius}"/>'


def race_svg(runners: Sequence[Runner]) -> SafeString:
    """The leaders, best first, each line ending at its arms."""
    columns = len(runners[0].totals)
    scale = _ChartScale([total for runner in runners for total in runner.totals], columns)
    shield_heights = _spread([scale.y(runner.totals[-1]) for runner in runners])
    lines = []
    flags = []
    for place, (runner, shield_height) in enumerate(zip(runners, shield_heights, strict=True), 1):
        lines.append(f'<polyline class="ink-{place}" points="{scale.trace(runner.totals)}"/>')
        flags.append(_flag(runner, place, scale.y(runner.totals[-1]), shield_height))
    # The leader is drawn last, so that he is on top.
    body = f'{_stretched("".join(reversed(lines)))}<svg x="100%">{"".join(reversed(flags))}</svg>'
    standings = "; ".join(f"{runner.name} {runner.totals[-1]}" for runner in runners)
    round_ends = {number: number for number in range(columns)}
    return _chart("race", f"Honor earned, round by round. Now: {standings}.", scale, round_ends, body)


def rise_svg(milestones: Sequence[Milestone]) -> SafeString:
    """One line's honor, event by event, with its promotions and deaths marked."""
    totals = [milestone.total for milestone in milestones]
    scale = _ChartScale(totals, len(totals))
    trace = scale.trace(totals)
    area = f'<polygon class="wash" points="0,{HEIGHT} {trace} {scale.x(len(totals) - 1)},{HEIGHT}"/>'
    dots = [scale.dot(column, total, "ink-1") for column, total in enumerate(totals) if len(totals) <= MOST_DOTS]
    body = "".join([_stretched(f'{area}<polyline class="ink-1" points="{trace}"/>'), *dots, *_marks(scale, milestones)])
    round_ends = {milestone.round: column for column, milestone in enumerate(milestones)}
    marks = "".join(f" Round {each.round}: {each.mark}, at {each.total}." for each in milestones if each.mark)
    description = f"Honor earned over time, from {totals[0]} to {totals[-1]}.{marks}"
    return _chart("rise", description, scale, round_ends, body)


def _marks(scale: _ChartScale, milestones: Sequence[Milestone]) -> Iterator[str]:
    for column, milestone in enumerate(milestones):
        if milestone.mark:
            dot = scale.dot(column, milestone.total, "event", radius=6)
            place = f'x="{scale.x(column)}%" y="{scale.y(milestone.total) - 12}" text-anchor="{_anchor(scale, column)}"'
            yield f'{dot}<text class="event" {place}>{escape(milestone.mark)}</text>'


def _anchor(scale: _ChartScale, column: int) -> str:
    """How to align a label so that it stays inside the chart."""
    if column / scale.last_column > 7 / 8:
        return "end"
    return "middle" if column else "start"


def _spread(heights: Sequence[int]) -> list[int]:
    """Move shields apart, from the top down, and back up if the last would fall off the chart."""
    spread: list[int] = []
    for height in heights:
        spread.append(max(height, spread[-1] + SHIELD) if spread else height)
    return [min(height, HEIGHT - SHIELD * (len(spread) - 1 - index)) for index, height in enumerate(spread)]


def _flag(runner: Runner, number: int, height: int, shield: int) -> str:
    """The end of a line: a dot at `height`, joined to the arms and the total at the height `shield`."""
    return (
        f'<path class="lead ink-{number}" d="M0 {height}L14 {shield}"/>'
        f'<circle class="ink-{number}" cy="{height}" r="3"/>'
        f'<svg x="16" y="{shield - 10}" width="18" height="21">{arms_svg(runner.arms)}</svg>'
        f'<text class="total" x="38" y="{shield + 4}">{runner.totals[-1]}</text>'
    )


def _stretched(shapes: str) -> str:
    return f'<svg height="{HEIGHT}" viewBox="0 0 100 {HEIGHT}" preserveAspectRatio="none">{shapes}</svg>'


def _round_labels(scale: _ChartScale, round_ends: dict[int, int]) -> Iterator[str]:
    """Counting back from the last round, as many as there is room for. Round 0 is the start, and has no name."""
    stride = len(round_ends) // (MOST_LABELS + 1) + 1
    last_first = sorted(round_ends, key=round_ends.__getitem__, reverse=True)
    for number in last_first[::stride]:
        name = f"R{number}" if number else ""
        yield f'<text x="{scale.x(round_ends[number])}%" y="{HEIGHT + 20}" text-anchor="middle">{name}</text>'


def _chart(kind: str, description: str, scale: _ChartScale, round_ends: dict[int, int], body: str) -> SafeString:
    """`round_ends` gives, for each round's number, the column in which it ends."""
    grid = "".join(
        f'<line x2="100%" y1="{scale.y(value)}" y2="{scale.y(value)}"/>'
        f'<text x="-8" y="{scale.y(value) + 4}" text-anchor="end">{value}</text>'
        for value in range(0, scale.top + 1, scale.step)
    )
    labels = "".join(_round_labels(scale, round_ends))
    return SafeString(
        f'<div class="chart {kind}"><svg width="100%" height="{HEIGHT}" role="img" '
        f'aria-label="{escape(description)}"><g aria-hidden="true">{grid}{labels}{body}</g></svg></div>'
    )
