"""Ending a campaign, reopening it, and archiving it."""

from campaigns.access import Viewer
from campaigns.actions.battles import setup
from campaigns.actions.rounds import lifecycle
from campaigns.actions.rounds.publishing import lapse_challenges, still_unfinished
from campaigns.actions.transaction import Kind, writing
from campaigns.models import Campaign
from campaigns.models.battles import UNSETTLED
from campaigns.queries.battles.fights import fights
from campaigns.queries.standings import season_titles, standings
from campaigns.rules.refusal import refusal
from campaigns.rules.words import listed


def end_campaign(*, by: Viewer, call_off: bool = False) -> None:
    with writing(by, organizer=True) as act:
        lapse_challenges(act)
        waiting = fights(act.campaign, status__in=UNSETTLED)
        if waiting and not call_off:
            raise refusal(
                "battles-unfinished", f"{still_unfinished(waiting)} Settle each, or tick the box to call it off."
            )
        for fight in waiting:
            setup.abandon(act, fight, f"{act.actor} called off {fight.title}, to end the campaign.", ruling=True)
        if round_ := lifecycle.latest_open(act):
            lifecycle.close(act, round_)
        act.campaign.state = Campaign.State.ENDED
        titles = season_titles(act.campaign, standings(act.campaign))
        won = "".join(f" {title.name}: {listed(w.name for w in warlords)}." for title, warlords in titles)
        act.record(Kind.CAMPAIGN, f"{act.actor} ended the campaign.{won}")


def reopen_campaign(*, by: Viewer) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        if not act.campaign.is_running:
            act.campaign.state = Campaign.State.RUNNING
            act.record(Kind.CAMPAIGN, f"{act.actor} reopened the campaign.")


def archive_campaign(*, by: Viewer) -> None:
    """An archived campaign can still be read, but leaves its members' home pages."""
    with writing(by, organizer=True, when_ended=True) as act:
        if act.campaign.state != Campaign.State.ENDED:
            raise refusal("not-ended", "Only a campaign that has ended can be archived.")
        act.campaign.state = Campaign.State.ARCHIVED
        act.record(Kind.CAMPAIGN, f"{act.actor} archived the campaign.")
