"""Uploaded pictures."""

from django.db import models

from campaigns.models.campaigns import Campaign, new_stamp


class Picture(models.Model):
    """Two resized WebP copies of an upload, upright and without metadata. The upload itself is not kept."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    # Names it in addresses. A picture never changes, so a browser may keep it.
    key = models.CharField(max_length=32, default=new_stamp)
    # Of the large copy.
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    # The bytes of both copies together.
    size = models.PositiveIntegerField()
    large = models.BinaryField()
    small = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="picture_key")]
