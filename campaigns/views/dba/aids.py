"""The working aids of the umpire's desk. Each reads its question from the URL and asks the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.dba import AboutFaceForm, AidForm, CombatForm, ContactForm, FootprintForm
from campaigns.pictures.dba.aids import about_face_diagram, contact_diagram, footprint_diagram
from campaigns.rules.dba import about_face, combat, contact
from campaigns.rules.dba.elements import Element
from campaigns.rules.dba.verdict import Verdict
from campaigns.rules.refusal import Refusal
from campaigns.views.responses import wants_parts

Answer = tuple[str, tuple[Verdict, ...]]  # a picture, and the verdicts


def _combat(*, winner: str, loser: str, doubled: bool, **excuses: bool) -> Answer:
    return "", (combat.losers_fate(winner, loser, doubled=doubled), combat.follow_up(winner, **excuses))


def _contact(*, defender_depth: int, **place: int) -> Answer:
    attacker, defender = Element(**place), Element(0, 0, 0, defender_depth)
    return contact_diagram(attacker, defender), contact.judge(attacker, defender)


def _about_face(*, depth: int, in_group: bool, has_moved: bool, **march: int) -> Answer:
    move = about_face.about_face(Element(0, 0, 0, depth), alone=not in_group, at_start=not has_moved, **march)
    return about_face_diagram(move), (move.verdict,)


def _footprint(**sizes: int) -> Answer:
    footprint = about_face.footprint(**sizes)
    return footprint_diagram(footprint), (footprint.verdict,)


@dataclass(frozen=True)
class Aid:
    title: str
    lede: str
    cases: tuple[int, ...]
    form: type[AidForm]
    answer: Callable[..., Answer]
    examples: tuple[tuple[str, str], ...] = ()


AIDS = {
    "combat": Aid(
        "After a combat", "Is the loser destroyed, and must the winner follow up?", (6, 7), CombatForm, _combat
    ),
    "contact": Aid(
        "Flanks and lining up",
        "May he attack the flank from here, and would they fight?",
        (3, 4),
        ContactForm,
        _contact,
        (
            ("Front to front", "x=0&y=0&facing=180"),
            ("On the flank", "x=20&y=20&facing=270"),
            ("Astride the line", "x=60&y=10&facing=270"),
            ("Corners out", "x=10&y=0&facing=180"),
        ),
    ),
    "about-face": Aid("About-face", "Where does it end up after turning about?", (5,), AboutFaceForm, _about_face),
    "depth": Aid(
        "Men and their base", "How much of a base would the real troops fill?", (5,), FootprintForm, _footprint
    ),
}


@require_safe
def aid(request: HttpRequest, name: str) -> HttpResponse:
    if name not in AIDS:
        raise Http404
    chosen = AIDS[name]
    form = chosen.form(request.GET)
    context: dict[str, Any] = {"title": chosen.title, "aid": chosen, "form": form}
    if form.is_valid():
        try:
            context["picture"], context["verdicts"] = chosen.answer(**form.cleaned_data)
        except Refusal as refused:
            form.add_error(None, str(refused))
    return render(request, "dba/answer.html" if wants_parts(request) else "dba/aid.html", context)
