"""The roll of champions. Each season holds its own copy, in the first entry of its chronicle."""

from typing import NamedTuple

from django.db.models import QuerySet

from campaigns.access import Viewer
from campaigns.models import Campaign, ChronicleEntry
from campaigns.queries.seasons.series import SeasonLink, readable_by, season_links, seasons_of
from campaigns.queries.standings import Standings
from campaigns.text.events.base import load
from campaigns.text.events.references import Names
from campaigns.text.events.seasons import LONGEST_ROLL, Champion, PastSeason, SeasonBegun

_CHAMPIONS_SHOWN = 6


class RollLine(NamedTuple):
    past: PastSeason
    # None if the season has been deleted, or was left behind by an export.
    link: SeasonLink | None

    @property
    def champions(self) -> list[Champion]:
        return self.past.champions[:_CHAMPIONS_SHOWN]

    @property
    def more(self) -> int:
        return len(self.past.champions) - len(self.champions)


def oldest_entries(campaign_id: int) -> QuerySet[ChronicleEntry]:
    return ChronicleEntry.objects.filter(campaign=campaign_id).order_by("pk")


def _beginning(campaign: Campaign) -> SeasonBegun | None:
    stored = oldest_entries(campaign.pk).values_list("event", flat=True).first()
    event = load(stored, Names()) if stored else None
    return event if isinstance(event, SeasonBegun) else None


def season_number(campaign: Campaign) -> int:
    beginning = _beginning(campaign)
    return beginning.number if beginning else 1


def roll_after(standings: Standings) -> list[PastSeason]:
    """The roll that the next season will hold: this one's, and then its own champions."""
    campaign = standings.campaign
    champions = [
        Champion(name=row.warlord.name, arms=row.warlord.arms, player=row.warlord.player, honor=row.record.earned)
        for row in standings.leaders
    ]
    own = PastSeason(
        number=season_number(campaign),
        champions=champions,
        public=campaign.public,
        last_seat=campaign.last_number("seats"),
    )
    beginning = _beginning(campaign)
    earlier = beginning.roll if beginning else []
    return [*earlier, own][-LONGEST_ROLL:]


def roll_seen(viewer: Viewer) -> list[RollLine]:
    """Newest first. A season that he may not read is left out, and one that is gone is shown to whoever could."""
    beginning = _beginning(viewer.campaign)
    if not beginning:
        return []
    seasons = seasons_of(viewer.campaign)
    present = set(seasons.values_list("number", flat=True))
    links = {link.number: link for link in season_links(seasons.filter(readable_by(viewer)))}
    return [
        RollLine(past, links.get(past.number))
        for past in reversed(beginning.roll)
        if past.number in links or (past.number not in present and _could_read(viewer, past))
    ]


def _could_read(viewer: Viewer, past: PastSeason) -> bool:
    return past.public or (viewer.seat is not None and viewer.seat.number <= past.last_seat)
