"""The odds of a levy: a chart of army sizes with the stances' ceilings, and the same figures as tables."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import cycle
from math import ceil

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from campaigns.rules import points
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.levy_odds import Odds, army_sizes, changed_sizes, stance_odds
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import percent

_WIDTH = 300
_MARGIN = 10
# The y of the foot of the bars, and the height of the tallest.
_FLOOR = 136
_TALLEST = 80
_WIDEST_SLOT = 40
_MOST_LABELS = 9
_FIGURE = (
    '<div class="odds">{}<table><thead><tr><th scope="col">Stance</th><th scope="col" class="num">Open to you</th>'
    '<th scope="col" class="num">Sends troops home</th></tr></thead><tbody>{}</tbody></table>'
    '<details><summary>The chance of each army size</summary><table><thead><tr><th scope="col">Army</th>'
    '<th scope="col" class="num">Exactly this</th><th scope="col" class="num">This or more</th></tr></thead>'
    "<tbody>{}</tbody></table></details></div>"
)
_ROW = '<tr><th scope="row">{}</th><td class="num">{}</td><td class="num">{}</td></tr>'


class _ByIdentity:
    """Makes a ruleset a cache key by identity. Rulesets are loaded once and never changed."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules

    def __hash__(self) -> int:
        return id(self.rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ByIdentity) and other.rules is self.rules


def odds_chart(
    rules: Ruleset, domain: Domain | str, rank: int, esteem: int, kept: Sequence[str] = (), change: int = 0
) -> SafeString:
    """`domain` is one of the ruleset's, or its key. `kept` are the faces carried over from a battle called off.

    `change` is what a scenario adds to the levy, or takes from it.
    """
    key = domain if isinstance(domain, str) else domain.key
    return _figure(_ByIdentity(rules), key, rank, esteem, tuple(kept), change)


# Each entry keeps its ruleset alive, and the largest take over a megabyte.
@lru_cache(maxsize=48)
def _figure(
    cache_key: _ByIdentity, domain: str, rank: int, esteem: int, kept: tuple[str, ...], change: int
) -> SafeString:
    rules = cache_key.rules
    sizes = changed_sizes(rules, rules.domain(domain), army_sizes(rules, rank, esteem, kept), change)
    stances = stance_odds(rules, rules.domain(domain), rank, sizes)
    by_stance = ((odds.stance.name, _exactly(odds.is_open), _exactly(odds.sends_home)) for odds in stances)
    stance_rows = format_html_join("", _ROW, by_stance)
    size_rows = format_html_join("", _ROW, _by_size(rules, sizes))
    return format_html(_FIGURE, _chart(rules, sizes), stance_rows, size_rows)


def _by_size(rules: Ruleset, sizes: Odds) -> Iterator[tuple[str, str, str]]:
    this_or_more = Fraction(1)
    for size, chance in sizes.items():
        yield rules.amount(size), _exactly(chance), _exactly(this_or_more)
        this_or_more -= chance


def _percent(chance: Fraction) -> str:
    return percent(chance).replace(".0%", "%")


def _exactly(chance: Fraction) -> str:
    if chance in (0, 1):
        return "Always" if chance else "Never"
    if chance.denominator >= 10**9:
        return _percent(chance)
    return format_html('{}<br><small class="soft">{} in {}</small>', _percent(chance), *chance.as_integer_ratio())


def _chart(rules: Ruleset, sizes: Odds) -> SafeString:
    least = min(sizes)
    most = max(sizes)
    likeliest = max(sizes, key=sizes.__getitem__)
    # There is a slot for each whole point, with or without a bar in it.
    slots = (most - least) // points.ONE + 1
    slot_width = min((_WIDTH - 2 * _MARGIN) / slots, _WIDEST_SLOT)

    def left(size: int) -> float:
        return (_WIDTH - slot_width * slots) / 2 + (size - least) // points.ONE * slot_width

    bars = "".join(_bar(left(size), slot_width, chance / sizes[likeliest]) for size, chance in sizes.items())
    labelled = range(least, most + 1, ceil(slots / _MOST_LABELS) * points.ONE)
    strokes = [_text(left(size) + slot_width / 2, _FLOOR + 17, points.show(size)) for size in labelled]
    strokes.append(f'<g text-anchor="start">{_text(0, _FLOOR - _TALLEST - 4, _percent(sizes[likeliest]))}</g>')
    label_heights = cycle((14, 31))  # so that neighbours do not overlap
    for stance in rules.stances:
        if stance.ceiling is not None and least <= stance.ceiling < most:
            strokes.append(_ceiling(left(stance.ceiling) + slot_width, next(label_heights), f"{stance.name} ceiling"))
    words = (
        f"The chance of each army size, from {points.show(least)} to {rules.amount(most)}. "
        f"None is likelier than {rules.amount(likeliest)}, at {_percent(sizes[likeliest])}."
    )
    return SafeString(
        f'<svg viewBox="0 0 {_WIDTH} {_FLOOR + 42}" width="420" role="img" aria-label="{escape(words)}" font-size="15" '
        f'text-anchor="middle" fill="var(--soft)"><path d="M0 {_FLOOR - _TALLEST}H{_WIDTH}" stroke="var(--line)"/>'
        f'<path d="{bars}" fill="var(--accent)"/>'
        f'<path d="M0 {_FLOOR}H{_WIDTH}" stroke="var(--edge)"/>{"".join(strokes)}'
        f"{_text(_WIDTH / 2, _FLOOR + 36, f'Army size, {rules.unit}')}</svg>"
    )


def _bar(left: float, slot_width: float, share_of_tallest: Fraction) -> str:
    height = max(float(share_of_tallest) * _TALLEST, 1)
    return f"M{left + slot_width * 0.1:.1f} {_FLOOR}v-{height:.1f}h{slot_width * 0.8:.1f}V{_FLOOR}Z"


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.1f}" y="{y:g}">{escape(words)}</text>'


def _ceiling(x: float, y: float, words: str) -> str:
    is_on_the_right = x > _WIDTH / 2
    anchor = "end" if is_on_the_right else "start"
    beside = x - 4 if is_on_the_right else x + 4
    return (
        f'<path d="M{x:.1f} {y - 12}V{_FLOOR}" stroke="var(--ink)" stroke-dasharray="3 3"/>'
        f'<g fill="var(--ink)" text-anchor="{anchor}">{_text(beside, y, words)}</g>'
    )
