"""The arms editor."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns.actions.warlords.arms import change_arms, require_bearer, require_unborne
from campaigns.forms.warlords.arms import ArmsForm
from campaigns.pictures.arms import arms_svg
from campaigns.queries import obstacles
from campaigns.rules.warlords import heraldry
from campaigns.views.loaders import member_or_404, warlord_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import get_or_post, page, posted, refusals_shown_on


@get_or_post
def edit(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    warlord = warlord_or_404(viewer, number)
    require_bearer(viewer, warlord)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), warlord):
        return answer
    current = heraldry.parse(warlord.arms)
    form = ArmsForm(posted(request), initial=heraldry.choices(current) | {"version": current.code})
    shown = current
    if form.is_valid():
        with refusals_shown_on(form):
            shown = form.arms(current.mark)
            if request.POST.get("do") == "save":
                change_arms(by=viewer, warlord=warlord, code=shown.code, version=form.cleaned_data["version"])
                messages.success(request, f"{warlord.name} now bears: {heraldry.blazon(shown.code)}.")
                return redirect(warlord)
            require_unborne(viewer, warlord, shown.code)
    return page(
        request,
        viewer,
        "warlords/arms.html",
        title=f"The arms of {warlord.name}",
        warlord=warlord,
        form=form,
        shield=arms_svg(shown.code),
        blazon=heraldry.blazon(shown.code),
    )
