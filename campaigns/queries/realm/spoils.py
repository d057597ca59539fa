"""What battles have won, and what one would win. All of it is public."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, Subquery

from campaigns.models import Campaign, ChronicleEntry, Participant, Realm
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.history.chronicle import ChronicleLine
from campaigns.queries.realm.changes import changes_of_battle
from campaigns.queries.realm.events import realm_of
from campaigns.rules.realm.holdings import Change, Reason, lasting_spoils
from campaigns.rules.realm.spoils import spoils_of
from campaigns.text import spoils as words
from campaigns.text.events.results import BattleFought

# Reading this many that a page does not show costs about as much as building a query for those that it does.
_MOST_SPARE_BATTLES = 20


class BattleSpoils(NamedTuple):
    sentences: list[str]
    # Those that were taken, burned or rebuilt.
    fiefs: list[int]
    # Says which of them are no longer as the battle left them.
    since: str


def battle_spoils(realm: Realm, fight: Fight) -> BattleSpoils:
    moment = fight.battle.moment or 0
    changes = changes_of_battle(fight.battle.campaign, moment)
    landed = [each for each in fight.participants if not each.seat.is_house]
    warlords = {each.seat.number: each.warlord.name for each in landed}
    winners = [each.seat.number for each in landed if each.has_won]
    rebuilt = [change for change in changes if change.reason == Reason.REBUILT]
    left = {change.fief: change for change in [*rebuilt, *lasting_spoils(changes).get(moment, [])]}
    now = realm.land.holdings
    changed = [
        fief for fief, then in left.items() if (now[fief].holder, now[fief].is_burned) != (then.holder, then.is_burned)
    ]
    since = f"The map shows the land today, and {words.fief_names(realm.geography, changed)} changed later."
    sentences = words.battle_sentences(realm.geography, changes, warlords, winners)
    return BattleSpoils(sentences, list(left), since if changed else "")


def forecasts(participant: Participant) -> dict[str, str]:
    """By stance, what a victory would bring if it came now. Empty while the map is off."""
    battle = participant.battle
    realm = realm_of(battle.campaign)
    if not realm or participant.seat.is_house:
        return {}
    land = realm.land
    losers = tuple(enemy.seat.number for enemy in participant.enemies if not enemy.seat.is_house)
    told = {}
    for stance in battle.rules.stances:
        spoils = spoils_of(battle.rules, stance.key)
        fiefs = land.copy().take_spoils(0, participant.seat.number, spoils, losers)
        caveat = ", unless an ally picks first" if fiefs and participant.allies else ""
        told[stance.key] = words.forecast(realm.geography, spoils, fiefs) + caveat
    return told


def with_spoils(campaign: Campaign, lines: Iterable[ChronicleLine], realm: Realm | None = None) -> list[ChronicleLine]:
    """Add to the line that tells a battle's present result the land that it moved.

    That is never stored in the chronicle, since correcting one battle can change the spoils of every later one.
    """
    lines = list(lines)
    numbers = {line.battle for line in lines if line.battle and isinstance(line.event, BattleFought)}
    rows = _spoils_rows(campaign.pk, numbers) if numbers and campaign.has_map else []
    realm = (realm or realm_of(campaign)) if rows else None
    if not realm:
        return lines
    sentences = _sentences_by_entry(realm, rows)
    return [line._replace(text=" ".join([line.text, *sentences.get(line.pk, [])])) for line in lines]


def _sentences_by_entry(realm: Realm, rows: Iterable[tuple[Any, ...]]) -> dict[int, list[str]]:
    """By the key of each battle's latest result in the chronicle. They leave out a winner who found nothing."""
    warlords: dict[int, dict[int, str]] = {}
    changes: dict[int, dict[int, Change]] = {}
    for entry, seat, name, key, *change in rows:
        warlords.setdefault(entry, {})[seat] = name
        changes.setdefault(entry, {})[key] = Change(*change)
    return {
        entry: words.battle_sentences(realm.geography, list(changes[entry].values()), names, winners=())
        for entry, names in warlords.items()
    }


def _spoils_rows(campaign: int, numbers: Collection[int]) -> list[tuple[Any, ...]]:
    """A page's battles are nearly always a run, which can be asked for by its ends. A search's are scattered."""
    lowest, highest = min(numbers), max(numbers)
    if highest - lowest < len(numbers) + _MOST_SPARE_BATTLES:
        return _spoils_between(campaign, lowest, highest)
    return list(_participants_with_changes(campaign, Q(battle__number__in=numbers)))


@prepared
def _spoils_between(campaign: int, first_number: int, last_number: int) -> Iterable[tuple[Any, ...]]:
    return _participants_with_changes(campaign, Q(battle__number__range=(first_number, last_number)))


def _participants_with_changes(campaign: int, battles: Q) -> Iterable[tuple[Any, ...]]:
    """A row for each participant and each change of his battle, so that one query has both."""
    results = ChronicleEntry.objects.filter(battle=OuterRef("battle")).of_type(BattleFought)
    fought = Participant.objects.filter(
        battles,
        battle__campaign=campaign,
        battle__status=Status.CONFIRMED,
        battle__campaign__land_changes__battle=F("battle__moment"),
    )
    key, *change = (f"battle__campaign__land_changes__{column}" for column in ("pk", *Change._fields))
    latest_result = Subquery(results.order_by("-pk").values("pk")[:1])
    return fought.order_by(key, "index").values_list(latest_result, "seat__number", "warlord__name", key, *change)


def fief_of_latest_purchase(campaign: Campaign, seat: int, item: str) -> str:
    """The name of the fief that it brought, if any."""
    realm = realm_of(campaign)
    if not realm:
        return ""
    purchases = campaign.ledger.filter(seat=seat, item=item).order_by("-pk").values("moment")
    change = campaign.land_changes.filter(moment=purchases[:1]).first()
    return realm.geography.fief(change.fief).name if change else ""


def has_unheld_fief(campaign: Campaign) -> bool:
    realm = realm_of(campaign)
    return bool(realm and realm.land.fiefs_of(None))
