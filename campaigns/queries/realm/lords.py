"""Who the holders of land are."""

from campaigns.models import Campaign
from campaigns.pictures.realm import Lord
from campaigns.queries.warlords.families import Families


def lords_of(campaign: Campaign) -> dict[int, Lord]:
    """The head of each line, by seat number."""
    return Families(campaign).lords
