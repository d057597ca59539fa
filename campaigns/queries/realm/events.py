"""The campaign's history as events that the realm's rules can replay."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from campaigns.models import Campaign, LandEvent, LedgerEntry, Participant, Realm
from campaigns.models.battles import Status
from campaigns.models.campaigns import ruleset
from campaigns.models.ledger import not_reversed
from campaigns.models.prepared import prepared
from campaigns.queries.realm.drawing import stored_realm
from campaigns.rules.ledger import Cause
from campaigns.rules.realm import land
from campaigns.rules.realm.events import Bestowed, Claimant, Contested, Exchanged, RealmEvent, Rose, Settled
from campaigns.rules.realm.spoils import spoils_of
from campaigns.rules.results.report import Outcome
from campaigns.rules.rulebooks.ruleset import Ruleset

# The purchases that bring a fief.
RISES = ("rank", "esteem")
_OF_BATTLE = ("battle__moment", "battle__round__number", "battle__rulebook")


def realm_of(campaign: Campaign) -> Realm | None:
    """None while the map is off, or has yet to be drawn."""
    return stored_realm(campaign) if campaign.has_map else None


def replayed(realm: Realm) -> land.Land:
    return land.replay(realm.geography, realm_events(realm.campaign_id))


def realm_events(campaign_id: int) -> list[RealmEvent]:
    entered = [_event(*row) for row in _entered(campaign_id)]
    return [*entered, *_purchases(campaign_id), *_battles(campaign_id)]


@prepared
def _entered(campaign: int) -> Iterable[tuple[Any, ...]]:
    rows = LandEvent.objects.filter(campaign=campaign).order_by("pk")
    return rows.values_list("kind", "moment", "round", "seat__number", "fief", "battle__moment", "returned")


def as_event(row: LandEvent) -> RealmEvent:
    seat = row.seat.number if row.seat else None
    battle = row.battle.moment if row.battle else None
    return _event(row.kind, row.moment, row.round, seat, row.fief, battle, row.returned)


def _event(
    kind: str, moment: int, round_: int, seat: int | None, fief: int | None, battle: int | None, returned: int | None
) -> RealmEvent:
    """Seats, fiefs and battles are numbered from 1, so a 0 here names none. The kind says which a row has."""
    if kind == LandEvent.Kind.SETTLING:
        return Settled(moment=moment, round=round_, seat=seat or 0)
    if kind == LandEvent.Kind.EXCHANGE:
        return Exchanged(
            moment=moment, round=round_, seat=seat or 0, battle=battle or 0, returned=returned or 0, fief=fief or 0
        )
    as_castle = kind == LandEvent.Kind.CASTLE_GRANT
    return Bestowed(moment=moment, round=round_, seat=seat, fief=fief or 0, as_castle=as_castle)


def claimant(rules: Ruleset, seat: int, outcome: str, stance: str, honor: int | None, held: bool | None) -> Claimant:
    spoils = spoils_of(rules, stance) if outcome == Outcome.WIN else None
    return Claimant(seat, honor or 0, bool(held), spoils, lost=outcome == Outcome.LOSS)


@prepared
def _fought(campaign: int) -> Iterable[tuple[Any, ...]]:
    confirmed = Participant.objects.filter(battle__campaign=campaign, battle__status=Status.CONFIRMED)
    players = confirmed.filter(seat__is_house=False).order_by("battle__moment", "index")
    return players.values_list(*_OF_BATTLE, "seat__number", "outcome", "stance", "honor", "held")


def _battles(campaign_id: int) -> Iterable[Contested]:
    for (moment, round_number, digest), lineup in groupby(_fought(campaign_id), key=itemgetter(0, 1, 2)):
        claimants = tuple(claimant(ruleset(digest), *row[len(_OF_BATTLE) :]) for row in lineup)
        yield Contested(moment=moment, round=round_number, claimants=claimants)


@prepared
def _rises(campaign: int) -> Iterable[Any]:
    rises = LedgerEntry.objects.filter(campaign=campaign, cause=Cause.PURCHASE, item__in=RISES)
    return rises.values_list("pk", "reverses_id", "moment", "round", "seat__number", named=True)


def _purchases(campaign_id: int) -> list[Rose]:
    standing = not_reversed(_rises(campaign_id))
    return [Rose(moment=entry.moment, round=entry.round, seat=entry.seat__number) for entry in standing]
