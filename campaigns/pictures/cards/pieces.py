"""What every card is made of: its colours, its parchment, shields, and blocks that stack."""

from collections.abc import Iterable
from typing import NamedTuple

from campaigns.pictures.arms import PAINTS, RIM, arms_shapes
from campaigns.pictures.cards.lettering import Box
from campaigns.pictures.charges import OUTLINES

# Those of the site's light theme.
PAGE = "#f3ead6"
CARD = "#fbf6e9"
LINE = "#d5c5a1"
INK = "#291f16"
SOFT = "#63533d"
CRIMSON = "#8e1c20"
DARK_CRIMSON = "#6d1417"
CREAM = "#fff8ea"
GOLD = "#c9992e"
PALE_GOLD = "#efd089"
GOLD_WASH = "#f3e3b3"
GREEN = "#2b5f33"
FACTION_PAINTS = {
    "red": PAINTS["gules"],
    "blue": PAINTS["azure"],
    "green": PAINTS["vert"],
    "gold": PAINTS["or"],
    "purple": PAINTS["purpure"],
    "black": PAINTS["sable"],
}


class Block(NamedTuple):
    """Shapes that are drawn from the origin down."""

    height: float
    shapes: str = ""


def moved(shapes: str, x: float, y: float) -> str:
    return f'<g transform="translate({x:.1f} {y:.1f})">{shapes}</g>'


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    top = 0.0
    shapes = ""
    for block in blocks:
        shapes += moved(block.shapes, 0, top)
        top += block.height + gap
    return Block(max(top - gap, 0), shapes)


def rectangle(box: Box, fill: str = "none", *, edge: str = "none", thickness: float = 2, radius: float = 0) -> str:
    return (
        f'<rect x="{box.left:.1f}" y="{box.top:.1f}" width="{box.width:.1f}" height="{box.height:.1f}" rx="{radius}" '
        f'fill="{fill}" stroke="{edge}" stroke-width="{thickness}"/>'
    )


def shield(arms: str, x: float, y: float, height: float, rim: str = RIM) -> str:
    """With its middle at the point."""
    placing = f"translate({x:.1f} {y:.1f})scale({height / 28:.3f})translate(-12 -14)"
    return f'<g transform="{placing}">{arms_shapes(arms, rim)}</g>'


def emblem(charge: str, x: float, y: float, size: float, colour: str) -> str:
    """One of the charges of heraldry, with its middle at the point."""
    placing = f"translate({x:.1f} {y:.1f})scale({size / 100:.3f})"
    return f'<path transform="{placing}" d="{OUTLINES[charge]}" fill="{colour}" fill-rule="evenodd"/>'


def crossed_swords(x: float, y: float, size: float, colour: str) -> str:
    sword = (
        f'<path d="M0-50 4-41V26H-4V-41z" fill="{PAINTS["argent"]}"/><path d="M-2 30h4v14h-4z" fill="{colour}"/>'
        f'<path d="M-13 26h26v5h-26zM0 42a4 4 0 1 0 .1 0z" fill="{GOLD}"/>'
    )
    both = "".join(f'<g transform="rotate({turn})">{sword}</g>' for turn in (38, -38))
    placing = f"translate({x} {y})scale({size / 100})"
    return f'<g transform="{placing}" stroke="{colour}" stroke-width="1.6" stroke-linejoin="round">{both}</g>'


def band(width: float, height: float) -> str:
    """The head of a card: crimson, with a faint lattice and an embattled gold foot."""
    lattice = (
        '<pattern id="lattice" width="72" height="72" patternUnits="userSpaceOnUse">'
        f'<path d="M0 36 36 0 72 36 36 72z" fill="none" stroke="{DARK_CRIMSON}" stroke-width="2" opacity=".55"/>'
        f"{emblem('cinquefoil', 36, 36, 18, DARK_CRIMSON + '88')}</pattern>"
    )
    whole = Box(0, 0, width, height)
    battlements = f'<path d="M12 {height + 11}H{width}" stroke="{GOLD}" stroke-width="12" stroke-dasharray="24"/>'
    foot = rectangle(Box(0, height, width, 6), GOLD)
    return lattice + rectangle(whole, CRIMSON) + rectangle(whole, "url(#lattice)") + foot + battlements


def document(width: int, height: int, shapes: str, background: str = PAGE) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="Vollkorn">'
        f"{rectangle(Box(0, 0, width, height), background)}{shapes}</svg>"
    )
