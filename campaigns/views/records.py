"""Taking a campaign away as files, and bringing one in."""

from pathlib import Path

from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.views.decorators.http import require_http_methods, require_safe

from campaigns.actions.importing import import_for_account
from campaigns.forms.importing import MOST_MEGABYTES, ImportForm
from campaigns.models.battles import UNREVEALED
from campaigns.queries.export.reading import read_export
from campaigns.queries.export.writing import exported
from campaigns.queries.keepsake import Keepsake
from campaigns.queries.snapshot import snapshot
from campaigns.queries.spreadsheets import SHEETS
from campaigns.rules.refusal import refusal
from campaigns.rules.spreadsheet import DIALECTS, written
from campaigns.views.loaders import account, organizer_or_404, viewer_or_404
from campaigns.views.pages import page, posted, refusals_shown_on

_STYLESHEETS = ("dob.css", "histories.css", "prose.css", "keepsake.css")


def _attachment(content: bytes | str, content_type: str, filename: str) -> HttpResponse:
    disposition = content_disposition_header(True, filename)
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


@require_safe
def downloads(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    waiting = viewer.campaign.battles.filter(status__in=UNREVEALED).count() if viewer.is_organizer else 0
    return page(request, viewer, "records/downloads.html", title="Downloads", unrevealed=waiting)


@require_safe
def spreadsheet(request: HttpRequest, slug: str, sheet: str) -> HttpResponse:
    campaign = viewer_or_404(request, slug).campaign
    if not (dialect := DIALECTS.get(request.GET.get("separator", "comma"))):
        raise Http404
    with snapshot():
        content = written(SHEETS[sheet](campaign), dialect)
    return _attachment(content, "text/csv; charset=utf-8", f"{slug}-{sheet}.csv")


@require_safe
def chronicle(request: HttpRequest, slug: str) -> HttpResponse:
    campaign = viewer_or_404(request, slug).campaign
    styles = "".join(Path(settings.ASSETS, "static", name).read_text("utf-8") for name in _STYLESHEETS)
    with snapshot():
        campaign.refresh_from_db()
        context = {"campaign": campaign, "book": Keepsake(campaign), "styles": SafeString(styles)}
        content = render_to_string("records/chronicle.html", context)
    return _attachment(content, "text/html; charset=utf-8", f"{slug}-chronicle.html")


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    return _attachment(exported(organizer_or_404(request, slug).campaign), "application/json", f"{slug}.json")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    form, user = ImportForm(posted(request), request.FILES or None), account(request)
    if user and form.is_valid():
        with refusals_shown_on(form):
            if not ratelimit.consume(request, action="upload"):
                raise refusal("too-often", "Too many files have been sent from here. Try again in a minute.")
            data = form.cleaned_data["file"].read(MOST_MEGABYTES * 1_000_000 + 1)
            found = read_export(data, megabytes=MOST_MEGABYTES)
            seat = import_for_account(found, user=user, name=form.cleaned_data["name"])
            messages.success(request, f"Imported, with you as {seat.name}. Every other player needs a new link.")
            return redirect(seat.campaign)
    return render(request, "records/import.html", {"title": "Import a campaign", "form": form, "button": "Import"})
