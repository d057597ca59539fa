"""Setting up a single battle, as an organizer or by a challenge."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.battles import setup
from campaigns.forms.battles.setup import ArrangeForm, ChallengeForm
from campaigns.models import Seat
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.campaign.desk import members
from campaigns.views.loaders import member_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def arrange(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    desk = path_to("desk", slug)
    if answer := turned_away(request, obstacles.to_arrange(viewer.campaign), desk):
        return answer
    everyone = [member for member in members(viewer.campaign) if member.seat.status != Seat.Status.REMOVED]
    warlords = [member.warlord for member in everyone if member.warlord and not member.seat.has_left]
    form = ArrangeForm(posted(request), warlords, members=[member.seat for member in everyone])
    return form_page(
        request,
        viewer,
        form,
        lambda: redirect(setup.arrange_battle(by=viewer, **form.cleaned_data)),
        back=desk,
        tab="desk",
        title="Set up a battle",
        intro="It joins the round in play, or opens the next.",
        button="Set it up",
    )


@get_or_post
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, obstacles.to_challenge(viewer), campaign):
        return answer
    if request.method == "POST":  # If his choice has since become unavailable, the action says why.
        rivals = campaign.warlords.filter(heads_line=True).exclude(seat=viewer.member())
    else:
        rivals = obstacles.rivals(campaign.pk, viewer.member().pk, campaign.round_number)
    form = ChallengeForm(posted(request), list(rivals.select_related("seat").order_by("seat__number")))
    return form_page(
        request,
        viewer,
        form,
        lambda: redirect(setup.challenge(by=viewer, **form.cleaned_data)),
        back=path_to("campaign", slug),
        title="Challenge a rival",
        intro="He can accept or decline. A challenge lapses when its round ends.",
        button="Send the challenge",
    )
