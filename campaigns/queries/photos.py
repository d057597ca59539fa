"""A campaign's photos, without their bytes. A campaign that has never had one is asked nothing."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.utils.text import slugify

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

PER_PAGE = 48
_LATEST = 4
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
    def has_larger_copy(self) -> bool:
        return max(self.width, self.height) > SMALL_SIDE

    @property
    def srcset(self) -> str:
        small_width = round(self.width * SMALL_SIDE / max(self.width, self.height)) or 1
        return f"{self.small_url} {small_width}w, {self.large_url} {self.width}w"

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
        """Its title, and the text for those who cannot see it."""
        if self.caption:
            return self.caption
        return f"Photo: {self.subject_name}" if self.subject_name else "A photo"

    @property
    def filename(self) -> str:
        return f"{self.slug}-{slugify(self.description)[:60] or 'photo'}.webp"


class Neighbours(NamedTuple):
    """The addresses of the photos on either side of one in the gallery. Each is empty if there is none."""

    newer: str
    older: str


@dataclass(frozen=True)
class GalleryPage:
    """`newer` and `older` are the numbers of other pages, or 0."""

    campaign: Campaign
    number: int
    newer: int
    older: int

    @cached_property
    def photos(self) -> list[ShownPhoto]:
        start = (self.number - 1) * PER_PAGE
        return _shown(_rows(campaign=self.campaign.pk).order_by("-pk")[start : start + PER_PAGE])


def gallery_page(campaign: Campaign, asked: str | None) -> GalleryPage:
    """The nearest that there is to the page that was asked for."""
    page = Paginator(_primary_keys(campaign.pk), PER_PAGE).get_page(asked)
    return GalleryPage(campaign, page.number, newer=page.number - 1, older=page.number + 1 if page.has_next() else 0)


def neighbours_of(campaign: Campaign, photo: ShownPhoto) -> Neighbours:
    keys = campaign.photos.order_by("pk").values_list("picture__key", flat=True)
    nearest = (keys.filter(pk__gt=photo.pk).first(), keys.filter(pk__lt=photo.pk).last())
    return Neighbours(*(path_to("photo", campaign.slug, key) if key else "" for key in nearest))


class FrontPagePhotos:
    """One query, made when it is first needed."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def _photos(self) -> list[ShownPhoto]:
        return _shown(_banner_and_latest(self.campaign.pk)) if self.campaign.has_photos else []

    @property
    def banner(self) -> ShownPhoto | None:
        return next((photo for photo in self._photos if photo.is_banner), None)

    @property
    def latest(self) -> list[ShownPhoto]:
        return [photo for photo in self._photos if not photo.is_banner][:_LATEST]


def photos_of_battle(campaign: Campaign, battle: Battle) -> list[ShownPhoto]:
    """Oldest first, which is the order of the story."""
    return _shown(_of_battle(battle.pk)) if campaign.has_photos else []


def photos_of_warlord(campaign: Campaign, warlord: Warlord) -> list[ShownPhoto]:
    """Newest first."""
    return _shown(_of_warlord(warlord.pk)) if campaign.has_photos else []


def all_photos(campaign: Campaign) -> list[ShownPhoto]:
    """Oldest first."""
    return _shown(_rows(campaign=campaign.pk).order_by("pk")) if campaign.has_photos else []


def photo_with_key(campaign: Campaign, key: str) -> ShownPhoto | None:
    return next(iter(_shown(_rows(picture__campaign=campaign, picture__key=key))), None)


def may_add(viewer: Viewer, subject: Subject) -> bool:
    """Any member may have had the camera at a battle. A warlord's page is for its own player, and the organizers."""
    if viewer.seat is None or viewer.is_lent:
        return False
    return not isinstance(subject, Warlord) or viewer.holds(subject.seat_id) or viewer.is_organizer


def is_author(viewer: Viewer, author_id: int | None) -> bool:
    return viewer.holds(author_id) and not viewer.is_lent


def is_offered_adding(viewer: Viewer, subject: Subject) -> bool:
    return may_add(viewer, subject) and not obstacle_to_adding(viewer.campaign, subject)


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
def _banner_and_latest(campaign: int) -> Iterable[tuple[Any, ...]]:
    return _rows(campaign=campaign).order_by("-is_banner", "-pk")[: 1 + _LATEST]


@prepared
def _primary_keys(campaign: int) -> Iterable[int]:
    return Photo.objects.filter(campaign=campaign).values_list("pk", flat=True)
