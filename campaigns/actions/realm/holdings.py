"""Keeping the land in line with the record: applying one event, or replaying them all. Callers check access."""

from collections.abc import Iterable
from typing import Any

from campaigns.actions.transaction import Act
from campaigns.models import Battle, Campaign, LandChange, LandEvent, Realm, Seat
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.realm.corrections import lapsed_since
from campaigns.queries.realm.events import RISES, as_event, claimant, realm_of, replayed
from campaigns.queries.realm.exchanges import standing_exchanges
from campaigns.rules.realm.events import Contested, RealmEvent, Rose
from campaigns.rules.realm.holdings import Change, battle_titles
from campaigns.rules.realm.land import Land
from campaigns.text.events.references import SeatRef
from campaigns.text.events.spoils import ExchangeLapsed

_BATCH = 500


def after_battle(act: Act, fight: Fight) -> None:
    """Call it when a result first counts, and before the battle is saved."""
    if realm := realm_of(act.campaign):
        battle = fight.battle
        assert battle.moment
        landed = [each for each in fight.participants if not each.seat.is_house]
        claimants = tuple(
            claimant(fight.rules, each.seat.number, each.outcome, each.stance, each.honor, each.held) for each in landed
        )
        changes = _apply(realm, Contested(moment=battle.moment, round=battle.round.number, claimants=claimants))
        battle.name_from_spoils = battle_titles(realm.geography, changes).get(battle.moment, "")


def after_purchase(act: Act, seat: Seat, item: str, moment: int) -> None:
    if item in RISES and (realm := realm_of(act.campaign)):
        _apply(realm, Rose(moment=moment, round=act.campaign.round_number, seat=seat.number))


def after_correction(act: Act) -> None:
    """Replay the land, and tell of the exchanges that lapse."""
    campaign = act.campaign
    if not (realm := realm_of(campaign)):
        return
    land = replayed(realm)
    stored = _stored_changes(campaign.pk)
    if [row[1:] for row in stored] == land.changes:
        _save(realm, land, [])
        return
    exchanges = standing_exchanges(campaign)
    _rewrite(campaign, realm, land, stored)
    for lapsed in lapsed_since(campaign, exchanges):
        returned = realm.geography.fief(lapsed.returned)
        fief = realm.geography.fief(lapsed.fief)
        act.record(ExchangeLapsed(seat=SeatRef(lapsed.seat, lapsed.player), returned=returned.name, fief=fief.name))


def settle(act: Act, seat: Seat) -> None:
    """Give a castle to a player who has just raised his first warlord."""
    if realm := realm_of(act.campaign):
        enter(act, realm, LandEvent(kind=LandEvent.Kind.SETTLING, seat=seat))


def enter(act: Act, realm: Realm, event: LandEvent) -> list[Change]:
    """Save an event at the next moment, and apply it."""
    event.campaign = act.campaign
    event.moment = act.next_moment()
    event.round = act.campaign.round_number
    event.save()
    return _apply(realm, as_event(event))


def reconcile(campaign: Campaign) -> None:
    """Replay the whole record, and rewrite whatever the replay no longer gives."""
    if realm := realm_of(campaign):
        _rewrite(campaign, realm, replayed(realm), _stored_changes(campaign.pk))


def _rewrite(campaign: Campaign, realm: Realm, land: Land, stored: list[tuple[Any, ...]]) -> None:
    kept = _common_length((row[1:] for row in stored), land.changes)
    if kept < len(stored):
        campaign.land_changes.filter(pk__gte=stored[kept][0]).delete()
    _save(realm, land, land.changes[kept:])
    rename_battles(campaign, battle_titles(realm.geography, land.changes))


def rename_battles(campaign: Campaign, titles: dict[int, str]) -> None:
    """`titles` is by moment. A battle that it leaves out loses its name."""
    rows = _battle_names(campaign.pk)
    wanted = ((pk, old, titles.get(moment or 0, "")) for pk, moment, old in rows)
    renamed = [Battle(pk=pk, name_from_spoils=new) for pk, old, new in wanted if new != old]
    Battle.objects.bulk_update(renamed, ["name_from_spoils"], batch_size=_BATCH)


def _apply(realm: Realm, event: RealmEvent) -> list[Change]:
    land = realm.land
    land.apply(event)
    _save(realm, land, land.changes)
    return land.changes


def _save(realm: Realm, land: Land, new_changes: list[Change]) -> None:
    before = (realm.holdings, realm.round)
    realm.land = land
    if (realm.holdings, realm.round) != before:
        realm.save(update_fields=["holdings", "round"])
    rows = (LandChange(campaign_id=realm.campaign_id, **change._asdict()) for change in new_changes)
    LandChange.objects.bulk_create(rows, batch_size=_BATCH)


def _common_length(stored: Iterable[tuple[object, ...]], wanted: list[Change]) -> int:
    length = 0
    for old, new in zip(stored, wanted, strict=False):
        if old != new:
            break
        length += 1
    return length


@prepared
def _stored_changes(campaign: int) -> Iterable[tuple[Any, ...]]:
    return LandChange.objects.filter(campaign=campaign).order_by("pk").values_list("pk", *Change._fields)


@prepared
def _battle_names(campaign: int) -> Iterable[tuple[int, int | None, str]]:
    return Battle.objects.filter(campaign=campaign).exclude(moment=None).values_list("pk", "moment", "name_from_spoils")
