"""Ending a club's season and beginning the next."""

from campaigns.access import Viewer
from campaigns.actions.campaign import ending
from campaigns.actions.seasons.beginning import begin_season
from campaigns.models import Campaign
from tests.cast import Club


def begin(by, carry_over="keep", name="The Second War"):
    stamp = Campaign.objects.get(pk=by.campaign.pk).stamp
    return begin_season(by=by, name=name, carry_over=carry_over, version=stamp)


def next_season(club, carry_over="keep", name="The Second War"):
    """End the club's season if it is running, and return the same cast in the next."""
    if club.campaign.is_running:
        ending.end_campaign(by=club.olive, call_off=True)
    campaign = begin(club.olive, carry_over, name).campaign
    following = Club.__new__(Club)
    following.url = campaign.get_absolute_url()
    for seat in campaign.seats.exclude(user=None):
        setattr(following, seat.name.lower(), Viewer(campaign, seat.user, seat))
    return following
