"""Correcting an opening position."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.ledger import opening
from campaigns.forms.ledger import OpeningForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import opening_entry
from campaigns.views.ledger.previews import try_correction
from campaigns.views.loaders import organizer_or_404, seat_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted


@get_or_post
def correct_opening(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    seat = seat_or_404(viewer, number)
    back = path_to("seat", slug, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), back):
        return answer
    entry = opening_entry(seat)
    if not (entry and entry.opening):
        messages.error(request, f"{seat.name} has no starting position to correct.")
        return redirect(back)
    pronouns = seat.warlords.earliest("generation").pronouns
    form = OpeningForm(posted(request), viewer.campaign.rules, entry.opening, pronouns, version=str(entry.pk))
    preview = None
    if form.is_valid():
        version = form.cleaned_data["version"]
        action = partial(opening.correct_opening, seat=seat, position=form.position, version=version)
        is_made, preview = try_correction(request, viewer, form, action)
        if is_made:
            messages.success(request, f"The starting position of {seat.name} has been corrected.")
            return redirect(back)
    return page(
        request,
        viewer,
        "ledger/opening.html",
        title=f"Correct the starting position: {seat.name}",
        intro="Give what the warlord came with. All that was won and bought since is counted again on top of it.",
        form=form,
        preview=preview,
        back=back,
    )
