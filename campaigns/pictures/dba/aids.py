"""The pictures of the DBA aids, drawn from the positions that the rules have judged."""

from django.utils.safestring import SafeString

from campaigns.pictures.dba.tabletop import arrow, base, diagram, label, line, struck_out
from campaigns.rules.dba.about_face import Footprint, Move
from campaigns.rules.dba.elements import Element

# What the player drags to turn the attacker.
HANDLE = '<line class="stalk" y2="-17"/><circle class="handle" cy="-22" r="5"/>'


def contact_diagram(attacker: Element, defender: Element) -> SafeString:
    return diagram(
        "-110 -75 220 165",
        f"The defender faces up the table. The attacker is {attacker.x:g} mm across and {attacker.y:g} mm back, "
        f"turned {attacker.facing:g}°.",
        '<rect class="behind" x="-200" width="400" height="90"/>',
        line(-200, 200),
        label(-107 - 7j, "ahead of the line", "start"),
        label(-107 + 83j, "behind the line", "start"),
        base(defender, "enemy", "enemy"),
        base(attacker, "own movable", extra=HANDLE),
    )


def about_face_diagram(move: Move) -> SafeString:
    if move.marched is None or move.end is None:
        stays = base(move.start, "own") + arrow(34 + 0j, 34 + 30j, 60 + 15j) + struck_out(Element(48, 7, 0, 16))
        return diagram("-110 -30 220 100", "The element stays as it was.", stays)
    distance = move.marched.y
    strokes = [base(move.start, "was"), line(-100, 100), label(-107 - 7j, "old front edge", "start")]
    if move.end.facing != move.marched.facing:
        strokes += [base(move.marched, "was")]
    strokes.append(base(move.end, "own"))
    if distance > 1:
        strokes += [line(20 + distance * 1j, 66 + distance * 1j), arrow(60 + 0j, 60 + distance * 1j)]
        strokes += [label(64 + max(distance / 2, 6) * 1j, f"{distance:.0f} mm", "start")]
    corner_ys = [corner.imag for element in (move.start, move.marched, move.end) for corner in element.corners]
    top = min(corner_ys) - 16
    height = max(max(corner_ys) + 14 - top, 110)
    return diagram(f"-110 {top:.0f} 220 {height:.0f}", move.verdict.headline, *strokes)


def footprint_diagram(footprint: Footprint) -> SafeString:
    """The base and its men at one scale, whichever of them is the deeper."""
    scale = min(180 / footprint.base_width, 110 / max(footprint.base_depth, footprint.depth_on_base))
    width = scale * footprint.base_width
    depth = scale * footprint.base_depth
    men = scale * footprint.depth_on_base
    across = f'x="{-width / 2:.1f}" width="{width:.1f}"'
    return diagram(
        f"-110 -20 220 {max(depth, men) + 40:.0f}",
        footprint.verdict.headline,
        f'<g class="base was"><rect {across} height="{depth:.1f}"/></g>',
        f'<rect class="men" {across} height="{max(men, 0.5):.1f}"/>',
        label(-9j, f"the men: {footprint.frontage:,} × {footprint.depth:,} ft"),
        label((max(depth, men) + 9) * 1j, f"the base: {footprint.base_width} × {footprint.base_depth} mm"),
    )
