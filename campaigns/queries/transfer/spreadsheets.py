"""The standings, the battles and the ledger as rows, headings first. They hold only what any reader may see."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import datetime

from campaigns.models import Campaign, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.bulk import BATCH, battle_records, troop_counts
from campaigns.queries.realm.events import realm_of
from campaigns.queries.standings import standings
from campaigns.rules import points
from campaigns.rules.realm.holdings import Reason, fiefs_that_count, lasting_spoils
from campaigns.rules.results.report import Fate
from campaigns.rules.warlords.advancement import SKILLS
from campaigns.rules.warlords.pronouns import HE, PRONOUNS
from campaigns.text.csv_files import Cell

Rows = Iterator[list[Cell]]


def standings_rows(campaign: Campaign) -> Rows:
    rules = campaign.rules
    estate = [] if rules.event else ["Honor to spend", "Rank", "Esteem", *SKILLS.values()]
    figures = ["Honor earned", "Battles fought", "Wins", "Draws", "Losses", "Holds"]
    factions = _faction_names(campaign)
    realm = realm_of(campaign)
    fiefs = fiefs_that_count(realm.land.holdings) if realm else {}
    setting = [*(["Faction"] if factions else []), *(["Fiefs"] if realm else [])]
    yield ["Place", "Warlord", "Player", "Status", "Domain", "Motivation", *figures, *estate, *setting]
    for row in standings(campaign):
        warlord = row.warlord
        record = row.record
        rank = warlord.pronouns.title(rules.rank(warlord.rank).name)
        owned: list[Cell] = [record.purse, rank, warlord.esteem]
        yield [
            *(row.place, warlord.name, row.seat.name, row.seat.get_status_display()),
            *(rules.domain(warlord.domain).name, rules.motivation(warlord.motivation).name),
            *(record.earned, record.battles, record.wins, record.draws, record.losses, record.holds),
            *([] if rules.event else [*owned, *(level for _, level in warlord.estate.skills)]),
            *([factions.get(row.seat.faction_id)] if factions else []),
            *([fiefs.get(row.seat.number, 0)] if realm else []),
        ]


def battle_rows(campaign: Campaign) -> Rows:
    """A row for each participant, so that a column can be summed or pivoted by player."""
    factions = _faction_names(campaign)
    spoils = _spoils(campaign)
    yield [
        *("Battle", "Round", "Status", f"Settled ({campaign.time_zone})", "Warlord", "Player", "Opponent"),
        *("Outcome", "Fate", "Turns played", "Turns completed", "Held", "Honor"),
        *("Stance", "Points raised", "Points fielded", "Army", "Battle name", "Scenario"),
        *(["Faction"] if factions else []),
        *(["Fiefs taken", "Fiefs burned"] if campaign.has_map else []),
    ]
    for record in battle_records(campaign):
        fight = record.fight
        battle = record.fight.battle
        report = result.report if (result := record.confirmed_result) else None
        scenario = battle.played_scenario
        for participant in fight.participants:
            won = (battle.moment, participant.seat.number)
            yield [
                *(battle.number, battle.round.number, _status(battle.status), _local(battle.settled_at, campaign)),
                *(participant.warlord.name, participant.seat.name, fight.names_on(participant.enemy_side)),
                *(participant.outcome.capitalize(), participant.fate and Fate(participant.fate).label),
                *((report.turns, report.accounts[participant.index].turns) if report else (None, None)),
                *(participant.held, participant.honor),
                *(_army(fight, participant) if battle.is_revealed else [None] * 4),
                *(battle.name, scenario.name if scenario else None),
                *([factions.get(participant.faction_id)] if factions else []),
                *(" / ".join(spoils[*won, reason]) for reason in (Reason.TAKEN, Reason.BURNED) if campaign.has_map),
            ]


def _status(status: str) -> str:
    """Formulas in a club's own sheets match on these words, so they stay when a page's words change."""
    return "Void" if status == Status.VOID else Status(status).label


def _faction_names(campaign: Campaign) -> dict[int | None, str]:
    return dict(campaign.factions.values_list("pk", "name")) if campaign.has_factions else {}


def _spoils(campaign: Campaign) -> defaultdict[tuple[int | None, int | None, Reason], list[str]]:
    """The names of the fiefs, by the battle's moment, the winner's seat and what was done to them."""
    names: defaultdict[tuple[int | None, int | None, Reason], list[str]] = defaultdict(list)
    if realm := realm_of(campaign):
        changes = (row.change for row in campaign.land_changes.order_by("pk").iterator(BATCH))
        for battle, won in lasting_spoils(changes).items():
            for change in won:
                names[battle, change.by, change.reason].append(realm.geography.fief(change.fief).name)
    return names


def _army(fight: Fight, participant: Participant) -> list[Cell]:
    own = fight.fielded()[participant.index]
    if own.is_recorded:
        known = points.number(own.cost) if own.is_size_known else None
        return [own.stance.name, None, known, f"Recorded afterwards; played on {fight.battle.played_on}"]
    raised = points.number(participant.points or 0)
    spent = points.number(own.cost)
    return [own.stance.name, raised, spent, " / ".join(troop_counts(own))]


def ledger_rows(campaign: Campaign) -> Rows:
    yield [
        *("Entry", f"Made ({campaign.time_zone})", "Round", "Battle", "Player", "For"),
        *("Honor earned", "Honor to spend", "Reverses entry", "Correction"),
    ]
    players = dict(campaign.seats.values_list("pk", "name"))
    battles = dict(campaign.battles.values_list("pk", "number"))
    latest_last = campaign.warlords.order_by("generation").values_list("seat", "pronoun")
    pronouns = {seat: PRONOUNS[pronoun] for seat, pronoun in latest_last}
    numbers: dict[int | None, int] = {}
    for number, entry in enumerate(campaign.ledger.order_by("pk").iterator(BATCH), 1):
        numbers[entry.pk] = number
        yield [
            *(number, _local(entry.at, campaign), entry.round, battles.get(entry.battle_id or 0)),
            *(players[entry.seat_id], entry.label_for(pronouns.get(entry.seat_id, HE)), entry.earned, entry.spend),
            *(numbers.get(entry.reverses_id), entry.correction),
        ]


def _local(moment: datetime | None, campaign: Campaign) -> datetime | None:
    return moment.astimezone(campaign.zone) if moment else None


SHEETS: dict[str, Callable[[Campaign], Rows]] = {
    "standings": standings_rows,
    "battles": battle_rows,
    "ledger": ledger_rows,
}
