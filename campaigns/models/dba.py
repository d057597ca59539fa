"""A campaign's own table rulings."""

from django.db import models

from campaigns.models.campaigns import Campaign


class Ruling(models.Model):
    """A campaign's own table ruling, shown under “Rules questions”."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rulings")
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=120)
    text = models.TextField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="ruling_number")]
