"""A player chooses his warlord's arms."""

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import writing
from campaigns.models import Warlord
from campaigns.queries.standings import heads
from campaigns.rules.refusal import refusal
from campaigns.rules.warlords import heraldry
from campaigns.text.events.warlords import ArmsChanged


def require_bearer(by: Viewer, warlord: Warlord) -> None:
    if not by.holds(warlord.seat_id):
        raise PermissionDenied("Only a warlord’s own player can change the arms.")


def require_unborne(by: Viewer, warlord: Warlord, code: str) -> None:
    for other in heads(by.campaign):
        if other.pk != warlord.pk and heraldry.same_coat(code, other.arms):
            raise refusal("arms-taken", f"{other.name} already bears these arms. Change a tincture or the charge.")


def change_arms(*, by: Viewer, warlord: Warlord, code: str, version: str) -> None:
    """`version` is the code of the arms that the form was drawn from."""
    with writing(by) as act:
        require_bearer(act.by, warlord)
        living = act.warlord(warlord)
        if not (living and living.heads_line):
            raise refusal("not-living", f"{warlord.name} has fallen, so these arms stay as they are.")
        if code == living.arms:
            return
        if version != living.arms:
            raise refusal("stale", "The arms have changed since you opened the page. Open it again to see them.")
        require_unborne(act.by, living, code)
        living.arms = code
        living.save(update_fields=["arms"])
        act.record(ArmsChanged(warlord=warlord_ref(living), arms=code))
