"""Uploaded pictures, and the map that is being made from one."""

from django.db import models

from campaigns.models.campaigns import Campaign, new_stamp
from campaigns.rules.realm.placing import Pin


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


class MapDraft(models.Model):
    """A map of one's own that is not in use yet. Only organizers see it, and it is not exported."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="map_draft")
    picture = models.ForeignKey(Picture, models.RESTRICT, related_name="+")
    # Each is a `Pin`, as a list.
    placed = models.JSONField(default=list)
    # The names that wait to be placed, in order.
    names = models.JSONField(default=list)
    stamp = models.CharField(max_length=32, default=new_stamp)

    @property
    def pins(self) -> list[Pin]:
        return [Pin(*values) for values in self.placed]

    @pins.setter
    def pins(self, pins: list[Pin]) -> None:
        self.placed = [list(pin) for pin in pins]
