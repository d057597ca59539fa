"""A campaign and the versions of its rules."""

import secrets
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.db import models

from campaigns.models.json_types import Json
from campaigns.paths import path_to
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.rulebooks.ruleset import Ruleset

# A campaign's rows that have a number in their address, and that can be deleted.
NUMBERED = ("seats", "warlords", "battles", "posts", "rulings")


def new_stamp() -> str:
    """Stamps are random, not counted, so none comes back after a rollback or a restore."""
    return secrets.token_hex(16)


class Rulebook(models.Model):
    """A ruleset with its domains, never changed, and named by its own fingerprint."""

    digest = models.CharField(max_length=64, primary_key=True)
    text = models.TextField()

    @staticmethod
    def digest_of(rules: Ruleset) -> str:
        return fingerprint(rules.model_dump_json())

    @classmethod
    def holding(cls, rules: Ruleset) -> "Rulebook":
        text = rules.model_dump_json()
        return cls.objects.get_or_create(digest=fingerprint(text), defaults={"text": text})[0]


@lru_cache(maxsize=64)
def ruleset(digest: str) -> Ruleset:
    return Ruleset.model_validate_json(Rulebook.objects.get(digest=digest).text)


class _Shown(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(hidden_until=None)


class Campaign(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        ENDED = "ended"
        ARCHIVED = "archived"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=80)
    public = models.BooleanField(default=False)
    solo = models.BooleanField(default=False)
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    time_zone = models.CharField(max_length=60, default="UTC")
    planned_rounds = models.PositiveSmallIntegerField(null=True)
    # How many challenges each player may make in a round. 0 turns them off.
    challenges = models.PositiveSmallIntegerField(default=0)
    # Whether two players may start a battle by themselves, with “We’re playing now”.
    pickup_games = models.BooleanField(default=False)
    # Whether it wants a map. It has none until a `Realm` is drawn.
    has_map = models.BooleanField(default=False)
    # Whether it has any factions, so that a page need not ask, and whether players may pick their own.
    has_factions = models.BooleanField(default=False)
    players_choose_faction = models.BooleanField(default=False)
    # Whether a photo has ever been posted, so that a page need not ask.
    has_photos = models.BooleanField(default=False)
    # Whether it has a `DiscordWebhook`, so that a page or a write need not ask.
    has_discord = models.BooleanField(default=False)
    # Pinned to its front page. It is Markdown.
    introduction = models.TextField(default="")
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="+")
    rules_number = models.PositiveIntegerField(default=1)
    # The number of the latest round, or 0 before the first.
    round_number = models.PositiveIntegerField(default=0)
    # The last moment handed out to an event in the ledger.
    moments = models.PositiveIntegerField(default=0)
    # For each of `NUMBERED`, the last number handed out, which a deletion does not take back.
    last_numbers: Json[dict[str, int]] = models.JSONField(default=dict)
    # Changes with every public write, and with no secret one.
    stamp = models.CharField(max_length=32, default=new_stamp)
    founded_at = models.DateTimeField()
    # Set while it is being imported or deleted, when no one can see it. After this time the clock clears it away.
    hidden_until = models.DateTimeField(null=True)

    objects = _Shown()
    with_hidden = models.Manager["Campaign"]()

    def get_absolute_url(self) -> str:
        return path_to("campaign", self.slug)

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.rulebook_id)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def is_running(self) -> bool:
        return self.state == self.State.RUNNING

    def last_number(self, rows: str) -> int:
        """The highest number that any of these rows has had, whether or not it is still there."""
        highest = getattr(self, rows).aggregate(last=models.Max("number", default=0))["last"]
        return int(max(highest, self.last_numbers.get(rows, 0)))


class RulesVersion(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rules_versions")
    number = models.PositiveIntegerField()
    rulebook = models.ForeignKey(Rulebook, models.PROTECT, related_name="versions")
    note = models.TextField(default="")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="rules_version_number")]
