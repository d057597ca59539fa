"""The realm. `Realm.holdings` and `LandChange` are worked out from the record, and `dob audit` checks that they are."""

from functools import cached_property, lru_cache

from django.db import models
from pydantic import TypeAdapter

from campaigns.models.battles import Battle
from campaigns.models.campaigns import Campaign
from campaigns.models.pictures import Picture
from campaigns.models.seats import Seat
from campaigns.rules.realm.geography import Geography
from campaigns.rules.realm.holdings import Change, Holdings, Reason
from campaigns.rules.realm.land import Land
from campaigns.rules.realm.spoils import Spoils

_HOLDINGS = TypeAdapter(Holdings)


@lru_cache(maxsize=16)
def _geography(shapes: str) -> Geography:
    return Geography.model_validate_json(shapes)


@lru_cache(maxsize=16)
def _holdings(stored: str) -> Holdings:
    return _HOLDINGS.validate_json(stored)


class Realm(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="realm")
    # A realm has a seed or an uploaded picture.
    seed = models.PositiveIntegerField(null=True)
    picture = models.ForeignKey(Picture, models.RESTRICT, null=True, related_name="+")
    # A `Geography`, as JSON.
    shapes = models.TextField()
    # The campaign's last moment when it was drawn. It can be redrawn until a result comes after that.
    drawn_at_moment = models.PositiveIntegerField()
    # `Holdings` as they are now, as JSON, and the round of the last event.
    holdings = models.TextField(default="{}")
    round = models.PositiveIntegerField(default=0)

    @cached_property
    def geography(self) -> Geography:
        return _geography(self.shapes)

    @property
    def land(self) -> Land:
        """A copy of its own for each caller, to which events can be applied."""
        return Land(self.geography, _holdings(self.holdings), self.round)

    @land.setter
    def land(self, land: Land) -> None:
        self.holdings = _HOLDINGS.dump_json(land.holdings).decode()
        self.round = land.round


class LandEvent(models.Model):
    """An event that moves land and has no other record, as results and purchases have."""

    class Kind(models.TextChoices):
        SETTLING = "settling"
        EXCHANGE = "exchange"
        GRANT = "grant"
        CASTLE_GRANT = "castle-grant"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="land_events")
    kind = models.CharField(max_length=12, choices=Kind)
    moment = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    # None for a grant to no one.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    fief = models.PositiveSmallIntegerField(null=True)
    # Only an exchange has these.
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="+")
    returned = models.PositiveSmallIntegerField(null=True)


class LandChange(models.Model):
    """A `rules.realm.holdings.Change`. They are in the order of their ids, and a correction rewrites them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="land_changes")
    moment = models.PositiveIntegerField()
    round = models.PositiveIntegerField()
    fief = models.PositiveSmallIntegerField()
    reason = models.CharField(max_length=10, choices=[(reason.value, reason.value) for reason in Reason])
    by = models.PositiveIntegerField(null=True)
    battle = models.PositiveIntegerField(null=True)
    spoils = models.CharField(max_length=10, null=True)  # noqa: DJ001
    former_holder = models.PositiveIntegerField(null=True)
    holder = models.PositiveIntegerField(null=True)
    is_castle = models.BooleanField()
    is_burned = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "battle"], name="land_by_battle"),
            models.Index(fields=["campaign", "fief"], name="land_by_fief"),
        ]

    @property
    def change(self) -> Change:
        change = Change(*(getattr(self, name) for name in Change._fields))
        return change._replace(reason=Reason(self.reason), spoils=Spoils(self.spoils) if self.spoils else None)
