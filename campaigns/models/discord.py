"""A campaign's Discord webhook, and the reminders that its club has been given."""

from django.db import models

from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json


class Topic(models.TextChoices):
    PAIRINGS = "pairings", "Pairings: who fights whom, when a round opens"
    REMINDERS = "reminders", "Reminders: who has still to act, a day before a deadline"
    RESULTS = "results", "Results: each battle, once it is settled"
    DISPATCH = "dispatch", "The dispatch: the news of a round, with a picture, when it closes"


class Trouble(models.TextChoices):
    """Why a post did not arrive, as the organizer is told."""

    UNREACHABLE = "unreachable", "This site could not reach Discord. It keeps trying to post any news for over a day."
    BUSY = "busy", "Discord asked this site to slow down. Posts wait until Discord is ready."
    REFUSED = "refused", "Discord would not take the last post. If a test fails too, make a new webhook."
    NO_THREAD = "no-thread", "Discord could not find where to post. Make a webhook in an ordinary text channel."
    GONE = "gone", "Discord says that the webhook was deleted, or that its address is wrong. Paste a new address."
    NOT_ALLOWED = "not-allowed", "This site may no longer post to that address. Paste a new one."


# After one of these the address is forgotten. Discord bars a site that goes on using a deleted webhook.
FINAL_TROUBLES = (Trouble.GONE, Trouble.NOT_ALLOWED)


class DiscordWebhook(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="discord")
    # A secret: whoever has it can post to the club's channel. Empty after one of the `FINAL_TROUBLES`.
    address = models.CharField(max_length=500)
    topics: Json[list[str]] = models.JSONField(default=list)
    # When the latest post was tried, and the `Trouble` that it met, if any.
    tried_at = models.DateTimeField(null=True)
    trouble = models.CharField(max_length=20, default="")
    # Discord has asked for no more posts until then.
    rests_until = models.DateTimeField(null=True)


class ClubReminder(models.Model):
    """A deadline of which a campaign's club has been reminded."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    deadline = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "deadline"], name="one_club_reminder")]
