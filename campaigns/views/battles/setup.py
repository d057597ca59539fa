"""Setting up a single battle, as an organizer or by a challenge."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.battles import setup
from campaigns.forms.battles.setup import ArrangeForm, ChallengeForm
from campaigns.models import Seat
from campaigns.models.prepared import prepared
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.factions.lineups import faction_battles, faction_challenges
from campaigns.queries.seats.members import members
from campaigns.queries.standings import heads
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
    form.suggest(faction_battles(viewer.campaign, warlords))
    form.fill_in(request.GET)
    return form_page(
        request,
        viewer,
        form,
        lambda: redirect(setup.arrange_battle(by=viewer, **form.arguments)),
        back=desk,
        tab="desk",
        title="Set up a battle",
        intro="It becomes part of this round. If no round is open, it starts the next one.",
        button="Set it up",
        template="battles/setup.html",
        allies_help="The warlord above leads the first side, and the opponent leads the second.",
    )


@get_or_post
def challenge(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, obstacles.to_challenge(viewer), campaign):
        return answer
    seat = viewer.member()
    living = heads(campaign)
    own = next((warlord for warlord in living if warlord.seat_id == seat.pk), None)
    others = [warlord for warlord in living if warlord != own]
    if request.method == "POST":  # If a choice of his has since become unavailable, the action says why.
        rivals = others
    else:
        open_to_him = _rival_keys(campaign.pk, seat.pk, campaign.round_number)
        rivals = [warlord for warlord in others if warlord.pk in open_to_him]
        others = [warlord for warlord in others if warlord.seat.status == Seat.Status.ACTIVE]
    form = ChallengeForm(posted(request), rivals, others)
    if seat.faction_id and own:
        form.suggest(faction_challenges(campaign, own, others))
    form.fill_in(request.GET)
    return form_page(
        request,
        viewer,
        form,
        lambda: redirect(setup.challenge(by=viewer, **form.arguments)),
        back=path_to("campaign", slug),
        title="Challenge a rival",
        intro="Your rival can accept or decline. An unanswered challenge ends with the round.",
        button="Send the challenge",
        template="battles/setup.html",
        allies_help="Everyone whom you name is asked. One who declines drops out, and the rest fight on.",
    )


@prepared
def _rival_keys(campaign: int, seat: int, round_number: int) -> Iterable[int]:
    return obstacles.rivals(campaign, seat, round_number).values_list("pk", flat=True)
