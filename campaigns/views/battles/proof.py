"""The fair-play page of a battle."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.forms.battles.proof import ReceiptForm
from campaigns.queries import obstacles
from campaigns.queries.battles import proofs
from campaigns.queries.history.chronicle import left_behind
from campaigns.views.loaders import fight_or_404, viewer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import public_page


@require_safe
def proof(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_use_armies(fight.battle), fight.battle):
        return answer
    participant_proofs = proofs.participant_proofs(fight)
    checks = [check for each in participant_proofs for check in each.checks]
    form = ReceiptForm(request.GET if "kept" in request.GET else None)
    return public_page(
        request,
        viewer,
        "battles/proof.html",
        f"Fair play in battle {number}",
        tab="battles",
        fight=fight,
        battle=fight.battle,
        proofs=participant_proofs,
        form=form,
        matches=proofs.matching(participant_proofs, form.cleaned_data["kept"]) if form.is_valid() else None,
        left_behind=left_behind(fight.battle),
        a_check_fails=any(check.fails for check in checks),
        was_mended=any(not check.holds for check in checks),
    )
