"""The standings, the battles and the ledger as rows, headings first. They hold only what any reader may see."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime

from campaigns.models import Campaign, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.bulk import BATCH, BattleRecord, battle_records
from campaigns.queries.realm.events import realm_of
from campaigns.queries.standings import standings
from campaigns.rules import points
from campaigns.rules.realm.holdings import Reason, fiefs_that_count, lasting_spoils
from campaigns.rules.results.report import Fate
from campaigns.rules.warlords.advancement import SKILLS
from campaigns.rules.warlords.pronouns import HE, PRONOUNS
from campaigns.text.armies import troop_counts
from campaigns.text.csv_files import Cell

Rows = Iterator[list[Cell]]
# One row, by heading. It may have more than the sheet shows, and what it lacks is left empty.
_Cells = dict[str, Cell]
_Spoils = defaultdict[tuple[int | None, int | None, Reason], list[str]]


def _rows(headings: Sequence[str], rows: Iterable[_Cells]) -> Rows:
    yield list(headings)
    for row in rows:
        yield [row.get(heading) for heading in headings]


def standings_rows(campaign: Campaign) -> Rows:
    realm = realm_of(campaign)
    factions = _faction_names(campaign)
    headings = ["Place", "Warlord", "Player", "Status", "Domain", "Motivation"]
    headings += ["Honor earned", "Battles fought", "Wins", "Draws", "Losses", "Holds"]
    if not campaign.rules.event:
        headings += ["Honor to spend", "Rank", "Esteem", *SKILLS.values()]
    if factions:
        headings.append("Faction")
    if realm:
        headings.append("Fiefs")
    fiefs = fiefs_that_count(realm.land.holdings) if realm else {}
    return _rows(headings, _standings(campaign, factions, fiefs))


def _standings(campaign: Campaign, factions: dict[int | None, str], fiefs: dict[int, int]) -> Iterator[_Cells]:
    rules = campaign.rules
    for row in standings(campaign):
        warlord = row.warlord
        yield {
            "Place": row.place,
            "Warlord": warlord.name,
            "Player": row.seat.name,
            "Status": row.seat.get_status_display(),
            "Domain": rules.domain(warlord.domain).name,
            "Motivation": rules.motivation(warlord.motivation).name,
            "Honor earned": row.record.earned,
            "Battles fought": row.record.battles,
            "Wins": row.record.wins,
            "Draws": row.record.draws,
            "Losses": row.record.losses,
            "Holds": row.record.holds,
            "Honor to spend": row.record.purse,
            "Rank": warlord.pronouns.title(rules.rank_name(warlord.rank)),
            "Esteem": warlord.esteem,
            **dict(warlord.estate.skills),
            "Faction": factions.get(row.seat.faction_id),
            "Fiefs": fiefs.get(row.seat.number, 0),
        }


def battle_rows(campaign: Campaign) -> Rows:
    """A row for each participant, so that a column can be summed or pivoted by player."""
    factions = _faction_names(campaign)
    headings = ["Battle", "Round", "Status", _in_zone("Settled", campaign), "Warlord", "Player", "Opponent"]
    headings += ["Outcome", "Fate", "Turns played", "Turns completed", "Held", "Honor"]
    headings += ["Stance", "Points raised", "Points fielded", "Army", "Battle name", "Scenario"]
    if factions:
        headings.append("Faction")
    if campaign.has_map:
        headings += ["Fiefs taken", "Fiefs burned"]
    spoils = _spoils(campaign)
    rows = (
        _participant(record, participant, factions, spoils)
        for record in battle_records(campaign)
        for participant in record.fight.participants
    )
    return _rows(headings, rows)


def _participant(
    record: BattleRecord, participant: Participant, factions: dict[int | None, str], spoils: _Spoils
) -> _Cells:
    fight = record.fight
    battle = fight.battle
    scenario = battle.played_scenario
    cells: _Cells = {
        "Battle": battle.number,
        "Round": battle.round.number,
        "Status": _status(battle.status),
        _in_zone("Settled", battle.campaign): _local(battle.settled_at, battle.campaign),
        "Warlord": participant.warlord.name,
        "Player": participant.seat.name,
        "Opponent": fight.names_on(participant.enemy_side),
        "Outcome": participant.outcome.capitalize(),
        "Fate": Fate(participant.fate).label if participant.fate else "",
        "Held": participant.held,
        "Honor": participant.honor,
        "Battle name": battle.name,
        "Scenario": scenario.name if scenario else None,
        "Faction": factions.get(participant.faction_id),
        "Fiefs taken": " / ".join(spoils[battle.moment, participant.seat.number, Reason.TAKEN]),
        "Fiefs burned": " / ".join(spoils[battle.moment, participant.seat.number, Reason.BURNED]),
    }
    if result := record.confirmed_result:
        report = result.report
        cells["Turns played"] = report.turns
        cells["Turns completed"] = report.accounts[participant.index].turns
    if battle.is_revealed:
        cells |= _army(fight, participant)
    return cells


def _status(status: str) -> str:
    """Formulas in a club's own sheets match on these words, so they stay when a page's words change."""
    return "Void" if status == Status.VOID else Status(status).label


def _faction_names(campaign: Campaign) -> dict[int | None, str]:
    return dict(campaign.factions.values_list("pk", "name")) if campaign.has_factions else {}


def _spoils(campaign: Campaign) -> _Spoils:
    """The names of the fiefs, by the battle's moment, the winner's seat and what was done to them."""
    names: _Spoils = defaultdict(list)
    if realm := realm_of(campaign):
        changes = (row.change for row in campaign.land_changes.order_by("pk").iterator(BATCH))
        for battle, won in lasting_spoils(changes).items():
            for change in won:
                names[battle, change.by, change.reason].append(realm.geography.fief(change.fief).name)
    return names


def _army(fight: Fight, participant: Participant) -> _Cells:
    own = fight.fielded()[participant.index]
    cells: _Cells = {"Stance": own.stance.name}
    if own.is_size_known:
        cells["Points fielded"] = points.number(own.cost)
    if own.is_recorded:
        cells["Army"] = f"Recorded afterwards; played on {fight.battle.played_on}"
    else:
        cells["Points raised"] = points.number(participant.points or 0)
        cells["Army"] = " / ".join(troop_counts(own))
    return cells


def ledger_rows(campaign: Campaign) -> Rows:
    headings = ["Entry", _in_zone("Made", campaign), "Round", "Battle", "Player", "For"]
    headings += ["Honor earned", "Honor to spend", "Reverses entry", "Correction"]
    return _rows(headings, _entries(campaign))


def _entries(campaign: Campaign) -> Iterator[_Cells]:
    players = dict(campaign.seats.values_list("pk", "name"))
    battles = dict(campaign.battles.values_list("pk", "number"))
    latest_last = campaign.warlords.order_by("generation").values_list("seat", "pronoun")
    pronouns = {seat: PRONOUNS[pronoun] for seat, pronoun in latest_last}
    numbers: dict[int | None, int] = {}
    for number, entry in enumerate(campaign.ledger.order_by("pk").iterator(BATCH), 1):
        numbers[entry.pk] = number
        yield {
            "Entry": number,
            _in_zone("Made", campaign): _local(entry.at, campaign),
            "Round": entry.round,
            "Battle": battles.get(entry.battle_id or 0),
            "Player": players[entry.seat_id],
            "For": entry.label_for(pronouns.get(entry.seat_id, HE)),
            "Honor earned": entry.earned,
            "Honor to spend": entry.spend,
            "Reverses entry": numbers.get(entry.reverses_id),
            "Correction": entry.correction,
        }


def _in_zone(heading: str, campaign: Campaign) -> str:
    return f"{heading} ({campaign.time_zone})"


def _local(moment: datetime | None, campaign: Campaign) -> datetime | None:
    return moment.astimezone(campaign.zone) if moment else None


SHEETS: dict[str, Callable[[Campaign], Rows]] = {
    "standings": standings_rows,
    "battles": battle_rows,
    "ledger": ledger_rows,
}
