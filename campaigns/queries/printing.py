"""What the printed battle sheet and a warlord's record say."""

from dataclasses import dataclass

from django.db.models import Sum

from campaigns.access import Viewer
from campaigns.models import LedgerEntry, Participant, Warlord
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen
from campaigns.rules.ledger import Cause
from campaigns.rules.orders.domain import Troop
from campaigns.rules.results.bounds import limits
from campaigns.rules.results.honor import is_paid_by_fate
from campaigns.rules.results.report import Fielded
from campaigns.rules.rulebooks.ruleset import Counts, Deed, Ruleset

MOST_BOXES = 9
LEAST_TURNS = 12
# The lines of troops, ambushes and deeds that fit a Letter page in each size of type.
ROOMY_LINES, CLOSE_LINES = 19, 29


@dataclass(frozen=True)
class Column:
    """One side of the battle sheet."""

    participant: Participant
    fielded: Fielded
    motivation: str
    rank: str
    ambushes: list[SeenAmbush]
    unseen_ambushes: int
    # The viewer could have a copy that shows more of them.
    has_secret_copy: bool

    @property
    def troops(self) -> list[tuple[Troop, int, int]]:
        """Each troop type that he brought, its stands, and how many of them are dismounted."""
        stands, on_foot = self.fielded.stands, self.participant.orders.dismounted
        return [(t, stands[t.key], on_foot.get(t.key, 0)) for t in self.fielded.domain.troops if stands.get(t.key)]

    @property
    def cost(self) -> int:
        return self.fielded.cost

    @property
    def lines(self) -> int:
        """About how many lines it takes, with those that long names and notes wrap onto."""
        widths = (len(troop.name + troop.type[:20]) + 15 * bool(on_foot) for troop, _, on_foot in self.troops)
        troops = sum(1 + width // 24 for width in widths)
        ambushes = sum(2 + len(ambush.place) // 60 for ambush in self.ambushes) + bool(self.unseen_ambushes)
        return troops + ambushes + (len(self.fielded.name) + len(self.participant.seat.name)) // 40


@dataclass(frozen=True)
class DeedBoxes:
    """What a deed is worth to one side, and a box for each time that he could do it."""

    value: int
    boxes: range
    may_exceed: bool
    counts_warlord: bool


@dataclass(frozen=True)
class BattleSheet:
    columns: list[Column]
    deeds: list[tuple[Deed, list[DeedBoxes]]]

    @property
    def turns(self) -> range:
        return range(1, max(LEAST_TURNS, *(column.fielded.stance.hold for column in self.columns)) + 1)

    @property
    def density(self) -> str:
        deeds = sum(1 + len(deed.name) // 40 for deed, _ in self.deeds)
        lines = max(column.lines for column in self.columns) + deeds + (len(self.turns) - 1) // LEAST_TURNS * 2
        return "roomy" if lines <= ROOMY_LINES else "close" if lines <= CLOSE_LINES else "packed"


def battle_sheet(viewer: Viewer, fight: Fight, owner: Participant | None) -> BattleSheet:
    """The table's copy shows what anyone may know. An owner's copy adds the secrets of that one side."""
    rules, seen = fight.rules, ambushes_seen(viewer, fight)
    laid = [sum(ambush.owner == participant.index for ambush in seen) for participant in fight.participants]
    armies, columns = fight.fielded(laid), []
    for participant, own in zip(fight.participants, armies, strict=True):
        readable = [ambush for ambush in seen if ambush.owner == participant.index and ambush.troop]
        shown = [ambush for ambush in readable if ambush.is_public or participant == owner]
        motivation = rules.motivation(own.motivation).name
        rank = "" if rules.event else rules.rank(participant.estate.rank).name
        columns.append(Column(participant, own, motivation, rank, shown, own.sprung - len(shown), shown != readable))
    bounds = [(own, limits(rules, own, armies)) for own in armies]
    return BattleSheet(columns, [(deed, [_tally(rules, deed, *bound) for bound in bounds]) for deed in rules.deeds])


def _tally(rules: Ruleset, deed: Deed, own: Fielded, limits: dict[Counts, int]) -> DeedBoxes:
    most = limits.get(deed.counts, 1)
    counts_warlord = is_paid_by_fate(rules, own, deed)
    room = MOST_BOXES - counts_warlord
    return DeedBoxes(deed.values[own.motivation], range(min(most, room)), most > room, counts_warlord)


@dataclass(frozen=True)
class PrintedBattle:
    fight: Fight
    participant: Participant

    @property
    def enemies(self) -> list[Warlord]:
        return [enemy.warlord for enemy in self.participant.enemies]

    @property
    def stance(self) -> str:
        return (
            self.fight.rules.stance(self.participant.stance).name
            if self.fight.battle.status == Status.CONFIRMED
            else ""
        )


def battles_of(warlord: Warlord) -> list[PrintedBattle]:
    found = fights(warlord.campaign, participants__warlord=warlord.pk, status__in=(Status.CONFIRMED, Status.FORFEIT))
    return [
        PrintedBattle(fight, participant)
        for fight in found
        for participant in fight.participants
        if participant.warlord_id == warlord.pk
    ]


def honor_by_cause(warlord: Warlord) -> list[tuple[str, int, int]]:
    """His whole line's honor earned and honor to spend, by where it came from. Corrections are counted in."""
    entries = LedgerEntry.objects.filter(seat=warlord.seat_id).values_list("cause")
    sums = {cause: (earned, spend) for cause, earned, spend in entries.annotate(Sum("earned"), Sum("spend"))}
    return [(cause.replace("-", " "), *sums[cause]) for cause in Cause if any(sums.get(cause, ()))]
