"""Factions."""

from django.db import models

from campaigns.models.campaigns import Campaign


class Faction(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="factions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=40)
    # One of `rules.factions.COLOURS`.
    colour = models.CharField(max_length=10)
    # It is kept for the battles that were fought for it, under a number above `rules.factions.MOST_FACTIONS`.
    is_disbanded = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="faction_number")]


class Enlistment(models.Model):
    """A player's going over to a faction, or to none. `Seat.faction` is his latest."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="enlistments")
    seat = models.ForeignKey("campaigns.Seat", models.CASCADE, related_name="enlistments")
    faction = models.ForeignKey(Faction, models.SET_NULL, null=True, related_name="+")
    round = models.PositiveIntegerField()
