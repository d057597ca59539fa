"""The fair-play page of a battle."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.forms.battles.proof import ReceiptForm
from campaigns.queries.battles import proofs
from campaigns.queries.history.chronicle import left_behind
from campaigns.views.loaders import fight_or_404, viewer_or_404
from campaigns.views.responses import public_page


@require_safe
def proof(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = viewer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    found, form = proofs.dossiers(fight), ReceiptForm(request.GET if "kept" in request.GET else None)
    checks = [check for dossier in found for check in dossier.checks]
    context = {
        "fight": fight,
        "dossiers": found,
        "form": form,
        "matches": proofs.matching(found, form.cleaned_data["kept"]) if form.is_valid() else None,
        "left_behind": left_behind(fight.battle),
        "fails": any(check.fails for check in checks),
        "mended": any(not check.holds for check in checks),
    }
    return public_page(request, viewer, "battles/proof.html", f"Fair play in battle {number}", tab="battles", **context)
