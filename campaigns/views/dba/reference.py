"""The umpire's desk: the DBA rulings, a campaign's own, and the search over both."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.actions.dba import rulings
from campaigns.forms.dba import ChangeRulingForm, RemoveRulingForm, SearchForm, TableRulingForm
from campaigns.pictures.dba.cases import case_diagram
from campaigns.queries import obstacles
from campaigns.rules.dba.cases import CASES, matches
from campaigns.views.dba.aids import AIDS
from campaigns.views.loaders import organizer_or_404, viewer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import page, posted, refusals_shown_on


def _desk(request: HttpRequest) -> dict[str, Any]:
    form = SearchForm(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    cases = [
        (case, case_diagram(case, right=True), case_diagram(case, right=False)) for case in CASES if case.answers(query)
    ]
    return {"title": "The umpire’s desk", "form": form, "query": query, "cases": cases, "aids": AIDS, "own": []}


@require_safe
def desk(request: HttpRequest) -> HttpResponse:
    return render(request, "dba/reference.html", _desk(request))


@require_safe
def campaign_desk(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, context = viewer_or_404(request, slug), _desk(request)
    own = viewer.campaign.rulings.order_by("number")
    context["own"] = [r for r in own if matches(context["query"], f"ruling {r.number}", r.title, r.text)]
    return page(request, viewer, "dba/reference.html", tab="rules", **context)


def add(request: HttpRequest, slug: str) -> HttpResponse:
    viewer, back = organizer_or_404(request, slug), reverse("campaign_umpire", args=[slug])
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    form = TableRulingForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(f"{back}#ruling-{rulings.add_ruling(by=viewer, **form.cleaned_data).number}")
    intro = "How your club plays a point that the rules leave open. Whoever can read the campaign will see it."
    return page(request, viewer, "form.html", title="Add a ruling", intro=intro, form=form, button="Add it", back=back)


def change(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, back = organizer_or_404(request, slug), reverse("campaign_umpire", args=[slug])
    ruling = get_object_or_404(viewer.campaign.rulings, number=number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    initial = {"title": ruling.title, "text": ruling.text, "version": rulings.version_of(ruling)}
    form = ChangeRulingForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            rulings.change_ruling(by=viewer, ruling=ruling, **form.cleaned_data)
            return redirect(f"{back}#ruling-{number}")
    return page(request, viewer, "form.html", title=f"Edit ruling {number}", form=form, button="Save it", back=back)


def remove(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer, back = organizer_or_404(request, slug), reverse("campaign_umpire", args=[slug])
    ruling = get_object_or_404(viewer.campaign.rulings, number=number)
    form = RemoveRulingForm(posted(request), initial={"version": rulings.version_of(ruling)})
    if form.is_valid():
        with refusals_shown_on(form):
            rulings.remove_ruling(by=viewer, ruling=ruling, **form.cleaned_data)
            return redirect(back)
    words = {"title": f"Remove ruling {number}?", "intro": f"“{ruling.title}” will be gone for good."}
    return page(request, viewer, "form.html", form=form, button="Remove it", back=back, **words)
