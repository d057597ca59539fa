"""The contest for the realm between a solo player and his rivals."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Battle, Campaign, Participant, Realm, Seat, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.realm.events import realm_of
from campaigns.queries.standings import heads
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.realm.holdings import fiefs_that_count
from campaigns.rules.solo import rivals
from campaigns.text.events.solo import PlayedOn


class Contender(NamedTuple):
    warlord: Warlord
    # Those that count, which a burned one does not.
    fiefs: int
    burned: int


class Contest:
    """Each part is loaded when it is first asked for."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    @cached_property
    def lords(self) -> list[Warlord]:
        return heads(self.campaign) if self.campaign.solo else []

    @property
    def rivals(self) -> list[Warlord]:
        return [lord for lord in self.lords if lord.seat.is_rival]

    @property
    def domains_version(self) -> str:
        return fingerprint(" ".join(rival.domain for rival in self.rivals))

    @cached_property
    def realm(self) -> Realm | None:
        """None unless there are rivals to win it from, and room for a contest, which a half-made map may lack."""
        realm = realm_of(self.campaign) if self.rivals else None
        return realm if realm and len(realm.geography.fiefs) >= rivals.fewest_fiefs(len(self.lords)) else None

    @property
    def fiefs(self) -> int:
        return len(self.realm.geography.fiefs) if self.realm else 0

    @property
    def goal(self) -> int:
        return rivals.fiefs_to_win(self.fiefs)

    @cached_property
    def contenders(self) -> list[Contender]:
        """The largest holder first."""
        holdings = self.realm.land.holdings if self.realm else {}
        counts = fiefs_that_count(holdings)
        fires = Counter(holding.holder for holding in holdings.values() if holding.is_burned)
        found = [Contender(lord, counts[lord.seat.number], fires[lord.seat.number]) for lord in self.lords]
        return sorted(found, key=lambda each: -each.fiefs)

    @property
    def conqueror(self) -> Contender | None:
        """The one who holds half the realm."""
        return self.contenders[0] if self.goal and self.contenders[0].fiefs >= self.goal else None

    @property
    def victor(self) -> Contender | None:
        """The conqueror, once the campaign has ended."""
        return None if self.campaign.is_running else self.conqueror

    def was_played_on(self, conqueror: Seat) -> bool:
        choices = self.campaign.chronicle.filter(event__type=PlayedOn.key).values_list("event", flat=True)
        return any(choice["conqueror"] == conqueror.number for choice in choices)

    def next_opponent(self, player: Seat) -> Warlord | None:
        if not self.rivals:
            return None
        latest_first = _rivals_met(player.pk)
        neighbour = rivals.nearest_lord(self.realm.land, player.number) if self.realm else None
        prospects = {}
        for each in self.contenders:
            if each.warlord.seat.is_rival:
                seat = each.warlord.seat.number
                since = latest_first.index(seat) if seat in latest_first else len(latest_first) + 1
                prospects[rivals.Prospect(seat, each.fiefs, seat == neighbour, since)] = each.warlord
        return prospects[rivals.next_opponent(list(prospects))]


@prepared
def _rivals_met(seat: int) -> Iterable[int]:
    """A seat number for each meeting, the latest first."""
    met = Participant.objects.filter(battle__participants__seat=seat, seat__is_rival=True)
    return met.order_by("-battle__number").values_list("seat__number", flat=True)


def is_played_alone(campaign: Campaign) -> bool:
    """It is a solo campaign that no one else has joined. Any other kind costs no query."""
    return campaign.solo and len(_member_seats(campaign.pk)) == 1


@prepared
def _member_seats(campaign: int) -> Iterable[int]:
    return Seat.objects.filter(campaign=campaign, is_house=False, is_rival=False).values_list("pk", flat=True)


def battle_ahead(player: Seat) -> Battle | None:
    return next(iter(_first_unsettled(player.pk)), None)


@prepared
def _first_unsettled(seat: int) -> Iterable[Battle]:
    return Battle.objects.filter(participants__seat=seat, status__in=UNSETTLED).order_by("number")[:1]


def last_result(seat: Seat) -> Battle | None:
    return Battle.objects.filter(participants__seat=seat, status=Status.CONFIRMED).order_by("moment").last()
