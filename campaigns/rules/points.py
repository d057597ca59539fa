"""Exact points. They are held as integer hundredths of the ruleset's unit, so that halves add up."""

import re
from fractions import Fraction

ONE = 100
MOST = 100_000 * ONE
_GLYPHS = {25: "¼", 50: "½", 75: "¾"}
_NUMBER = re.compile(r"(?P<decimal>\d{1,9}([.,]\d{1,2}0*)?|[.,]\d{1,2})|((?P<whole>\d{1,9}) +)?(?P<part>\d/[1-9])")


def parse(text: str) -> int:
    """Read `20`, `20.5`, `20,5`, `20 1/2` or `20½` as hundredths."""
    plain = text.replace("¼", " 1/4").replace("½", " 1/2").replace("¾", " 3/4").replace("⁄", "/").strip()
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", plain):
        raise ValueError(f"“{plain}” could be thousands or a fraction; write it with at most two decimals")
    found = _NUMBER.fullmatch(plain)
    if not found:
        raise ValueError(f"“{text.strip()[:30]}” is not a number of points, such as 2, 0.5 or ½")
    if found["decimal"]:
        value = Fraction(found["decimal"].replace(",", ".")) * ONE
    else:
        value = (int(found["whole"] or 0) + Fraction(found["part"])) * ONE
    if value.denominator != 1:
        raise ValueError(f"“{text.strip()}” is finer than a hundredth of a point")
    if value > MOST:
        raise ValueError(f"“{text.strip()}” is more than the limit of {MOST // ONE} points")
    return int(value)


def show(points: int) -> str:
    """Write hundredths for a reader: `20½`."""
    if points < 0:
        return "−" + show(-points)
    whole, part = divmod(points, ONE)
    if part in _GLYPHS:
        return f"{whole or ''}{_GLYPHS[part]}"
    return f"{whole}.{part:02d}".rstrip("0") if part else str(whole)


def number(points: int) -> int | float:
    """Write hundredths for a JSON or TOML file. Never compute with the result."""
    return points // ONE if points % ONE == 0 else points / ONE


def halve(amount: int, *, round_up: bool) -> int:
    return (amount + 1) // 2 if round_up else amount // 2
