"""Bringing in a paper campaign."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.access import Viewer
from campaigns.actions.seats.paper import PaperLine, bring_in
from campaigns.forms.seats.paper import CheckedSheetForm, PaperSheetForm
from campaigns.forms.seats.paper_gaps import remarks_on_gaps
from campaigns.forms.seats.paper_rows import PaperRowForm
from campaigns.models import Seat
from campaigns.paths import path_to
from campaigns.queries.ledger.events import is_entered
from campaigns.queries.seats.paper import Seating, to_bring_in
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on
from campaigns.views.uploads import count_upload


@get_or_post
def paper_campaign(request: HttpRequest, slug: str) -> HttpResponse:
    """It takes two posts: the first reads the sheet, and the second saves it as checked."""
    viewer = organizer_or_404(request, slug)
    back = path_to("players", slug)
    if answer := turned_away(request, to_bring_in(viewer.campaign), back):
        return answer
    if "columns" in request.POST:
        return _save_checked_sheet(request, viewer)
    form = PaperSheetForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_shown_on(form):
            if request.FILES:
                count_upload(request)
            sheet = form.read()
            remarks = [*sheet.remarks, *remarks_on_gaps(sheet, viewer.campaign.rules)]
            return _preview(request, viewer, CheckedSheetForm.of(sheet, Seating(viewer.campaign)), remarks)
    title = "Bring in a paper campaign"
    return page(request, viewer, "seats/paper.html", title=title, tab="desk", form=form, back=back)


def _save_checked_sheet(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = CheckedSheetForm(request.POST, Seating(viewer.campaign))
    if form.is_valid():
        data = form.cleaned_data
        with refusals_shown_on(form):
            lines = [_line(row) for row in form.kept_rows]
            first_round = data.get("first_round", 1)
            bring_in(by=viewer, lines=lines, first_round=first_round, key=data["key"], version=data["version"])
    if not is_entered(viewer.campaign, form.cleaned_data.get("key", "")):
        return _preview(request, viewer, form)
    messages.success(request, "Your sheet has been brought in. Now give each new player their invitation.")
    return redirect("players", viewer.campaign.slug)


def _line(row: PaperRowForm) -> PaperLine:
    data = row.cleaned_data
    status = data.get("status", Seat.Status.ACTIVE)
    pronoun = data.get("pronoun", "")
    return PaperLine(data["player"], data["warlord"], data["domain"], data["motivation"], row.position, status, pronoun)


def _preview(request: HttpRequest, viewer: Viewer, form: CheckedSheetForm, remarks: Sequence[str] = ()) -> HttpResponse:
    template = "seats/check_sheet.html"
    return page(request, viewer, template, title="Check the sheet", tab="desk", form=form, remarks=remarks)
