"""The chronicle, and the search of it."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.forms.history import ChronicleForm
from campaigns.queries.history import chronicle as chronicles
from campaigns.text.events.base import KIND_LABELS
from campaigns.views.loaders import viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    form = ChronicleForm(request.GET) if request.GET else None
    chosen = {}
    if form:
        form.full_clean()
        chosen = {name: value for name, value in form.cleaned_data.items() if value is not None}
    context = {
        "listing": chronicles.ChroniclePage(viewer.campaign, **chosen),
        "kinds": KIND_LABELS.items(),
        "form": form,
    }
    return public_page(request, viewer, "history/chronicle.html", "Chronicle", tab="chronicle", **context)
