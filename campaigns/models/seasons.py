"""Which campaigns are seasons of one another."""

from django.db import models

from campaigns.models.campaigns import Campaign


class Season(models.Model):
    """A campaign's place in a series. No season refers to another, so any one can be deleted.

    A campaign has no such row until it has a second season on this site.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="season")
    # A random key, which all the seasons of one campaign share.
    series = models.CharField(max_length=32)
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["series", "number"], name="season_number")]
