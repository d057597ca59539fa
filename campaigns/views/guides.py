"""The pages of docs/, on the site. Its README is their list of contents."""

from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.paths import path_to
from campaigns.text.guides import Guide, to_guide

_FOLDER = settings.ASSETS / "docs"
_CONTENTS = "README"


@cache
def _addresses() -> dict[str, str]:
    pages = {file.name: path_to("guide", file.stem) for file in _FOLDER.glob("*.md")}
    return pages | {f"{_CONTENTS}.md": path_to("guides")}


@cache
def _guide(page: str) -> Guide:
    return to_guide((_FOLDER / f"{page}.md").read_text("utf-8"), _addresses())


@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    return render(request, "guides/guide.html", {"guide": _guide(_CONTENTS), "is_contents": True})


@require_safe
def guide(request: HttpRequest, page: str) -> HttpResponse:
    if f"{page}.md" not in _addresses() or page == _CONTENTS:
        raise Http404
    return render(request, "guides/guide.html", {"guide": _guide(page)})
