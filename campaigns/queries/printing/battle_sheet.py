"""The sheet that players take to the table: the armies, and boxes in which to count the deeds."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from django.utils.text import Truncator

from campaigns.access import Viewer
from campaigns.models import Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen, laid_by
from campaigns.rules.orders.domain import Troop
from campaigns.rules.results.bounds import most_of
from campaigns.rules.results.honor import AGAINST_THE_ODDS, deed_value, is_paid_by_fate, odds_bonus
from campaigns.rules.results.report import SIDES, Fate, Fielded
from campaigns.rules.rulebooks.ruleset import Deed, Ruleset

MOST_BOXES = 9
COLUMNS_PER_PAGE = 2
TURNS_PER_ROW = 12
# The lines of troops, ambushes and deeds that fit a Letter page in each size of type.
ROOMY_LINES = 19
CLOSE_LINES = 29
# About how many characters fit on a line before it wraps.
TROOP_LINE_WIDTH = 24
NAME_LINE_WIDTH = 40
PLACE_LINE_WIDTH = 60
MATCHUP_LINE_WIDTH = 90
# With allies, a page also names the sides and asks who captured or killed each warlord.
CREDIT_LINES = 3
# A troop's type is cut to this many characters.
TROOP_TYPE_WIDTH = 20
DISMOUNTED_NOTE_WIDTH = len(" (2 dismounted)")

FATE_LABELS = ["On the field" if fate == Fate.FIELD else fate.label for fate in Fate]


class PrintedTroop(NamedTuple):
    troop: Troop
    stands: int
    dismounted: int

    @property
    def label(self) -> str:
        if not self.troop.type:
            return self.troop.name
        return f"{self.troop.name}, {Truncator(self.troop.type).chars(TROOP_TYPE_WIDTH)}"

    @property
    def lines(self) -> int:
        width = len(self.troop.name) + min(len(self.troop.type), TROOP_TYPE_WIDTH)
        if self.dismounted:
            width += DISMOUNTED_NOTE_WIDTH
        return 1 + width // TROOP_LINE_WIDTH


@dataclass(frozen=True)
class SheetColumn:
    """One participant's column of the sheet."""

    participant: Participant
    fielded: Fielded
    motivation: str
    # Empty in a tournament.
    rank: str
    ambushes: list[SeenAmbush]
    # How many more he laid, which this copy does not show.
    hidden_count: int
    # The viewer could have a copy that shows more of this participant's ambushes.
    has_secret_copy: bool

    @property
    def troops(self) -> list[PrintedTroop]:
        stands = self.fielded.stands
        dismounted = self.participant.orders.dismounted
        return [
            PrintedTroop(troop, stands[troop.key], dismounted.get(troop.key, 0))
            for troop in self.fielded.domain.troops
            if stands.get(troop.key)
        ]

    @property
    def lines(self) -> int:
        """About how many lines it takes, with those that long names and notes wrap onto."""
        lines = (len(self.fielded.name) + len(self.participant.seat.name)) // NAME_LINE_WIDTH
        lines += sum(troop.lines for troop in self.troops)
        lines += sum(2 + len(ambush.place) // PLACE_LINE_WIDTH for ambush in self.ambushes)
        if self.hidden_count:
            lines += 1
        return lines


@dataclass(frozen=True)
class DeedBoxes:
    """What a deed is worth to one participant, and a box for each time that he could do it."""

    value: int
    box_count: int
    # He could do it more often than there is room for.
    may_exceed: bool
    # It has this many more boxes, one for each enemy warlord.
    warlord_boxes: int


class PrintedDeed(NamedTuple):
    name: str
    # One for each column of its page.
    cells: list[DeedBoxes]


@dataclass(frozen=True)
class SheetPage:
    """One or two warlords, with all that is counted for them."""

    # Who is on which side. A duel needs no such line.
    matchup: str
    columns: list[SheetColumn]
    deeds: list[PrintedDeed]

    @property
    def turns(self) -> range:
        """The turns to cross off: one full row, or as far as the longest hold."""
        longest_hold = max(column.fielded.stance.hold for column in self.columns)
        return range(1, max(TURNS_PER_ROW, longest_hold) + 1)

    @property
    def density(self) -> str:
        """The CSS class for the largest type in which it should fit one page."""
        extra_turn_rows = (len(self.turns) - 1) // TURNS_PER_ROW
        lines = max(column.lines for column in self.columns)
        lines += sum(1 + len(deed.name) // NAME_LINE_WIDTH for deed in self.deeds)
        lines += 2 * extra_turn_rows
        if self.matchup:
            lines += CREDIT_LINES + len(self.matchup) // MATCHUP_LINE_WIDTH
        if lines <= ROOMY_LINES:
            return "roomy"
        if lines <= CLOSE_LINES:
            return "close"
        return "packed"


@dataclass(frozen=True)
class BattleSheet:
    pages: list[SheetPage]

    @property
    def columns(self) -> list[SheetColumn]:
        return [column for page in self.pages for column in page.columns]

    @property
    def density(self) -> str:
        """Every page is set in the type that the fullest needs."""
        return max((page.density for page in self.pages), key=["roomy", "close", "packed"].index)

    @property
    def has_odds(self) -> bool:
        return any(deed.name == AGAINST_THE_ODDS for page in self.pages for deed in page.deeds)


def battle_sheet(viewer: Viewer, fight: Fight, owner: Participant | None) -> BattleSheet:
    """With no `owner` it is the table's copy, which shows what anyone may know. An owner's copy adds his secrets."""
    rules = fight.rules
    ambushes = ambushes_seen(viewer, fight)
    armies = fight.fielded([len(laid_by(participant, ambushes)) for participant in fight.participants])
    columns = [
        _column(rules, participant, army, laid_by(participant, ambushes), is_owner=participant == owner)
        for participant, army in zip(fight.participants, armies, strict=True)
    ]
    matchup = "" if fight.is_duel else fight.title
    return BattleSheet([SheetPage(matchup, page, _deeds(rules, armies, page)) for page in _paged(columns)])


def _paged(columns: list[SheetColumn]) -> list[list[SheetColumn]]:
    """Each warlord shares a page with an enemy, for as long as both sides have one left."""
    sides = ([column for column in columns if column.fielded.side == side] for side in SIDES)
    in_turn = [column for pair in zip_longest(*sides) for column in pair if column]
    return [in_turn[start : start + COLUMNS_PER_PAGE] for start in range(0, len(in_turn), COLUMNS_PER_PAGE)]


def _deeds(rules: Ruleset, armies: list[Fielded], columns: list[SheetColumn]) -> list[PrintedDeed]:
    shown = [column.fielded for column in columns]
    deeds = [PrintedDeed(deed.name, [_deed_boxes(rules, deed, army, armies) for army in shown]) for deed in rules.deeds]
    bonuses = [odds_bonus(rules, armies, army.side) for army in shown]
    if any(bonuses):
        cells = [DeedBoxes(bonus, box_count=min(bonus, 1), may_exceed=False, warlord_boxes=0) for bonus in bonuses]
        deeds.append(PrintedDeed(AGAINST_THE_ODDS, cells))
    return deeds


def _column(
    rules: Ruleset, participant: Participant, army: Fielded, laid: list[SeenAmbush], *, is_owner: bool
) -> SheetColumn:
    readable = [ambush for ambush in laid if ambush.troop]
    shown = [ambush for ambush in readable if ambush.is_public or is_owner]
    return SheetColumn(
        participant=participant,
        fielded=army,
        motivation=rules.motivation(army.motivation).name,
        rank=rules.rank_name(participant.estate.rank),
        ambushes=shown,
        hidden_count=len(laid) - len(shown),
        has_secret_copy=shown != readable,
    )


def _deed_boxes(rules: Ruleset, deed: Deed, army: Fielded, armies: list[Fielded]) -> DeedBoxes:
    most = most_of(rules, army, armies, deed)
    warlord_boxes = len(army.enemies_in(armies)) if is_paid_by_fate(rules, army, deed) else 0
    room = MOST_BOXES - warlord_boxes
    return DeedBoxes(
        value=deed_value(rules, army, deed),
        box_count=min(most, room),
        may_exceed=most > room,
        warlord_boxes=warlord_boxes,
    )
