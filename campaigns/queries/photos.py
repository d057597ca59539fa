"""A campaign's photos, without their bytes. A campaign that has never had one is asked nothing."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.importers.pictures.limits import SMALL_SIDE
from campaigns.models import Battle, Campaign, Warlord
from campaigns.models.photos import Photo
from campaigns.models.prepared import prepared
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.rules.refusal import Problem

# What a photo is of. None is the campaign at large.
Subject = Battle | Warlord | None

_COLUMNS = (
    "campaign__slug",
    "pk",
    "picture__key",
    "picture__width",
    "picture__height",
    "caption",
    "is_banner",
    "at",
    "author",
    "author__name",
    "battle__number",
    "battle__given_name",
    "battle__name_from_spoils",
    "warlord__number",
    "warlord__name",
)


class ShownPhoto(NamedTuple):
    """`queries.pictures.copy_of` gives its bytes, by `key`. `width` and `height` are those of the large copy."""

    slug: str
    pk: int
    key: str
    width: int
    height: int
    caption: str
    is_banner: bool
    at: datetime
    author_id: int | None
    author_name: str | None
    battle_number: int | None
    battle_given_name: str | None
    battle_name_from_spoils: str | None
    warlord_number: int | None
    warlord_name: str | None

    @property
    def url(self) -> str:
        return path_to("photo", self.slug, self.key)

    @property
    def large_url(self) -> str:
        return path_to("picture", self.slug, self.key, "large")

    @property
    def small_url(self) -> str:
        return path_to("picture", self.slug, self.key, "small")

    @property
    def small_width(self) -> int:
        return min(self.width, round(self.width * SMALL_SIDE / max(self.width, self.height)) or 1)

    @property
    def subject_name(self) -> str:
        if self.battle_number:
            return self.battle_given_name or self.battle_name_from_spoils or f"Battle {self.battle_number}"
        return self.warlord_name or ""

    @property
    def subject_url(self) -> str:
        if self.battle_number:
            return path_to("battle", self.slug, self.battle_number)
        return path_to("warlord", self.slug, self.warlord_number) if self.warlord_number else ""

    @property
    def description(self) -> str:
        """For those who cannot see it."""
        if self.caption:
            return self.caption
        return f"Photo of {self.subject_name}" if self.subject_name else "Photo with no caption"


def photos_of_battle(campaign: Campaign, battle: Battle) -> list[ShownPhoto]:
    """Oldest first, which is the order of the story."""
    return _shown(_of_battle(battle.pk)) if campaign.has_photos else []


def photos_of_warlord(campaign: Campaign, warlord: Warlord) -> list[ShownPhoto]:
    """Newest first."""
    return _shown(_of_warlord(warlord.pk)) if campaign.has_photos else []


def all_photos(campaign: Campaign) -> list[ShownPhoto]:
    """Oldest first."""
    return _shown(_rows(campaign=campaign.pk).order_by("pk")) if campaign.has_photos else []


def banner_of(campaign: Campaign) -> ShownPhoto | None:
    return next(iter(_shown(_banner(campaign.pk))), None) if campaign.has_photos else None


def photo_with_key(campaign: Campaign, key: str) -> ShownPhoto | None:
    return next(iter(_shown(_with_key(campaign.pk, key))), None)


def may_add(viewer: Viewer, subject: Subject) -> bool:
    """Any member may have had the camera at a battle. A warlord's page is for its own player, and the organizers."""
    if viewer.seat is None or viewer.is_lent:
        return False
    return not isinstance(subject, Warlord) or viewer.holds(subject.seat_id) or viewer.is_organizer


def may_change(viewer: Viewer, author_id: int | None) -> bool:
    return viewer.is_organizer or (viewer.holds(author_id) and not viewer.is_lent)


def obstacle_to_adding(campaign: Campaign, subject: Subject) -> Problem | None:
    if problem := obstacles.to_write(campaign):
        return problem
    if isinstance(subject, Battle) and not subject.is_revealed:
        return Problem("not-revealed", "You can add photos of this battle once both armies have been revealed.")
    return None


def _shown(rows: Iterable[tuple[Any, ...]]) -> list[ShownPhoto]:
    return [ShownPhoto(*row) for row in rows]


def _rows(**conditions: object) -> QuerySet[Photo, tuple[Any, ...]]:
    return Photo.objects.filter(**conditions).values_list(*_COLUMNS)


@prepared
def _of_battle(battle: int) -> Iterable[tuple[Any, ...]]:
    return _rows(battle=battle).order_by("pk")


@prepared
def _of_warlord(warlord: int) -> Iterable[tuple[Any, ...]]:
    return _rows(warlord=warlord).order_by("-pk")


@prepared
def _banner(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign=campaign, is_banner=True)


@prepared
def _with_key(campaign: int, key: str) -> Iterable[tuple[Any, ...]]:
    return _rows(picture__campaign=campaign, picture__key=key)
