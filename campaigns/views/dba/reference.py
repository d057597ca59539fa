"""Rules questions: the DBA rulings, a campaign's own, and the search over both."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from campaigns.actions.dba import rulings
from campaigns.forms.base import VersionForm
from campaigns.forms.dba import ChangeRulingForm, SearchForm, TableRulingForm
from campaigns.models import Ruling
from campaigns.paths import path_to
from campaigns.pictures.dba.cases import case_diagram
from campaigns.queries import obstacles
from campaigns.rules.dba.cases import CASES, Case
from campaigns.text.ruling_search import search
from campaigns.views.dba.aids import AIDS, Aid
from campaigns.views.loaders import organizer_or_404, viewer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, page, posted


@dataclass(frozen=True)
class IllustratedCase:
    case: Case
    right_diagram: str
    wrong_diagram: str
    # The aids in which it can be tried, by the names in their addresses.
    aids: dict[str, Aid]


def _illustrated(case: Case) -> IllustratedCase:
    return IllustratedCase(
        case=case,
        right_diagram=case_diagram(case, right=True),
        wrong_diagram=case_diagram(case, right=False),
        aids={name: aid for name, aid in AIDS.items() if case.number in aid.cases},
    )


def _search_context(request: HttpRequest, own_rulings: Iterable[Ruling] = ()) -> dict[str, Any]:
    form = SearchForm(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    rulings_with_text: list[tuple[Case | Ruling, str]] = [(case, case.searched_text) for case in CASES]
    rulings_with_text += [(own, f"ruling {own.number} {own.title} {own.text}") for own in own_rulings]
    found = search(query, rulings_with_text)
    return {
        "title": "Rules questions",
        "form": form,
        "query": query,
        "aids": AIDS,
        "illustrated_cases": [_illustrated(each) for each in found.rulings if isinstance(each, Case)],
        "own_rulings": [each for each in found.rulings if isinstance(each, Ruling)],
        "found": found,
    }


@require_safe
def questions(request: HttpRequest) -> HttpResponse:
    return render(request, "dba/reference.html", _search_context(request))


@require_safe
def campaign_questions(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    context = _search_context(request, viewer.campaign.rulings.order_by("number"))
    return page(request, viewer, "dba/reference.html", tab="rules", **context)


def add(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    back = path_to("campaign_umpire", slug)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    form = TableRulingForm(posted(request))

    def act() -> HttpResponse:
        ruling = rulings.add_ruling(by=viewer, **form.cleaned_data)
        return redirect(f"{back}#ruling-{ruling.number}")

    intro = "How your club plays a point that the rules leave open. Whoever can read the campaign will see it."
    return form_page(request, viewer, form, act, back=back, title="Add a ruling", intro=intro, button="Add it")


def change(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    ruling = get_object_or_404(viewer.campaign.rulings, number=number)
    back = path_to("campaign_umpire", slug)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    initial = {"title": ruling.title, "text": ruling.text, "version": rulings.version_of(ruling)}
    form = ChangeRulingForm(posted(request), initial=initial)

    def act() -> HttpResponse:
        rulings.change_ruling(by=viewer, ruling=ruling, **form.cleaned_data)
        return redirect(f"{back}#ruling-{number}")

    return form_page(request, viewer, form, act, back=back, title=f"Edit ruling {number}", button="Save it")


def remove(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    ruling = get_object_or_404(viewer.campaign.rulings, number=number)
    form = VersionForm(posted(request), initial={"version": rulings.version_of(ruling)})
    return form_page(
        request,
        viewer,
        form,
        lambda: rulings.remove_ruling(by=viewer, ruling=ruling, **form.cleaned_data),
        back=path_to("campaign_umpire", slug),
        title=f"Remove ruling {number}?",
        intro=f"“{ruling.title}” will be gone for good.",
        button="Remove it",
    )
