"""The page that names a battle."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from campaigns.actions.battles import naming
from campaigns.forms.spoils import BattleNameForm
from campaigns.models import Battle
from campaigns.queries import obstacles
from campaigns.queries.battles.names import may_name, name_version
from campaigns.views.loaders import fight_or_404, member_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, posted


@get_or_post
def name_battle(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = member_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    battle = fight.battle
    if not may_name(viewer, fight):
        raise PermissionDenied("Only its players and the organizers can name a battle.")
    if answer := turned_away(request, obstacles.to_write(viewer.campaign), battle):
        return answer
    form = BattleNameForm(posted(request), initial={"name": battle.given_name, "version": name_version(battle)})
    return form_page(
        request,
        viewer,
        form,
        lambda: naming.name_battle(by=viewer, battle=battle, **form.cleaned_data),
        back=battle.get_absolute_url(),
        tab="battles",
        title=f"Name battle {battle.number}",
        intro=f"{fight.title}. If you leave the name empty, it is called “{_plain_name(battle)}”.",
        button="Save the name",
    )


def _plain_name(battle: Battle) -> str:
    return battle.name_from_spoils or f"Battle {battle.number}"
