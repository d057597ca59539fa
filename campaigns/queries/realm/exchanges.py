"""What a winner may exchange his spoils for. Whether he still may is a secret, since it tells if he has rolled."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.access import Viewer
from campaigns.models import Campaign, LandChange, LandEvent, Mustering, Participant, Realm
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.rules.orders.seal import fingerprint
from campaigns.rules.realm.holdings import Reason
from campaigns.rules.realm.land import Land
from campaigns.rules.refusal import Problem


def own_participant(viewer: Viewer, fight: Fight) -> Participant | None:
    """Only the player himself exchanges: no organizer, steward or borrower of his phone."""
    own = fight.speaks_for(viewer)
    return own if own and viewer.holds(own.seat_id) else None


@dataclass(frozen=True)
class ExchangeOffer:
    """Build it only for `own_participant`."""

    fight: Fight
    participant: Participant
    # None while the map is off.
    realm: Realm | None

    @cached_property
    def land(self) -> Land:
        assert self.realm
        return self.realm.land

    @cached_property
    def alternatives(self) -> dict[int, list[int]]:
        """For each fief that he could give back, those that he could have instead, the nearest first."""
        seat = self.participant.seat.number
        moment = self.fight.battle.moment or 0
        found = {fief.number: self.land.alternatives(seat, moment, fief.number) for fief in self.land.geography.fiefs}
        return {fief: others for fief, others in found.items() if others}

    @property
    def version(self) -> str:
        """Changes when any fief in question does."""
        shown = [(fief, *others) for fief, others in self.alternatives.items()]
        return fingerprint(repr([[(fief, self.land.holdings[fief]) for fief in fiefs] for fiefs in shown]))

    @cached_property
    def obstacle(self) -> Problem | None:
        battle = self.fight.battle
        if not (self.realm and battle.status == Status.CONFIRMED and self.participant.has_won):
            return Problem("no-spoils", "You have no spoils from this battle.")
        if over := obstacles.to_play(battle.campaign):
            return over
        if _moved_on(self.participant.pk):
            return Problem("moved-on", "You have begun another battle since, so these spoils can no longer be changed.")
        if not self.alternatives:
            message = "These spoils cannot be changed: they are not as you left them, or no other fief can be had."
            return Problem("no-alternative", message)
        return None


@prepared
def _moved_on(participant: int) -> Iterable[int]:
    """His key, if he has fought or recorded a later battle, or rolled for one."""
    revealed_later = Q(battle__revealed_at__gt=OuterRef("battle__revealed_at"))
    counted_later = Q(battle__moment__gt=OuterRef("battle__moment"))
    struck_out = Q(battle__status=Status.CALLED_OFF, battle__played_on__isnull=False)
    fought = Participant.objects.filter(revealed_later | counted_later, ~struck_out, seat=OuterRef("seat"))

    for_this_battle = Subquery(Mustering.objects.filter(participant=participant).values("pk"))
    unfought = Q(participant__battle__settled_at__gt=OuterRef("battle__settled_at")) | Q(pk__gt=for_this_battle)
    # A later holder of the seat is told nothing of a muster that is over.
    known = Q(is_current=True) | Q(unfought, tenure=OuterRef("seat__tenure"))
    rolled = Mustering.objects.filter(known, warlord__seat=OuterRef("seat"))

    return Participant.objects.filter(Exists(fought) | Exists(rolled), pk=participant).values_list("pk", flat=True)


class StandingExchange(NamedTuple):
    seat: int
    player: str
    returned: int
    fief: int


def standing_exchanges(campaign: Campaign) -> dict[int, StandingExchange]:
    """Those that have not lapsed, by moment."""
    return {moment: StandingExchange._make(row) for moment, *row in _standing_exchanges(campaign.pk)}


@prepared
def _standing_exchanges(campaign: int) -> Iterable[tuple[Any, ...]]:
    made = LandChange.objects.filter(campaign=campaign, reason=Reason.RETURNED.value).values("moment")
    events = LandEvent.objects.filter(campaign=campaign, kind=LandEvent.Kind.EXCHANGE, moment__in=made)
    return events.order_by("moment").values_list("moment", "seat__number", "seat__name", "returned", "fief")
