"""The umpire's desk: the DBA rulings, a campaign's own, and the search over both."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.forms.umpire import SearchForm
from campaigns.pictures.cases import case_diagram
from campaigns.rules.dba.cases import CASES
from campaigns.views.aids import AIDS


def _desk(request: HttpRequest) -> dict[str, Any]:
    form = SearchForm(request.GET)
    query = form.cleaned_data["q"] if form.is_valid() else ""
    cases = [
        (case, case_diagram(case, right=True), case_diagram(case, right=False)) for case in CASES if case.answers(query)
    ]
    return {"title": "The umpire’s desk", "form": form, "query": query, "cases": cases, "aids": AIDS, "own_count": 0}


@require_safe
def desk(request: HttpRequest) -> HttpResponse:
    return render(request, "umpire/desk.html", _desk(request))
