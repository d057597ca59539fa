"""Each account's storage quota. It counts campaigns, rules and texts. Play is never counted, and so never refused."""

from django.conf import settings
from django.db.models import F, Sum
from django.db.models.functions import Greatest

from campaigns.access import Viewer
from campaigns.models import Campaign, Storage, User
from campaigns.rules.refusal import refusal

_MEGABYTE = 1_000_000
# What founding a campaign counts as: room for its rules and its seats.
FOUNDING_BYTES = 100_000


def charge(user: User | None, campaign: Campaign, size: int) -> None:
    """Call inside the transaction that stores it. The host and the demo have no account, and no quota."""
    if user is None:
        return
    used = user.storage.aggregate(used=Sum("size", default=0))["used"]
    if used + size > settings.QUOTA_MEGABYTES * _MEGABYTE:
        raise refusal(
            "quota",
            f"Your account has used {used / _MEGABYTE:.1f} of its {settings.QUOTA_MEGABYTES} MB, and this needs "
            f"{max(size / _MEGABYTE, 0.1):.1f} MB more. Delete a campaign or some of what you have written, or ask "
            "whoever runs the site for more room. You can still play your battles.",
        )
    if not user.storage.filter(campaign=campaign).update(size=F("size") + size):
        Storage.objects.create(user=user, campaign=campaign, size=size)


def charge_text(by: Viewer, text: str, replacing: str = "") -> None:
    """A text that is no longer than the one that it replaces is always taken."""
    growth = len(text.encode()) - len(replacing.encode())
    if growth > 0:
        charge(by.user, by.campaign, growth)
    else:
        _release(by.user.pk if by.user else None, by.campaign, -growth)


def release_text(user_id: int | None, campaign: Campaign, text: str) -> None:
    _release(user_id, campaign, len(text.encode()))


def _release(user_id: int | None, campaign: Campaign, size: int) -> None:
    if user_id:
        Storage.objects.filter(user=user_id, campaign=campaign).update(size=Greatest(F("size") - size, 0))
