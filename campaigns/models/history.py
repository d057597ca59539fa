"""The chronicle, and what people write."""

from django.db import models

from campaigns.models.battles import Battle
from campaigns.models.campaigns import Campaign
from campaigns.models.seats import Seat


class ChronicleEntry(models.Model):
    """One public happening, in the words that it had at the time."""

    class Kind(models.TextChoices):
        CAMPAIGN = "campaign", "The campaign"
        PEOPLE = "people", "Players"
        ROUND = "round", "Rounds and pairings"
        ORDERS = "orders", "Seals and reveals"
        RESULT = "result", "Results"
        HONOR = "honor", "Honor and advancement"
        DEATH = "death", "Deaths and heirs"
        RULING = "ruling", "Rulings and corrections"
        RULES = "rules", "Changes of rules"
        NEWS = "news", "News and reports"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chronicle", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField()
    round = models.PositiveIntegerField(default=0)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="chronicle")
    # Who did it (no one, for a deadline), and the one or two lines that it is about.
    actor = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="acts", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    other = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # An organizer ruled in a matter of his own.
    interested = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-id"], name="chronicle_newest_first"),
            models.Index(fields=["actor", "-at"], name="chronicle_by_actor"),
        ]


class Post(models.Model):
    """Markdown: a player's report of a battle or, with no battle, the organizer's news."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="posts")
    number = models.PositiveIntegerField()
    author = models.ForeignKey(Seat, models.CASCADE, related_name="posts")
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="posts")
    title = models.CharField(max_length=120, default="")
    text = models.TextField()
    at = models.DateTimeField()
    edited_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="post_number")]
