"""The map."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.views.loaders import viewer_or_404


@require_safe
def realm_map(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(viewer_or_404(request, slug).campaign)


@require_safe
def fief(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    return redirect(viewer_or_404(request, slug).campaign)
