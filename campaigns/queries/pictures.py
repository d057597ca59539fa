"""Finding uploaded pictures without loading more of them than is wanted."""

from django.conf import settings
from django.db.models import OuterRef, Subquery, Sum

from campaigns.models import Campaign, Picture, Storage
from campaigns.paths import path_to

SIZES = ("large", "small")
# One account's campaigns may hold as many pictures, together, as this many full ones.
FULL_CAMPAIGNS_PER_FOUNDER = 4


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


def founder_quota_bytes() -> int:
    return FULL_CAMPAIGNS_PER_FOUNDER * quota_bytes()


def bytes_used_by_founder(campaign: Campaign) -> int:
    """In all the campaigns of the account that founded or imported this one, which is the first that it was charged to.

    It is 0 for a campaign of the host's, until an account adds to it.
    """
    founder = Storage.objects.filter(campaign=campaign).order_by("pk").values("user")[:1]
    first_charge = Storage.objects.filter(campaign=OuterRef("campaign")).order_by("pk").values("pk")[:1]
    founded = Storage.objects.filter(user=Subquery(founder), pk=Subquery(first_charge)).values("campaign")
    return int(Picture.objects.filter(campaign__in=founded).aggregate(used=Sum("size", default=0))["used"])
