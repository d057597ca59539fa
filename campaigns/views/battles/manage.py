"""What an organizer can do about one battle."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns import ambient
from campaigns.actions.battles import setup
from campaigns.forms.battles.manage import CallOffForm, DropForm, ForfeitForm
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, unsettled_fights
from campaigns.queries.deadlines.overdue import overdue_battles
from campaigns.rules.results.report import SIDES
from campaigns.views.loaders import battle_or_404, fight_or_404, organizer_or_404
from campaigns.views.obstacles import turned_away
from campaigns.views.responses import form_page, get_or_post, page, posted


@require_safe
def manage(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_play(viewer.campaign), fight.battle):
        return answer
    overdue = None
    if fight.battle.overdue:
        found = overdue_battles(viewer, unsettled_fights(viewer.campaign), ambient.now())
        overdue = next((each for each in found if each.fight.battle.number == number), None)
    return page(
        request,
        viewer,
        "battles/manage.html",
        tab="desk",
        fight=fight,
        battle=fight.battle,
        fights_in_it=fight.is_fought_by(viewer),
        overdue=overdue,
        may_drop=not obstacles.to_drop(fight),
    )


@get_or_post
def call_off(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    battle = battle_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_settle(battle), battle):
        return answer
    form = CallOffForm(posted(request), initial={"version": battle.stamp})
    intro = "No one earns honor."
    if not battle.rules.event:
        intro += " Dice rolled for armies that are still secret are kept for the next battle."
    return form_page(
        request,
        viewer,
        form,
        lambda: setup.call_off(by=viewer, battle=battle, **form.cleaned_data),
        back=battle.get_absolute_url(),
        title="Call off the battle",
        intro=intro,
        button="Call it off",
    )


@get_or_post
def forfeit(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_forfeit(fight.battle), fight.battle):
        return answer
    side_names = [fight.names_on(side) for side in SIDES]
    form = ForfeitForm(posted(request), side_names, initial={"version": fight.battle.stamp})
    return form_page(
        request,
        viewer,
        form,
        lambda: setup.award_forfeit(by=viewer, battle=fight.battle, **form.cleaned_data),
        back=fight.battle.get_absolute_url(),
        title="Award a forfeit",
        intro=_forfeit_intro(fight),
        button="Award it",
    )


def _forfeit_intro(fight: Fight) -> str:
    if fight.battle.is_pickup:
        return "A forfeit is a win without playing. This game is not one of the round’s pairings, so it earns no honor."
    if fight.is_duel:
        return "When the round closes, the winner earns the middle honor of the battles played in it."
    intro = "A whole side forfeits. When the round closes, each winner earns the middle honor of its battles."
    if fight.droppable:
        intro += " If only one ally cannot play, go back and drop that warlord instead."
    return intro


@get_or_post
def drop(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    viewer = organizer_or_404(request, slug)
    fight = fight_or_404(viewer, number)
    if answer := turned_away(request, obstacles.to_drop(fight), fight.battle):
        return answer
    form = DropForm(posted(request), fight.droppable, initial={"version": fight.battle.stamp})
    return form_page(
        request,
        viewer,
        form,
        lambda: setup.drop_warlord(by=viewer, **form.cleaned_data),
        back=fight.battle.get_absolute_url(),
        title="Drop a warlord",
        intro="They earn nothing, and cannot rejoin. If everyone else has sealed, the armies are shown at once.",
        button="Drop this warlord",
    )
