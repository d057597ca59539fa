"""What counts toward each account's quota."""

from django.db import models

from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign


class Storage(models.Model):
    """The bytes that one account has added to one campaign. They are free again when the campaign is deleted."""

    user = models.ForeignKey(User, models.CASCADE, related_name="storage", db_index=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="storage")
    size = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_storage_per_member")]
