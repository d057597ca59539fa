"""The headlines of a campaign's page, and its other seasons.

They come together so that a campaign of one season pays no query to learn that it has no other.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db.models import Exists, Subquery
from django.db.models.fields.json import KT

from campaigns.access import Viewer
from campaigns.models import Season
from campaigns.models.prepared import prepared
from campaigns.queries.history.chronicle import MOST_HEADLINES, ChronicleLine, line_rows, lines_of, notable_entries
from campaigns.queries.seasons.roll import RollLine, oldest_entries, roll_seen
from campaigns.queries.seasons.series import SeasonLink, latest_after
from campaigns.text.events.references import Names
from campaigns.text.events.seasons import SeasonBegun


class OtherSeasons(NamedTuple):
    latest: SeasonLink | None
    roll: list[RollLine]


class FrontPage:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.campaign = viewer.campaign

    @cached_property
    def _rows(self) -> list[tuple[Any, ...]]:
        return list(_headlines_with_seasons(self.campaign.pk))

    def headlines(self, names: Names) -> list[ChronicleLine]:
        return list(lines_of((row[:-2] for row in self._rows), names))

    def _has_seasons(self) -> bool:
        return any(is_in_series or first_type == SeasonBegun.key for *_, is_in_series, first_type in self._rows)

    @property
    def seasons(self) -> OtherSeasons | None:
        """Only whether there are any is cached. Which he may read can change without this campaign's stamp."""
        key = f"has_seasons:{self.campaign.stamp}"
        if not caches["template_fragments"].get_or_set(key, self._has_seasons, timeout=None):
            return None
        return OtherSeasons(latest_after(self.viewer), roll_seen(self.viewer))


@prepared
def _headlines_with_seasons(campaign: int) -> Iterable[tuple[Any, ...]]:
    """The columns of `line_rows`, then whether the campaign is in a series, and the type of its first entry."""
    first_type = oldest_entries(campaign).values_list(KT("event__type"))[:1]
    rows = line_rows(notable_entries(campaign)).annotate(
        is_in_series=Exists(Season.objects.filter(campaign=campaign)), first_type=Subquery(first_type)
    )
    return rows[:MOST_HEADLINES]
