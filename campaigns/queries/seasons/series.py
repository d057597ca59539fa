"""The other seasons of a campaign. A viewer is told of only those that he may read."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Exists, Q, QuerySet

from campaigns.access import Viewer
from campaigns.models import Campaign, Season, Seat, Warlord
from campaigns.models.prepared import prepared
from campaigns.rules.refusal import Problem


class SeasonLink(NamedTuple):
    number: int
    name: str
    slug: str


class CareerSeason(NamedTuple):
    """One season of a line, with the warlord who last led it. The filter `named` takes one."""

    season: int
    slug: str
    number: int
    name: str
    arms: str


def seasons_of(campaign: Campaign) -> QuerySet[Season]:
    """Its own among them, oldest first. Empty if it never had another on this site."""
    series = Season.objects.filter(campaign=campaign.pk).values("series")
    return Season.objects.filter(series__in=series, campaign__hidden_until=None).order_by("number")


def seasons_before(campaign: Campaign) -> QuerySet[Season]:
    return seasons_of(campaign).filter(number__lt=Season.objects.filter(campaign=campaign.pk).values("number"))


def seasons_after(campaign: Campaign) -> QuerySet[Season]:
    return seasons_of(campaign).filter(number__gt=Season.objects.filter(campaign=campaign.pk).values("number"))


def _has_next_season(campaign: Campaign) -> bool:
    return any(_whether_followed(campaign.pk))


@prepared
def _whether_followed(campaign: int) -> Iterable[bool]:
    is_followed = Exists(seasons_after(Campaign(pk=campaign)))
    return Campaign.objects.filter(pk=campaign).values_list(is_followed, flat=True)


def readable_by(viewer: Viewer) -> Q:
    """For rows that have a `campaign`: what `Viewer.may_read` asks, of each of them."""
    is_public = Q(campaign__public=True)
    if not viewer.user:
        return is_public
    return is_public | Q(campaign__in=Seat.objects.filter(user=viewer.user.pk).values("campaign"))


def season_links(seasons: QuerySet[Season]) -> list[SeasonLink]:
    return list(map(SeasonLink._make, seasons.values_list("number", "campaign__name", "campaign__slug")))


def latest_after(viewer: Viewer) -> SeasonLink | None:
    later = season_links(seasons_after(viewer.campaign).filter(readable_by(viewer)))
    return later[-1] if later else None


def career(viewer: Viewer, seat: Seat) -> list[CareerSeason]:
    """The seasons of a seat's line, oldest first. Empty unless he may read two, and free for a seat of one season."""
    if not seat.spans_seasons:
        return []
    heads = Warlord.objects.filter(
        readable_by(viewer),
        campaign__in=seasons_of(viewer.campaign).values("campaign"),
        seat__number=seat.number,
        seat__spans_seasons=True,
        heads_line=True,
    )
    rows = heads.values_list("campaign__season__number", "campaign__slug", "number", "name", "arms")
    seasons = sorted(map(CareerSeason._make, rows))
    return seasons if len(seasons) > 1 else []


def to_begin_season(campaign: Campaign) -> Problem | None:
    """An obstacle, like those of `queries.obstacles`."""
    if campaign.rules.event:
        return Problem("no-seasons", "A tournament has no next season. Found another from your home page.")
    if campaign.is_running:
        return Problem("not-ended", "End this campaign before you begin its next season.")
    if _has_next_season(campaign):
        return Problem("has-next-season", "The next season has already begun, so no other was made.")
    return None


def correction_warning(campaign: Campaign) -> str:
    """What an organizer must know before he changes a season that has been followed by another."""
    if not _has_next_season(campaign):
        return ""
    return (
        "The next season has begun, and nothing that you change in this one alters it. Its warlords keep what they "
        "brought, and its roll of champions stays as it stood on the day that it began."
    )


def continuing_seats(campaign: Campaign) -> QuerySet[Seat]:
    """Those that go on to the next season."""
    return campaign.seats.filter(is_house=False).exclude(status=Seat.Status.REMOVED).order_by("number")
