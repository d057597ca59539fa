"""The parts of pages that only a solo campaign has. Any other campaign is spared their queries."""

from campaigns.access import Viewer
from campaigns.models import Battle, Participant
from campaigns.queries.solo import obstacles
from campaigns.queries.solo.contest import Contest, battle_ahead, is_played_alone
from campaigns.queries.solo.news import rivals_news
from campaigns.queries.solo.victory import Victory
from campaigns.rules.solo import tactics
from campaigns.templating.library import Library

register = Library()
register.filter(is_played_alone)
register.function(Contest, name="contest_in")


@register.part("solo/next_battle.html")
def next_battle(viewer: Viewer, contest: Contest | None = None, *, shows_waiting: bool = False) -> dict[str, object]:
    """The way on: to the next battle, or to the victory. A page that lists his steps needs no `shows_waiting`."""
    contest = contest or Contest(viewer.campaign)
    context: dict[str, object] = {"campaign": viewer.campaign}
    if contest.victor:
        return context | {"victory": Victory(viewer, contest, contest.victor)}
    if obstacles.to_fight_on(viewer):
        return context
    if waiting := battle_ahead(viewer.member()):
        return context | {"waiting": waiting if shows_waiting else None}
    opponent = contest.next_opponent(viewer.member())
    others = [rival for rival in contest.rivals if rival != opponent]
    is_offered = bool(opponent) or is_played_alone(viewer.campaign)
    return context | {"is_offered": is_offered, "opponent": opponent, "others": others}


@register.part("solo/progress.html")
def progress(viewer: Viewer, contest: Contest) -> dict[str, object]:
    offers_rivals = viewer.is_organizer and not contest.rivals and not obstacles.to_raise_rivals(contest)
    return {"viewer": viewer, "campaign": viewer.campaign, "contest": contest, "offers_rivals": offers_rivals}


@register.part("solo/meanwhile.html")
def meanwhile(battle: Battle) -> dict[str, object]:
    """What the rivals did in the round before this battle's."""
    return {"campaign": battle.campaign, "news": rivals_news(battle.campaign, battle.round.number - 1)}


@register.filter
def line_of_tactics(participant: Participant) -> str:
    """For an army that the site has chosen, once it is revealed. Empty for any other."""
    if not (participant.steward_id and participant.battle.has_armies):
        return ""
    foe = participant.opponent.warlord.name
    return tactics.tactics(participant.stance, participant.motivation, participant.battle.number, foe)
