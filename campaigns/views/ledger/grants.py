"""Granting and docking honor."""

import secrets
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.ledger import grants
from campaigns.forms.ledger import HonorForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.views.ledger.previews import try_correction
from campaigns.views.loaders import organizer_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted


@get_or_post
def adjust_honor(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = path_to("seat", slug, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    form = HonorForm(posted(request), initial={"key": secrets.token_hex(16)})
    preview = None
    if form.is_valid():
        data = form.cleaned_data
        action = partial(grants.adjust_honor, seat=seat, honor=data["honor"], purse=data["purse"], key=data["key"])
        is_made, preview = try_correction(request, viewer, form, action)
        if is_made:
            messages.success(request, f"The honor of {seat.name} has been changed.")
            return redirect(back)
    title = f"Give or take away honor: {seat.name}"
    return page(request, viewer, "ledger/correction.html", title=title, form=form, preview=preview, back=back)
