"""The trace that an import leaves, without which a receipt kept from before it would look tampered with."""

from campaigns.access import Viewer
from campaigns.actions.transaction import Act, Kind
from campaigns.models import Battle, Campaign
from campaigns.models.battles import UNREVEALED
from campaigns.queries.history.chronicle import LEFT_BEHIND

_TOLD = (
    "The campaign was imported from a file. A file holds no secrets, so every levy not yet revealed has a new seed, "
    "and orders that were still sealed must be sealed again. Receipts kept for those no longer match."
)


def record_import(campaign: Campaign) -> None:
    Act(Viewer(campaign)).record(Kind.CAMPAIGN, _TOLD)


def mark_left_behind(battle: Battle) -> None:
    if battle.status in UNREVEALED and LEFT_BEHIND not in battle.marks:
        battle.marks.append(LEFT_BEHIND)
