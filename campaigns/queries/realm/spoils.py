"""What battles have won, and what one would win. All of it is public."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from campaigns.models import Campaign, ChronicleEntry, Participant, Realm
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.history.chronicle import ChronicleLine
from campaigns.queries.realm.events import realm_of
from campaigns.rules.realm.holdings import Change, Reason, lasting_spoils
from campaigns.rules.realm.spoils import spoils_of
from campaigns.text import spoils as words
from campaigns.text.events.results import BattleFought


class BattleSpoils(NamedTuple):
    sentences: list[str]
    # Those that were taken, burned or rebuilt.
    fiefs: list[int]
    # Says which of them are no longer as the battle left them.
    since: str


def battle_spoils(realm: Realm, fight: Fight) -> BattleSpoils:
    moment = fight.battle.moment or 0
    changes = _changes_of(fight.battle.campaign, [moment]).get(moment, [])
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


def _changes_of(campaign: Campaign, moments: Collection[int]) -> dict[int, list[Change]]:
    """By the battle's moment."""
    changes: dict[int, list[Change]] = {}
    for row in campaign.land_changes.filter(battle__in=moments).order_by("pk"):
        changes.setdefault(row.battle or 0, []).append(row.change)
    return changes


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


def with_spoils(campaign: Campaign, lines: Iterable[ChronicleLine]) -> list[ChronicleLine]:
    """Add to the line that tells a battle's present result the land that it moved.

    That is never stored in the chronicle, since correcting one battle can change the spoils of every later one.
    """
    lines = list(lines)
    numbers = {line.battle for line in lines if line.battle and isinstance(line.event, BattleFought)}
    realm = realm_of(campaign) if numbers else None
    if not realm:
        return lines
    sentences = _sentences_by_battle(realm, campaign, numbers)
    results = ChronicleEntry.objects.filter(campaign=campaign, battle__number__in=numbers).of_type(BattleFought)
    rows = results.order_by("pk").values_list("battle__number", "at", "event__type")
    latest = {number: (at, key) for number, at, key in rows}
    return [
        line._replace(text=" ".join([line.text, *sentences.get(line.battle, [])]))
        if line.battle and latest.get(line.battle) == (line.at, line.event.key)
        else line
        for line in lines
    ]


def _sentences_by_battle(realm: Realm, campaign: Campaign, numbers: Collection[int]) -> dict[int, list[str]]:
    """They leave out a winner who found nothing."""
    fought = Participant.objects.filter(
        battle__campaign=campaign, battle__number__in=numbers, battle__status=Status.CONFIRMED
    )
    rows = fought.order_by("index").values_list("battle__number", "battle__moment", "seat__number", "warlord__name")
    warlords: dict[tuple[int, int], dict[int, str]] = {}
    for number, moment, seat, name in rows:
        warlords.setdefault((number, moment or 0), {})[seat] = name
    changes = _changes_of(campaign, [moment for _, moment in warlords])
    return {
        number: words.battle_sentences(realm.geography, changes.get(moment, []), names, winners=())
        for (number, moment), names in warlords.items()
    }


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
