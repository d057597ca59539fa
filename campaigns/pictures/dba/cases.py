"""The right and the wrong move of each DBA ruling, drawn. A point is a complex number: `38 + 57j` is x 38, y 57."""

from functools import cache

from django.utils.safestring import SafeString

from campaigns.pictures.dba.tabletop import arrow, base, diagram, label, line, ring, struck_out
from campaigns.rules.dba.cases import Case
from campaigns.rules.dba.elements import Element


def _group(right: bool) -> list[str]:
    start = 50 if right else 32
    drift = 0 if right else 38
    return [
        base(Element(x, 78), "was") + base(Element(x + drift, 16), "own") + arrow(x + 70j, x + drift + 36j)
        for x in (start, start + 40)
    ]


def _wheel(right: bool) -> list[str]:
    if right:
        start = Element(62, 62)
        return [base(start, "was"), base(start.wheeled(70), "own"), ring(82 + 62j), arrow(38 + 57j, 50 + 26j, 38 + 38j)]
    return [base(Element(70, 50), "was"), base(Element(77.5, 57.5, 90), "own"), arrow(58 + 28j, 101 + 48j, 92 + 16j)]


def _line_up(right: bool) -> list[str]:
    enemy = base(Element(70, 46, 180), "enemy")
    if right:
        return [enemy, base(Element(70, 46), "own"), ring(50 + 46j), ring(90 + 46j), arrow(70 + 92j, 70 + 67j)]
    askew = Element(80.1, 54.5, 25)
    return [enemy, base(askew, "own"), ring(askew.corners.front_left), arrow(askew.point(0, 44), askew.point(0, 21))]


def _flank(right: bool) -> list[str]:
    both = [line(4 + 46j, 136 + 46j), base(Element(34, 46), "enemy"), base(Element(54, 66, 270), "own")]
    if right:
        return [*both, base(Element(112, 74, 270), "was"), arrow(105 + 74j, 74 + 67j)]
    return [*both, base(Element(104, 24, 180), "was"), arrow(104 + 31j, 74 + 66j, 104 + 66j)]


def _about_face(right: bool) -> list[str]:
    start = base(Element(50, 16), "was")
    if right:
        ruler = [line(70 + 16j, 98 + 16j), line(70 + 90j, 98 + 90j), arrow(88 + 16j, 88 + 90j)]
        return [start, base(Element(50, 90, 180), "own"), *ruler, label(113 + 52j, "move")]
    return [start, base(Element(50, 75), "own"), arrow(50 + 36j, 50 + 66j)]


def _follow_up(right: bool) -> list[str]:
    winner = "Kn" if right else "Sp"
    return [
        base(Element(62, 62, 0, 22), "was"),
        base(Element(62, 40, 180, 22), "enemy"),
        base(Element(62, 40, 0, 22), "own", winner),
        arrow(96 + 78j, 96 + 46j),
    ]


def _warband(right: bool) -> list[str]:
    strokes = []
    for x, loser in ((37, "Bd"), (103, "Bw")):
        destroyed = loser == ("Bd" if right else "Bw")
        if destroyed:
            place = Element(x, 60, 180, 20)
            strokes += [base(place, "was", loser), struck_out(place)]
        else:
            strokes += [base(Element(x, 30, 180, 20), "enemy", loser), arrow(x + 54j, x + 37j)]
        strokes.append(base(Element(x, 60, 0, 20), "own", "Wb"))
        strokes.append(label(x + 94j, "destroyed" if destroyed else "recoils"))
    return strokes


SCENES = {1: _group, 2: _wheel, 3: _line_up, 4: _flank, 5: _about_face, 6: _follow_up, 7: _warband}


@cache
def case_diagram(case: Case, *, right: bool) -> SafeString:
    words = f"Right: {case.right}" if right else f"Wrong: {case.wrong}"
    return diagram("0 0 140 105", words, *SCENES[case.number](right))
