"""Honor as line charts in inline SVG, styled by history.css.

Across, everything is placed by percentage, so a chart fills any width while its lettering keeps its size.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from campaigns.pictures.arms import arms_svg

HEIGHT = 190
SHIELD = 23
MOST_LABELS = 8
MOST_DOTS = 30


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


class _ChartScale:
    def __init__(self, values: Sequence[int], columns: int) -> None:
        most = max(*values, 1)
        self.step: int = next(s for power in count() for m in (1, 2, 5) if (s := m * 10**power) * 5 >= most)
        self.top: int = -(-most // self.step) * self.step
        self.last = max(columns - 1, 1)

    def x(self, column: int) -> str:
        return f"{column * 100 / self.last:.1f}"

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
    ranked = list(enumerate(runners, 1))[::-1]
    lines = "".join(f'<polyline class="ink-{n}" points="{scale.trace(runner.totals)}"/>' for n, runner in ranked)
    ends = _spread([scale.y(runner.totals[-1]) for runner in runners])
    flags = "".join(_flag(runner, n, scale.y(runner.totals[-1]), ends[n - 1]) for n, runner in ranked)
    told = "; ".join(f"{runner.name} {runner.totals[-1]}" for runner in runners)
    body = f'{_stretched(lines)}<svg x="100%">{flags}</svg>'
    return _chart("race", f"Honor earned, round by round. Now: {told}.", scale, list(enumerate(range(columns))), body)


def rise_svg(milestones: Sequence[Milestone]) -> SafeString:
    """One line's honor, event by event, with its promotions and deaths marked."""
    totals = [milestone.total for milestone in milestones]
    scale = _ChartScale(totals, len(totals))
    trace = scale.trace(totals)
    area = f'<polygon class="wash" points="0,{HEIGHT} {trace} {scale.x(len(totals) - 1)},{HEIGHT}"/>'
    dots = [scale.dot(column, total, "ink-1") for column, total in enumerate(totals) if len(totals) <= MOST_DOTS]
    body = "".join([_stretched(f'{area}<polyline class="ink-1" points="{trace}"/>'), *dots, *_marks(scale, milestones)])
    last_of_round = {milestone.round: column for column, milestone in enumerate(milestones)}
    marks = "".join(f" Round {m.round}: {m.mark}, at {m.total}." for m in milestones if m.mark)
    told = f"Honor earned over time, from {totals[0]} to {totals[-1]}.{marks}"
    return _chart("rise", told, scale, sorted((column, n) for n, column in last_of_round.items()), body)


def _marks(scale: _ChartScale, milestones: Sequence[Milestone]) -> Iterator[str]:
    for column, (_, total, mark) in enumerate(milestones):
        if mark:
            anchor = "end" if column * 8 > scale.last * 7 else "middle" if column else "start"
            place = f'x="{scale.x(column)}%" y="{scale.y(total) - 12}" text-anchor="{anchor}"'
            yield f'{scale.dot(column, total, "event", 6)}<text class="event" {place}>{escape(mark)}</text>'


def _spread(heights: Sequence[int]) -> list[int]:
    """Move shields apart, from the top down, and back up if the last would fall off the chart."""
    spread: list[int] = []
    for height in heights:
        spread.append(max(height, spread[-1] + SHIELD) if spread else height)
    return [min(height, HEIGHT - SHIELD * (len(spread) - 1 - index)) for index, height in enumerate(spread)]


def _flag(runner: Runner, number: int, height: int, shield: int) -> str:
    return (
        f'<path class="lead ink-{number}" d="M0 {height}L14 {shield}"/>'
        f'<circle class="ink-{number}" cy="{height}" r="3"/>'
        f'<svg x="16" y="{shield - 10}" width="18" height="21">{arms_svg(runner.arms)}</svg>'
        f'<text class="total" x="38" y="{shield + 4}">{runner.totals[-1]}</text>'
    )


def _stretched(shapes: str) -> str:
    return f'<svg height="{HEIGHT}" viewBox="0 0 100 {HEIGHT}" preserveAspectRatio="none">{shapes}</svg>'


def _chart(kind: str, told: str, scale: _ChartScale, rounds: Sequence[tuple[int, int]], body: str) -> SafeString:
    """`rounds` pairs a column with the number of the round that ends there."""
    grid = "".join(
        f'<line x2="100%" y1="{scale.y(value)}" y2="{scale.y(value)}"/>'
        f'<text x="-8" y="{scale.y(value) + 4}" text-anchor="end">{value}</text>'
        for value in range(0, scale.top + 1, scale.step)
    )
    labels = "".join(
        f'<text x="{scale.x(column)}%" y="{HEIGHT + 20}" text-anchor="middle">{f"R{number}" if number else ""}</text>'
        for column, number in rounds[:: -(len(rounds) // (MOST_LABELS + 1) + 1)]
    )
    return SafeString(
        f'<div class="chart {kind}"><svg width="100%" height="{HEIGHT}" role="img" '
        f'aria-label="{escape(told)}"><g aria-hidden="true">{grid}{labels}{body}</g></svg></div>'
    )
