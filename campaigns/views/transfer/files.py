"""Taking a campaign away as files, and bringing one in."""

from collections.abc import Callable
from contextlib import nullcontext
from tempfile import SpooledTemporaryFile
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from campaigns.actions.transfer.importing import import_for_account
from campaigns.forms.transfer import CampaignImportForm
from campaigns.models import Campaign
from campaigns.models.battles import UNREVEALED
from campaigns.queries.pictures import bytes_used
from campaigns.queries.snapshot import snapshot
from campaigns.queries.transfer.export_file import read_export_file
from campaigns.queries.transfer.limits import MOST_MEGABYTES, most_import_bytes
from campaigns.queries.transfer.spreadsheets import SHEETS
from campaigns.queries.transfer.zipped import is_zip, write_export, write_pieces
from campaigns.rules.refusal import Refusal
from campaigns.text.csv_files import DIALECTS, written
from campaigns.views.campaign.founding import require_founder
from campaigns.views.history.html_archive import chronicle_pieces
from campaigns.views.loaders import account, organizer_or_404, viewer_or_404
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on
from campaigns.views.site import errors
from campaigns.views.transfer.long_work import in_turn
from campaigns.views.uploads import count_upload

# An import or a download within these limits takes a second or so, and need not wait its turn.
_SMALL_BYTES = 1_000_000
_SMALL_ENTRIES = 1500
_SMALL_TEXTS = 20

_CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "json": "application/json",
    "zip": "application/zip",
}

# Writes a file about a campaign, a piece at a time, and returns its name.
FileWriter = Callable[[Campaign, IO[bytes]], str]


def _download(request: HttpRequest, campaign: Campaign, write: FileWriter) -> HttpResponseBase:
    """The file is finished before any of it is sent, so a slow reader holds no snapshot open."""
    file = SpooledTemporaryFile(_SMALL_BYTES, dir=str(settings.DATA_DIR))  # noqa: SIM115
    try:
        with in_turn() if _is_large(campaign) else nullcontext(), snapshot():
            filename = write(get_object_or_404(Campaign, pk=campaign.pk), file)
    except Refusal as refused:
        if refused.code != "busy":
            raise
        return errors.download_must_wait(request)
    content_type = _CONTENT_TYPES[filename.rpartition(".")[2]]
    size = file.tell()
    file.seek(0)
    if size > _SMALL_BYTES:
        return FileResponse(file, as_attachment=True, filename=filename, content_type=content_type)
    with file:
        headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=filename)}
        return HttpResponse(file.read(), content_type=content_type, headers=headers)


def _is_large(campaign: Campaign) -> bool:
    entries = campaign.chronicle.count() + campaign.ledger.count() + campaign.battles.count()
    long_texts = (campaign.posts, campaign.rulings, campaign.rules_versions, campaign.warlords.exclude(biography=""))
    texts = sum(rows.count() for rows in long_texts)
    return entries > _SMALL_ENTRIES or texts > _SMALL_TEXTS or bytes_used(campaign) > _SMALL_BYTES


@require_safe
def downloads(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    unrevealed = viewer.campaign.battles.filter(status__in=UNREVEALED).count() if viewer.is_organizer else 0
    return page(request, viewer, "transfer/downloads.html", title="Downloads", unrevealed=unrevealed)


@require_safe
def spreadsheet(request: HttpRequest, slug: str, sheet: str) -> HttpResponseBase:
    campaign = viewer_or_404(request, slug).campaign
    dialect = DIALECTS.get(request.GET.get("separator", "comma"))
    if not dialect:
        raise Http404

    def write(campaign: Campaign, file: IO[bytes]) -> str:
        write_pieces(written(SHEETS[sheet](campaign), dialect), file)
        return f"{slug}-{sheet}.csv"

    return _download(request, campaign, write)


@require_safe
def chronicle(request: HttpRequest, slug: str) -> HttpResponseBase:
    def write(campaign: Campaign, file: IO[bytes]) -> str:
        write_pieces(chronicle_pieces(campaign), file)
        return f"{slug}-chronicle.html"

    return _download(request, viewer_or_404(request, slug).campaign, write)


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    def write(campaign: Campaign, file: IO[bytes]) -> str:
        return f"{slug}.{write_export(campaign, file)}"

    return _download(request, organizer_or_404(request, slug).campaign, write)


@get_or_post
@login_required
def import_campaign(request: HttpRequest) -> HttpResponse:
    require_founder(request)
    user = account(request)
    form = CampaignImportForm(posted(request), request.FILES or None)
    if user and form.is_valid():
        with refusals_shown_on(form):
            count_upload(request)
            file = form.cleaned_data["file"]
            # A small zip may unpack to a large campaign.
            with in_turn() if file.size > _SMALL_BYTES or is_zip(file) else nullcontext():
                exported, pictures = read_export_file(file, megabytes=MOST_MEGABYTES)
                seat = import_for_account(exported, pictures, user=user, name=form.cleaned_data["name"])
            messages.success(request, f"Imported, with you as {seat.name}. Every other player needs a new invitation.")
            return redirect(seat.campaign)
    limits = {"record_megabytes": MOST_MEGABYTES, "picture_megabytes": settings.PICTURE_MEGABYTES}
    context = {"title": "Import a campaign", "form": form, "button": "Import", "most_bytes": most_import_bytes()}
    return render(request, "transfer/import.html", context | limits)
