"""The secrets. They reach a page only through `queries.orders.envelopes` and `queries.table_mode.ambushes`."""

from typing import TypedDict

from django.db import models
from django.db.models import Q

from campaigns.models.battles import Participant
from campaigns.models.json_types import Json, RefusedPlaceJson
from campaigns.models.warlords import Warlord
from campaigns.rules.orders.army import Hidden, OrdersJson
from campaigns.rules.orders.levy import LevyJson
from campaigns.rules.orders.muster_profile import Profile, ProfileJson


class KeptDraftJson(TypedDict):
    """A draft, and what it was drafted for: a participant's key, the seat's tenure and the warlord's domain."""

    orders: OrdersJson
    participant: int
    tenure: int
    domain: str


class Levy(models.Model):
    """A warlord's next levy. Its seed is fixed before he rolls, so that its fingerprint can be shown first."""

    warlord = models.ForeignKey(Warlord, models.CASCADE, related_name="levies")
    seed = models.CharField(max_length=32)
    method = models.CharField(max_length=12, default="")
    faces: Json[list[str]] = models.JSONField(default=list)
    # The sides of each die that the site has rolled from the seed. A later change of die leaves these as they fell.
    sides: Json[list[int]] = models.JSONField(default=list)
    # The other seats that have been able to see it, by proxy or on a shared device.
    witnesses: Json[list[int]] = models.JSONField(default=list)
    # Set aside by a change of scenario, until the next muster.
    kept_draft: Json[KeptDraftJson | None] = models.JSONField(null=True)
    spent = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["warlord"], condition=Q(spent=False), name="one_open_levy")]


class Mustering(models.Model):
    """The fact that a participant has mustered. It is secret until he seals, since it tells that he has rolled."""

    # None once he has dropped out of that battle.
    participant = models.OneToOneField(Participant, models.CASCADE, null=True, related_name="mustering")
    warlord = models.ForeignKey(Warlord, models.CASCADE, related_name="musterings")
    # From the levy until the battle is settled. Meanwhile he can buy nothing, and muster for no other battle.
    is_current = models.BooleanField(default=True)
    # The seat's tenure when he mustered. A later holder is told nothing of that muster once it is over.
    tenure = models.PositiveIntegerField(default=1)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["warlord"], condition=Q(is_current=True), name="one_current_mustering")
        ]


class Envelope(models.Model):
    """One participant's levy, draft and sealed orders, from his muster until the reveal."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="envelope")
    levy = models.OneToOneField(Levy, models.RESTRICT, null=True, related_name="envelope")
    faces: Json[list[str]] = models.JSONField(default=list)
    mustered_as: Json[ProfileJson] = models.JSONField()
    points = models.PositiveIntegerField()
    draft: Json[OrdersJson | None] = models.JSONField(null=True)
    sealed: Json[OrdersJson | None] = models.JSONField(null=True)
    salt = models.CharField(max_length=32, default="")
    # The seat's tenure when it was sealed. A later holder cannot read `sealed`.
    tenure = models.PositiveIntegerField(default=0)
    # How many times it has been sealed. The builder's form names this, which is how a stale tab is caught.
    version = models.PositiveIntegerField(default=0)

    @property
    def profile(self) -> Profile:
        return Profile.from_json(self.mustered_as)

    @property
    def opened_levy(self) -> LevyJson | None:
        """The levy as the reveal shows it. A tournament has none."""
        if not self.levy:
            return None
        sides = self.levy.sides if self.levy.method == "dice" else []
        return {
            "method": self.levy.method,
            "faces": self.faces,
            "seed": self.levy.seed,
            "sides": sides[: len(self.faces)],
        }


class Ambush(models.Model):
    """Secret until it is sprung or the result is confirmed. One imported while secret has only its fingerprints."""

    class Cover(models.TextChoices):
        LIGHT = "light", "Light cover"
        HEAVY = "heavy", "Heavy cover"
        SLOPE = "slope", "Behind a slope"

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="ambushes")
    number = models.PositiveSmallIntegerField()
    troop = models.CharField(max_length=60, default="")
    stands = models.PositiveSmallIntegerField(default=0)
    salt = models.CharField(max_length=32, default="")
    fingerprint = models.CharField(max_length=64)
    cover = models.CharField(max_length=5, choices=Cover, default="")
    place = models.CharField(max_length=200, default="")
    place_salt = models.CharField(max_length=32, default="")
    place_fingerprint = models.CharField(max_length=64, default="")
    # The seat's tenure when its troops were sealed, and when its place was. For a house warlord, the seat is his
    # steward's. Until the ambush is public, only the holder who sealed a part can read that part.
    tenure = models.PositiveIntegerField(default=0)
    place_tenure = models.PositiveIntegerField(default=0)
    # The last place that was refused. It is never made public.
    refused_place: Json[RefusedPlaceJson | None] = models.JSONField(null=True)
    sprung_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["participant", "number"], name="ambush_number")]

    @property
    def hidden(self) -> Hidden:
        return Hidden(self.troop, self.stands)
