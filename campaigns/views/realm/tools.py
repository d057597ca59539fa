"""The organizer's tools for the map."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.realm import fiefs
from campaigns.actions.realm.drawing import draw_realm
from campaigns.forms.realm import DrawRealmForm, FiefGrantForm, FiefNameForm
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.realm import drawing, own_map
from campaigns.queries.realm.map import RealmMap
from campaigns.rules.realm.geography import MOST_PLAYERS
from campaigns.views.loaders import organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.realm.map import fief_or_404
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def draw(request: HttpRequest, slug: str) -> HttpResponse:
    """Its page also leads to the other tools, so it opens even when no realm can be drawn."""
    viewer = organizer_or_404(request, slug)
    campaign = viewer.campaign
    back = path_to("map", slug)
    if not campaign.has_map:
        return redirect(back)
    shown = RealmMap(campaign)
    realm = shown.realm
    draft = own_map.draft_of(campaign)
    form = DrawRealmForm(posted(request), initial={"version": drawing.realm_version(realm)})
    return form_page(
        request,
        viewer,
        form,
        lambda: draw_realm(by=viewer, **form.cleaned_data),
        back=back,
        template="realm/draw.html",
        tab="map",
        title="Change the map" if realm else "Make the map",
        obstacle=drawing.to_draw(campaign, realm),
        has_draft=bool(draft),
        may_use_own=not own_map.to_prepare(campaign, draft),
        may_add_fief=not own_map.to_add_fief(campaign, realm),
        map=shown,
        players=min(drawing.players_to_settle(campaign), MOST_PLAYERS),
        is_fought_over=bool(realm and drawing.is_fought_over(realm)),
    )


@get_or_post
def rename(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fief = fief_or_404(viewer, number)
    if not fief:
        return redirect("map", slug)
    back = path_to("fief", slug, number)
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), back):
        return answer
    form = FiefNameForm(posted(request), initial={"name": fief.name, "version": fief.version})
    return form_page(
        request,
        viewer,
        form,
        lambda: fiefs.rename_fief(by=viewer, number=number, **form.cleaned_data),
        back=back,
        tab="map",
        title=f"Rename {fief.name}",
        button="Rename it",
    )


@get_or_post
def grant(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fief = fief_or_404(viewer, number)
    if not fief:
        return redirect("map", slug)
    back = path_to("fief", slug, number)
    if answer := turned_away(request, fief.grant_obstacle, back):
        return answer
    form = FiefGrantForm(posted(request), viewer.campaign, {"version": fief.version})
    holder = fief.holder.name if fief.holder else "No one"
    return form_page(
        request,
        viewer,
        form,
        lambda: fiefs.grant_fief(by=viewer, number=number, **form.cleaned_data),
        back=back,
        tab="map",
        title=f"Grant {fief.name}",
        intro=f"{holder} holds it now. A grant goes in the chronicle. It puts out any fire.",
        button="Grant it",
    )
