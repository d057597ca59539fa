"""Who the holders of land are."""

from collections.abc import Iterable

from campaigns.models import Campaign, Warlord
from campaigns.models.prepared import prepared
from campaigns.pictures.realm import Lord


def lords_of(campaign: Campaign) -> dict[int, Lord]:
    """The head of each line, by seat number."""
    return {seat: Lord(name, arms, colour or "") for seat, name, arms, colour in _heads(campaign.pk)}


@prepared
def _heads(campaign: int) -> Iterable[tuple[int, str, str, str | None]]:
    heads = Warlord.objects.filter(campaign=campaign, heads_line=True).order_by("seat__number")
    return heads.values_list("seat__number", "name", "arms", "seat__faction__colour")
