"""Who the holders of land are."""

from campaigns.models import Campaign
from campaigns.pictures.realm import Lord
from campaigns.queries.realm.holders import holders_after
from campaigns.queries.warlords.families import Families


def lords_of(campaign: Campaign) -> dict[int, Lord]:
    """The head of each line, by seat number."""
    holders = holders_after(Families(campaign), campaign.round_number)
    return {seat: holder.lord for seat, holder in holders.items()}
