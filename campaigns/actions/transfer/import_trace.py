"""The trace that an import leaves, without which a receipt kept from before it would look tampered with."""

from campaigns.access import Viewer
from campaigns.actions.transaction import Act
from campaigns.models import Battle, Campaign
from campaigns.models.battles import UNREVEALED
from campaigns.text.events.transfer import CampaignImported, SecretsLeftBehind


def record_import(campaign: Campaign) -> None:
    Act(Viewer(campaign)).record(CampaignImported())


def mark_left_behind(battle: Battle) -> None:
    if battle.status in UNREVEALED and not battle.has_mark(SecretsLeftBehind()):
        battle.add_mark(SecretsLeftBehind())
