"""Warlords."""

from django.db import models
from django.db.models import Q

from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json, UndoneHeirJson
from campaigns.models.seats import Seat
from campaigns.paths import path_to
from campaigns.rules.orders.muster_profile import Profile
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.warlords.advancement import ITEMS, Estate
from campaigns.rules.warlords.pronouns import PRONOUNS, Pronouns


class Warlord(models.Model):
    """One life in a seat's line. His estate is what the ledger has bought, and `dob audit` checks that it is."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="warlords")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="warlords")
    number = models.PositiveIntegerField()
    generation = models.PositiveIntegerField(default=1)
    name = models.CharField(max_length=60)
    pronoun = models.CharField(max_length=4, default="he")
    motivation = models.CharField(max_length=60)
    domain = models.CharField(max_length=60)
    arms = models.CharField(max_length=120)
    biography = models.TextField(default="")
    # When it was last written. One from the first release has no date.
    biography_at = models.DateTimeField(null=True)
    # Only he sees it: it hints at his next army.
    roster: Json[dict[str, int]] = models.JSONField(default=dict)
    # How many stands of each type his player owns; a type that is left out has no limit. It is as private.
    owned: Json[dict[str, int]] = models.JSONField(default=dict)
    first_rank = models.PositiveSmallIntegerField()
    rank = models.PositiveSmallIntegerField()
    esteem = models.PositiveSmallIntegerField(default=0)
    combat = models.PositiveSmallIntegerField(default=0)
    initiative = models.PositiveSmallIntegerField(default=0)
    personal_combat = models.PositiveSmallIntegerField(default=0)
    fell_in = models.ForeignKey("campaigns.Battle", models.RESTRICT, null=True, related_name="fallen")
    # False for a house warlord, who fights one battle and heads no line.
    heads_line = models.BooleanField(default=True)
    # Each heir who ceased to be when this warlord's death was undone.
    undone_heirs: Json[list[UndoneHeirJson]] = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="warlord_number"),
            models.UniqueConstraint(fields=["seat"], condition=Q(heads_line=True), name="one_head_per_line"),
        ]

    def get_absolute_url(self) -> str:
        return path_to("warlord", self.campaign.slug, self.number)

    @property
    def pronouns(self) -> Pronouns:
        return PRONOUNS[self.pronoun]

    @property
    def estate(self) -> Estate:
        return Estate(*(getattr(self, item) for item in ITEMS))

    @estate.setter
    def estate(self, estate: Estate) -> None:
        for item in ITEMS:
            setattr(self, item, estate.level(item))

    @property
    def profile(self) -> Profile:
        return Profile(self.estate, self.motivation, self.domain)

    @property
    def owned_version(self) -> str:
        return fingerprint(f"{self.domain} {sorted(self.owned.items())}")
