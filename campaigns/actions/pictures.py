"""Keeping pictures, within the quotas of their campaign and its founder. Callers check access, and hold the lock."""

from campaigns.importers.pictures.copies import Copies
from campaigns.models import Campaign, Picture
from campaigns.models.campaigns import new_stamp
from campaigns.queries.pictures import bytes_used, bytes_used_by_founder, founder_quota_bytes, quota_bytes
from campaigns.rules.refusal import refusal

_MEGABYTE = 1_000_000


def store_picture(campaign: Campaign, copies: Copies, *, key: str = "", freed: int = 0) -> Picture:
    """`freed` is the size of a picture that the caller deletes in its place."""
    used = bytes_used(campaign) - freed
    if used + copies.size > quota_bytes():
        raise refusal(
            "picture-quota",
            f"This campaign’s pictures take up {used / _MEGABYTE:.1f} of its {quota_bytes() // _MEGABYTE} MB, and this "
            f"one needs {max(copies.size / _MEGABYTE, 0.1):.1f} MB more. Remove some photos, or ask "
            "whoever runs the site for more room.",
        )
    if bytes_used_by_founder(campaign) - freed + copies.size > founder_quota_bytes():
        raise refusal(
            "founder-picture-quota",
            f"One organizer’s campaigns can hold {founder_quota_bytes() // _MEGABYTE} MB of pictures in all, and this "
            "one does not fit. Remove some photos or an old campaign, or ask whoever runs the site for more room.",
        )
    return Picture.objects.create(campaign=campaign, key=key or new_stamp(), size=copies.size, **copies._asdict())


def delete_picture(campaign: Campaign, picture_id: int) -> None:
    campaign.pictures.filter(pk=picture_id).only("pk").delete()
