"""An attacker beside a defender: may he go for the flank (case 4), and is he lined up (case 3)?"""

from campaigns.rules.dba.elements import HAIR, Element, Point, gap, overlap
from campaigns.rules.dba.verdict import Verdict, figure

# How far an attacker is turned from the defender's own facing when he is square to each edge.
EDGES = {180: "front", 90: "left flank", 270: "right flank", 0: "rear"}


def judge(attacker: Element, defender: Element) -> tuple[Verdict, ...]:
    if overlap(attacker, defender):
        return (Verdict(3, "overlap", "open", "The bases are on top of each other", "Move the attacker clear."),)
    return flank_attack(attacker, defender), lining_up(attacker, defender)


def flank_attack(attacker: Element, defender: Element) -> Verdict:
    """For an attacker who begins his move here. A base that only touches the line is behind it."""
    ahead = max(-defender.sees(corner).imag for corner in attacker.corners)
    if ahead < HAIR:
        reason = "No part of its base is ahead of the defender’s front line."
        return Verdict(4, "allowed", "yes", "Starting here, it may attack the flank", reason)
    reason = f"Its base reaches {figure(ahead)} mm ahead of the defender’s front line, and must be wholly behind it."
    return Verdict(4, "forbidden", "no", "Starting here, it may not attack the flank", reason)


def lining_up(attacker: Element, defender: Element) -> Verdict:
    """For an attacker who ends his move here."""
    if (apart := gap(attacker, defender)) > HAIR:
        return _not_lined_up("apart", f"The bases are {figure(apart)} mm apart.")
    edge = EDGES.get(int((attacker.facing - defender.facing) % 360), "")
    askew = _not_lined_up("askew", "They touch, but its front edge does not lie along an edge of the defender.")
    if not edge:
        return askew
    right_end, left_end = _ends(defender, edge)
    if abs(attacker.sees(right_end).imag) > HAIR:
        return askew
    left = attacker.corners.front_left
    right = attacker.corners.front_right
    slide = min(abs(right - right_end), abs(left - left_end))
    if slide > HAIR:
        return _not_lined_up("offset", f"It is square to the {edge}, but the corners are {figure(slide)} mm out.")
    reason = f"Its front edge lies along the defender’s {edge}, and their corners meet."
    if "flank" in edge and min(defender.sees(left).imag, defender.sees(right).imag) < -HAIR:
        reason += " They meet at the defender’s rear corner only; the ruling does not say which corner it must be."
    return Verdict(3, "lined_up", "yes", "Ending here, it is lined up", reason)


def _ends(defender: Element, edge: str) -> tuple[Point, Point]:
    """The ends of an edge as someone facing it sees them: the one on his right, then the one on his left."""
    corners = defender.corners
    return {
        "front": (corners.front_left, corners.front_right),
        "right flank": (corners.front_right, corners.rear_right),
        "rear": (corners.rear_right, corners.rear_left),
        "left flank": (corners.rear_left, corners.front_left),
    }[edge]


def _not_lined_up(code: str, why: str) -> Verdict:
    return Verdict(3, code, "no", "Ending here, it is not lined up", f"{why} There is no combat.")
