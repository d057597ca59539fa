"""Seats in a campaign, the links to them, and requests to be let back."""

import hashlib
from datetime import datetime

from django.db import models
from django.db.models import Q

from campaigns.models.accounts import User
from campaigns.models.campaigns import Campaign

MOST_SEATS = 300


class Seat(models.Model):
    """A place in a campaign. It outlives the accounts that hold it and the warlords that it plays."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        RESTING = "resting"
        RETIRED = "retired"
        REMOVED = "removed"

    LEFT = (Status.RETIRED, Status.REMOVED)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="seats")
    is_organizer = models.BooleanField(default=False)
    plays = models.BooleanField(default=True)
    # The one seat behind all of a campaign's house warlords.
    is_house = models.BooleanField(default=False)
    # A solo player's rival. The site plays it, but it has a line, honor and land like any other.
    is_rival = models.BooleanField(default=False)
    faction = models.ForeignKey("campaigns.Faction", models.SET_NULL, null=True, related_name="members")
    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    # Rises when the seat changes hands. An envelope opens only in the tenure that sealed it.
    tenure = models.PositiveIntegerField(default=1)
    # The hash of the PIN with which he consents to a turn on another player's phone.
    pin = models.CharField(max_length=200, default="")
    # Tries at the PIN since it was last set or given rightly.
    pin_misses = models.PositiveSmallIntegerField(default=0)
    # It came from an earlier season, or went on to a later one, where it has the same number.
    spans_seasons = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="seat_number"),
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_account"),
            models.UniqueConstraint(fields=["campaign"], condition=Q(is_house=True), name="one_house_seat"),
        ]

    @property
    def is_played_by_site(self) -> bool:
        return self.is_house or self.is_rival

    @property
    def is_unclaimed(self) -> bool:
        return self.user_id is None and not self.is_played_by_site and self.status != self.Status.REMOVED

    @property
    def is_ownerless(self) -> bool:
        """Unclaimed, and never held, so that its secrets are no one's."""
        return self.is_unclaimed and self.tenure == 1

    @property
    def has_left(self) -> bool:
        return self.status in self.LEFT


class Link(models.Model):
    """A secret URL. Only its hash is kept, so showing it again means minting another."""

    class Kind(models.TextChoices):
        SEAT = "seat"
        JOIN = "join"
        DEVICE = "device"
        CALENDAR = "calendar"
        # Lets the browser that has just taken a seat try again, when the answer that signed it in was lost.
        RETRY = "retry"
        # A used seat link or a closed join link. It gives nothing, but lets its holder ask to be let back.
        SPENT = "spent"

    digest = models.CharField(max_length=64, unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="links")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="links")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    expires_at = models.DateTimeField(null=True)

    @staticmethod
    def digest_of(token: str) -> str:
        return hashlib.sha256(token.encode()).hexdigest()


class SeatRequest(models.Model):
    """A browser's request to be let back into a seat."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        GRANTED = "granted"
        DECLINED = "declined"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    # The hash of a secret that only the asking browser has.
    browser = models.CharField(max_length=64, db_index=True)
    # Shown to the asker and the organizers, who can thereby check who is asking.
    code = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    # None while a granted seat waits to be taken.
    expires_at = models.DateTimeField(null=True)

    def is_live(self, now: datetime) -> bool:
        return self.expires_at is None or self.expires_at > now
