"""Finding uploaded pictures without loading more of them than is wanted."""

from django.conf import settings
from django.db.models import Sum

from campaigns.models import Campaign, Picture
from campaigns.paths import path_to

SIZES = ("large", "small")


def picture_url(campaign: Campaign, key: str, size: str = "large") -> str:
    return path_to("picture", campaign.slug, key, size)


def copy_of(campaign: Campaign, key: str, size: str) -> bytes | None:
    if size not in SIZES:
        return None
    copy = Picture.objects.filter(campaign=campaign, key=key).values_list(size, flat=True).first()
    return bytes(copy) if copy else None


def quota_bytes() -> int:
    """What the pictures of one campaign may come to."""
    return int(settings.PICTURE_MEGABYTES) * 1_000_000


def bytes_used(campaign: Campaign) -> int:
    return int(campaign.pictures.aggregate(used=Sum("size", default=0))["used"])
