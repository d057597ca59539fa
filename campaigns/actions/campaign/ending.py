"""Ending a campaign, reopening it, and archiving it."""

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.campaign.titles import record_ending
from campaigns.actions.references import matchup
from campaigns.actions.rounds import lifecycle
from campaigns.actions.rounds.publishing import lapse_challenges, still_unfinished
from campaigns.actions.transaction import Act, writing
from campaigns.models import Campaign
from campaigns.models.battles import UNSETTLED
from campaigns.queries.battles.fights import fights
from campaigns.rules.refusal import refusal
from campaigns.text.events.battles import CalledOffAtEnd
from campaigns.text.events.campaign import CampaignArchived, CampaignReopened


def end_campaign(*, by: Viewer, call_off: bool = False) -> None:
    with writing(by, organizer=True) as act:
        end(act, call_off=call_off)


def end(act: Act, *, call_off: bool) -> None:
    lapse_challenges(act)
    waiting = fights(act.campaign, status__in=UNSETTLED)
    if waiting and not call_off:
        raise refusal("battles-unfinished", f"{still_unfinished(waiting)} Finish each, or tick the box to call it off.")
    for fight in waiting:
        setup.abandon(act, fight, CalledOffAtEnd(by=act.actor, battle=matchup(fight)))
    if round_ := lifecycle.latest_open(act):
        lifecycle.close(act, round_)
    act.campaign.state = Campaign.State.ENDED
    record_ending(act)


def reopen_campaign(*, by: Viewer) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        if not act.campaign.is_running:
            act.campaign.state = Campaign.State.RUNNING
            act.record(CampaignReopened(by=act.actor))


def archive_campaign(*, by: Viewer) -> None:
    """An archived campaign can still be read, but leaves its members' home pages."""
    with writing(by, organizer=True, when_ended=True) as act:
        if act.campaign.state != Campaign.State.ENDED:
            raise refusal("not-ended", "Only a campaign that has ended can be archived.")
        act.campaign.state = Campaign.State.ARCHIVED
        act.record(CampaignArchived(by=act.actor))
