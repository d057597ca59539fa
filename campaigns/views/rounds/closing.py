"""Closing a round."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.actions.rounds import publishing
from campaigns.forms.rounds import NumberForm
from campaigns.views.loaders import organizer_or_404
from campaigns.views.responses import refusals_flashed


@require_POST
def close_round(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    form = NumberForm(request.POST)
    # No round is numbered 0, so a damaged form is treated as one for a round that is not open.
    number = form.cleaned_data["number"] if form.is_valid() else 0
    with refusals_flashed(request):
        publishing.close_round(by=viewer, number=number)
    return redirect("desk", slug)
