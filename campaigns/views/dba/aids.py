"""The working aids under “Rules questions”. Each reads its question from the URL and asks the rules."""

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
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import page, refusals_shown_on, wants_parts


@dataclass(frozen=True)
class AidAnswer:
    verdicts: tuple[Verdict, ...]
    diagram: str = ""


def _combat(*, winner: str, loser: str, doubled: bool, overlapping: bool, in_contact: bool) -> AidAnswer:
    fate = combat.losers_fate(winner, loser, doubled=doubled)
    follow_up = combat.follow_up(winner, overlapping=overlapping, in_contact=in_contact)
    return AidAnswer(verdicts=(fate, follow_up))


def _contact(*, x: int, y: int, facing: int, depth: int, defender_depth: int) -> AidAnswer:
    attacker = Element(x=x, y=y, facing=facing, depth=depth)
    defender = Element(x=0, y=0, depth=defender_depth)
    return AidAnswer(verdicts=contact.judge(attacker, defender), diagram=contact_diagram(attacker, defender))


def _about_face(*, distance: int, wheel: int, depth: int, in_group: bool, has_moved: bool) -> AidAnswer:
    start = Element(x=0, y=0, depth=depth)
    move = about_face.about_face(start, distance=distance, wheel=wheel, alone=not in_group, at_start=not has_moved)
    return AidAnswer(verdicts=(move.verdict,), diagram=about_face_diagram(move))


def _footprint(**sizes: int) -> AidAnswer:
    footprint = about_face.footprint(**sizes)
    return AidAnswer(verdicts=(footprint.verdict,), diagram=footprint_diagram(footprint))


@dataclass(frozen=True)
class AidExample:
    label: str
    query: str


@dataclass(frozen=True)
class Aid:
    title: str
    lede: str
    # The numbers of the DBA rulings that it applies.
    cases: tuple[int, ...]
    form: type[AidForm]
    # Takes the form's fields as keyword arguments.
    answer: Callable[..., AidAnswer]
    examples: tuple[AidExample, ...] = ()
    has_draggable_attacker: bool = False


AIDS = {
    "combat": Aid(
        title="After a combat",
        lede="Is the loser destroyed, and must the winner follow up?",
        cases=(6, 7),
        form=CombatForm,
        answer=_combat,
    ),
    "contact": Aid(
        title="Flanks and lining up",
        lede="May it attack the flank from here, and would they fight?",
        cases=(3, 4),
        form=ContactForm,
        answer=_contact,
        examples=(
            AidExample("Front to front", "x=0&y=0&facing=180"),
            AidExample("On the flank", "x=20&y=20&facing=270"),
            AidExample("Astride the line", "x=60&y=10&facing=270"),
            AidExample("Corners out", "x=10&y=0&facing=180"),
        ),
        has_draggable_attacker=True,
    ),
    "about-face": Aid(
        title="About-face",
        lede="Where does it end up after turning about?",
        cases=(5,),
        form=AboutFaceForm,
        answer=_about_face,
    ),
    "depth": Aid(
        title="Men and their base",
        lede="How much of a base would the real troops fill?",
        cases=(5,),
        form=FootprintForm,
        answer=_footprint,
    ),
}


def _aid_context(request: HttpRequest, name: str) -> dict[str, Any]:
    if name not in AIDS:
        raise Http404
    chosen = AIDS[name]
    form = chosen.form(request.GET)
    answer = None
    if form.is_valid():
        with refusals_shown_on(form):
            answer = chosen.answer(**form.cleaned_data)
    return {"title": chosen.title, "aid": chosen, "form": form, "answer": answer}


def _template(request: HttpRequest) -> str:
    return "dba/answer.html" if wants_parts(request) else "dba/aid.html"


@require_safe
def aid(request: HttpRequest, name: str) -> HttpResponse:
    return render(request, _template(request), _aid_context(request, name))


@require_safe
def campaign_aid(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    return page(request, viewer, _template(request), tab="rules", **_aid_context(request, name))
