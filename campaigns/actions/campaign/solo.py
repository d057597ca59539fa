"""A campaign for one, against house warlords."""

from django.db import transaction

from campaigns.actions.battles.setup import arrange_battle
from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.seats.links import guest_account
from campaigns.actions.warlords.editing import create_warlord
from campaigns.models import Battle, Campaign, User


def start_solo(*, user: User | None, name: str, motivation: str, domain: str) -> tuple[User, Battle]:
    """Found the campaign, raise the warlord and set up his first battle. A newcomer needs no password."""
    with transaction.atomic():
        user = user or guest_account()
        settings = CampaignSettings(f"The wars of {name}", pickup_games=False)
        viewer = found_campaign(user=user, settings=settings, founder=name)
        Campaign.objects.filter(pk=viewer.campaign.pk).update(solo=True)
        create_warlord(by=viewer, seat=viewer.member(), name=name, motivation=motivation, domain=domain)
        return user, arrange_battle(by=viewer, first=viewer.member(), second=None)
