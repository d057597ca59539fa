"""The chronicle, and what people write."""

from collections.abc import Iterable

from django.db import models

from campaigns.models.battles import Battle
from campaigns.models.campaigns import Campaign
from campaigns.models.json_types import Json
from campaigns.models.seats import Seat
from campaigns.text.events.base import KIND_LABELS, EntryKind, HistoryEvent, StoredEvent, highlight_keys, keys_of


def seat_list(numbers: Iterable[int]) -> str:
    """Seat numbers as one column holds them: `,2,3,`. With a comma on both sides, 2 is not found in 12."""
    joined = ",".join(map(str, numbers))
    return f",{joined}," if joined else ""


class ChronicleQuerySet(models.QuerySet["ChronicleEntry"]):
    def about(self, seat_number: int) -> "ChronicleQuerySet":
        return self.filter(seats__contains=seat_list([seat_number]))

    def of_type(self, family: type[HistoryEvent]) -> "ChronicleQuerySet":
        return self.filter(event__type__in=keys_of(family))

    def highlights(self) -> "ChronicleQuerySet":
        """The story, without the clerical entries. One that is stored as a sentence is judged by its kind."""
        is_story = models.Q(kind__in=[EntryKind.DEATH.value, EntryKind.HONOR.value])
        is_story |= models.Q(kind=EntryKind.RESULT.value, event__text__icontains=" earned ")
        is_highlight = models.Q(event__type__in=highlight_keys())
        return self.exclude(kind=EntryKind.ORDERS.value).filter(is_highlight | models.Q(is_story, event__type="text"))


class ChronicleEntry(models.Model):
    """One public event. `campaigns.text.events` puts it into words when it is read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chronicle", db_index=False)
    kind = models.CharField(max_length=10, choices=[(kind.value, label) for kind, label in KIND_LABELS.items()])
    event: Json[StoredEvent] = models.JSONField()
    round = models.PositiveIntegerField(default=0)
    battle = models.ForeignKey(Battle, models.CASCADE, null=True, related_name="chronicle")
    # Who did it (no one, for a deadline).
    actor = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="acts", db_index=False)
    # The seats that it is about, as a `seat_list`. A deleted seat's number can stay, since none is used twice.
    seats = models.TextField(default="")
    # An organizer ruled in a matter of his own.
    interested = models.BooleanField(default=False)
    at = models.DateTimeField()

    objects = ChronicleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "-id"], name="chronicle_newest_first"),
            models.Index(fields=["actor", "-at"], name="chronicle_by_actor"),
        ]

    @property
    def seat_numbers(self) -> list[int]:
        return [int(number) for number in self.seats.split(",") if number]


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
