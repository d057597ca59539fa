"""The factions' page, and the forms that name them and put players in them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaigns.actions.factions import enlisting, naming
from campaigns.forms.base import VersionForm
from campaigns.forms.factions import ChoosingForm, NamingForm, PlacingForm
from campaigns.paths import path_to
from campaigns.queries.factions.named import factions_of, factions_version, placeable_seats
from campaigns.queries.factions.obstacles import to_choose_faction, to_name_factions, to_use_factions
from campaigns.queries.standings import Standings
from campaigns.rules.words import counted, listed
from campaigns.views.loaders import member_or_404, organizer_or_404, viewer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted, public_page


@require_safe
def factions(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    campaign = viewer.campaign
    if not campaign.has_factions:
        if viewer.is_organizer:
            return redirect("name_factions", slug)
        messages.info(request, "This campaign has no factions.")
        return redirect(campaign)
    standings = Standings(campaign)
    in_table = {row.warlord.seat for row in standings.table}
    seats = list(placeable_seats(campaign))
    return public_page(
        request,
        viewer,
        "factions/page.html",
        "Factions",
        overview=standings,
        without_warlord=[seat for seat in seats if seat.faction_id and seat.pk not in in_table],
        unplaced=listed(seat.name for seat in seats if not seat.faction_id and not seat.has_left),
        choice_obstacle=to_choose_faction(campaign, viewer.seat) if viewer.seat else None,
    )


@get_or_post
def name_factions(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, to_name_factions(campaign), path_to("desk", slug)):
        return answer
    present = factions_of(campaign)
    initial = {"version": factions_version(campaign, present), "players_choose": campaign.players_choose_faction}
    form = NamingForm(posted(request), present, initial)

    def save() -> HttpResponse:
        players_choose = form.cleaned_data["players_choose"]
        version = form.cleaned_data["version"]
        naming.name_factions(by=viewer, factions=form.factions, players_choose=players_choose, version=version)
        messages.success(request, "The factions are saved.")
        return redirect("factions" if present or players_choose else "place_players", slug)

    return form_page(
        request,
        viewer,
        form,
        save,
        back=path_to("factions" if present else "desk", slug),
        template="factions/naming.html",
        tab="desk",
        title="Name the factions",
        intro="Factions are teams, such as York and Lancaster. They have a table, and pairings keep allies apart.",
        button="Save the factions",
    )


@get_or_post
def abolish_factions(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, to_use_factions(campaign), path_to("desk", slug)):
        return answer
    form = VersionForm(posted(request), initial={"version": factions_version(campaign, factions_of(campaign))})

    def abolish() -> HttpResponse:
        naming.abolish_factions(by=viewer, **form.cleaned_data)
        messages.success(request, "The campaign now has no factions.")
        return redirect("desk", slug)

    return form_page(
        request,
        viewer,
        form,
        abolish,
        back=path_to("factions", slug),
        tab="desk",
        title="Disband all the factions",
        intro="Their table goes, and their marks leave the players and the map. This cannot be undone. "
        "No one’s honor or land changes, and past battles keep the sides that they had.",
        button="Disband them all",
    )


@get_or_post
def place_players(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    if answer := turned_away(request, to_use_factions(campaign), path_to("desk", slug)):
        return answer
    present = factions_of(campaign)
    form = PlacingForm(posted(request), present, list(placeable_seats(campaign)), factions_version(campaign, present))
    back = path_to("factions", slug)
    context = {
        "template": "factions/placing.html",
        "tab": "desk",
        "title": "Place the players",
        "intro": "Each move goes in the chronicle. Battles already fought keep the sides that they had.",
    }
    if present and "share" in request.POST and form.is_valid():
        shared = form.share_out({row.warlord.seat_number: row.record.earned for row in Standings(campaign).table})
        return page(request, viewer, form=form, back=back, notice=_sharing_notice(shared), **context)

    def save() -> None:
        enlisting.place_players(by=viewer, places=form.changes, version=form.cleaned_data["version"])
        messages.success(request, "The players’ factions are saved.")

    return form_page(request, viewer, form, save, back=back, **context)


def _sharing_notice(shared: int) -> str:
    if not shared:
        return "Everyone has a faction already. Only players who are set to “No faction” are shared out."
    return f"Shared out {counted(shared, 'player')}. Nothing is saved yet: look the list over, then press Save."


@get_or_post
def choose_faction(request: HttpRequest, slug: str) -> HttpResponse:
    viewer = member_or_404(request, slug)
    campaign = viewer.campaign
    seat = viewer.member()
    back = path_to("factions" if campaign.has_factions else "campaign", slug)
    if answer := turned_away(request, to_choose_faction(campaign, seat), back):
        return answer
    standings = Standings(campaign)
    present = standings.factions
    own = next((faction.number for faction in present if faction.pk == seat.faction_id), None)
    form = ChoosingForm(posted(request), present, {"version": factions_version(campaign, present), "number": own})

    def choose() -> HttpResponse:
        enlisting.choose_faction(by=viewer, **form.cleaned_data)
        chosen = next(faction for faction in present if faction.number == form.cleaned_data["number"])
        messages.success(request, f"You fight for {chosen.name}.")
        return redirect(campaign)

    return form_page(
        request,
        viewer,
        form,
        choose,
        back=back,
        template="factions/choosing.html",
        title="Choose your faction",
        intro="You can change your mind until you have fought for it, or the next round opens. "
        "After that, only an organizer can move you.",
        button="Join this faction",
        overview=standings,
    )
