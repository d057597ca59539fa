"""Ending a solo campaign when someone holds half the realm, and playing on afterwards."""

from campaigns.access import Viewer
from campaigns.actions.campaign import ending
from campaigns.actions.references import seat_ref, warlord_ref
from campaigns.actions.transaction import Act, writing
from campaigns.models import Campaign
from campaigns.models.battles import AT_TABLE
from campaigns.queries.solo.contest import Contest
from campaigns.text.events.solo import PlayedOn, RealmWon


def end_if_conquered(act: Act) -> None:
    """A battle that is on the table is finished first. One that has not begun is called off."""
    campaign = act.campaign
    contest = Contest(campaign)
    if not (campaign.is_running and act.by.seat and (conqueror := contest.conqueror)):
        return
    if contest.was_played_on(conqueror.warlord.seat) or campaign.battles.filter(status__in=AT_TABLE).exists():
        return
    act.record(RealmWon(warlord=warlord_ref(conqueror.warlord), held=conqueror.fiefs, fiefs=contest.fiefs))
    ending.end(act, call_off=True)


def play_on(*, by: Viewer) -> None:
    """Reopen the campaign. The victor's land does not end it again, though another's can."""
    with writing(by, organizer=True, when_ended=True) as act:
        if victor := Contest(act.campaign).victor:
            act.campaign.state = Campaign.State.RUNNING
            act.record(PlayedOn(by=act.actor, conqueror=seat_ref(victor.warlord.seat)))
