"""Founding a campaign for one, against rivals whom the site plays."""

from collections.abc import Sequence

from django.db import transaction

from campaigns.actions.campaign.lifecycle import found_campaign
from campaigns.actions.campaign.settings import CampaignSettings
from campaigns.actions.rounds.lifecycle import current_round
from campaigns.actions.seats.links import guest_account
from campaigns.actions.solo.battles import meet
from campaigns.actions.solo.rivals import new_realm, raise_rivals
from campaigns.actions.transaction import writing
from campaigns.actions.warlords.editing import create_warlord
from campaigns.models import Battle, User
from campaigns.rules.solo.rivals import USUAL_RIVALS
from campaigns.rules.warlords.pronouns import Pronoun


def start_solo(
    *,
    user: User | None,
    name: str,
    motivation: str,
    domain: str,
    pronoun: Pronoun = "he",
    enemy_domains: Sequence[str] = (),
    rivals: int = USUAL_RIVALS,
) -> tuple[User, Battle]:
    """Found the campaign, raise the warlord and his rivals, and set up his first battle. A newcomer needs no password.

    With no `enemy_domains`, the rivals are of his own.
    """
    realm = new_realm()
    with transaction.atomic():
        user = user or guest_account()
        settings = CampaignSettings(f"The wars of {name}", pickup_games=False)
        viewer = found_campaign(user=user, settings=settings, founder=name)
        create_warlord(
            by=viewer, seat=viewer.member(), name=name, motivation=motivation, domain=domain, pronoun=pronoun
        )
        with writing(viewer) as act:
            act.campaign.solo = True
            raise_rivals(act, realm, enemy_domains or [domain], rivals)
            return user, meet(act, current_round(act))
