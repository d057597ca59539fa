"""A campaign at a glance. Nothing is fetched until it is read, so a page whose fragment is cached asks for nothing."""

from functools import cached_property
from itertools import groupby, permutations
from operator import attrgetter
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.models.battles import UNSETTLED, Status
from campaigns.pictures.charts import Runner, race_svg
from campaigns.queries.standings import HonorByRound, ListedParticipant, Sort, Standings, StandingsRow
from campaigns.queries.warlords.families import ListedWarlord
from campaigns.rules.results.report import Outcome
from campaigns.rules.results.statistics import StanceRecord, WinRecord, by_stance, win_records
from campaigns.rules.rulebooks.ruleset import name_of
from campaigns.rules.words import counted
from campaigns.text.rounds import round_title

LINES_IN_CHART = 5
_STATUS_LABELS = dict(Status.choices)
_BADGE_CLASSES: dict[str, str] = {Status.DISPUTED: "badge bad", Status.CONFIRMED: "badge good"}


class Limits(NamedTuple):
    """How much a page draws, so that it is quick at any size."""

    # Rows of the standings. None draws them all.
    rows: int | None = 24
    # Lines in the head-to-head grid.
    grid: int = 8
    # Battles of the current round.
    pairings: int = 12


class ListedBattle(NamedTuple):
    number: int
    round: int
    status: str
    participants: list[ListedParticipant]


class PairedWarlord(NamedTuple):
    warlord: ListedWarlord
    has_won: bool
    # His stance once it is revealed. Before that it is "Sealed", or empty.
    orders: str
    honor: int | None
    side: int


class Pairing(NamedTuple):
    """A battle as the current round's card shows it."""

    number: int
    caption: str
    status_label: str
    badge_class: str
    # One side's, and then the other's.
    participants: list[PairedWarlord]

    @property
    def has_allies(self) -> bool:
        return len(self.participants) > 2


class HeadToHeadRow(NamedTuple):
    warlord: ListedWarlord
    # His record against each line of the grid, or None where they have not met.
    records: list[WinRecord | None]


class Overview(Standings):
    """The standings, and all else that the same three queries tell: the round's battles, the chart and the grid."""

    def __init__(self, campaign: Campaign, sort: str = "", limits: Limits | None = None) -> None:
        super().__init__(campaign, lists_battles=True)
        self.sort = Sort.parse(sort)
        self.limits = limits or Limits()

    @property
    def stage(self) -> str:
        """`Not yet begun`, `Round 2 of 6: The Thaw` or `Ended`."""
        campaign = self.campaign
        if not campaign.is_running:
            return "Ended"
        if not campaign.round_number:
            return "Not yet begun"
        return round_title(campaign.round_number, self.round_name, campaign.planned_rounds)

    @property
    def round_name(self) -> str:
        """Of the latest round."""
        return next((each.round_name for each in self.participants if each.round == self.campaign.round_number), "")

    @property
    def leaders_heading(self) -> str:
        """At the end. A solo campaign is won by land, and its winner need not lead in honor."""
        if self.campaign.solo:
            return "First in honor"
        return "The victor" if len(self.leaders) == 1 else "The victors"

    @property
    def description(self) -> str:
        """For the preview of a link to the campaign."""
        warlords = counted(len(self.table), "warlord")
        battles = counted(len(self.fought), "battle")
        size = f"A campaign of Day of Battle II: {warlords}, {battles} fought."
        if not self.leaders:
            return size
        leader = self.leaders[0]
        if len(self.leaders) == 1:
            verb = "leads" if self.campaign.is_running else "won"
        else:
            verb = "shares the lead" if self.campaign.is_running else "shared first place"
        return f"{leader.warlord.name} {verb} with {leader.record.earned} honor. {size}"

    @cached_property
    def rows(self) -> list[StandingsRow]:
        """The part of the table that the page draws, in the reader's order."""
        return self.sort.apply(self.table)[: self.limits.rows]

    @cached_property
    def _battles(self) -> list[ListedBattle]:
        by_battle = groupby(self.participants, key=attrgetter("battle", "round", "status"))
        return [ListedBattle(number, round_, status, list(group)) for (number, round_, status), group in by_battle]

    @cached_property
    def fought(self) -> list[ListedBattle]:
        return [battle for battle in self._battles if battle.status == Status.CONFIRMED]

    @cached_property
    def current_battles(self) -> list[ListedBattle]:
        """Those of the latest round, and any left over from earlier ones. Those called off come last."""
        latest_round = self.campaign.round_number
        battles = [battle for battle in self._battles if battle.round == latest_round or battle.status in UNSETTLED]
        return sorted(battles, key=lambda battle: battle.status == Status.CALLED_OFF)

    @cached_property
    def pairings(self) -> list[Pairing]:
        return [self._pairing(battle) for battle in self.current_battles[: self.limits.pairings]]

    def _pairing(self, battle: ListedBattle) -> Pairing:
        caption = f"Battle {battle.number}"
        if battle.round != self.campaign.round_number:
            caption += f", of round {battle.round}"
        # A warlord can come or go between two of the queries.
        known = [participant for participant in battle.participants if participant.warlord in self.families.warlords]
        return Pairing(
            number=battle.number,
            caption=caption,
            status_label=str(_STATUS_LABELS[battle.status]),
            badge_class=_BADGE_CLASSES.get(battle.status, "badge"),
            participants=[self._paired_warlord(participant) for participant in sorted(known, key=attrgetter("side"))],
        )

    def _paired_warlord(self, participant: ListedParticipant) -> PairedWarlord:
        orders = ""
        if participant.stance:
            orders = name_of(self.rules.stances, participant.stance)
        elif participant.receipt and participant.status == Status.ORDERS:
            orders = "Sealed"
        return PairedWarlord(
            warlord=self.families.warlords[participant.warlord],
            has_won=participant.outcome == Outcome.WIN,
            orders=orders,
            honor=participant.honor,
            side=participant.side,
        )

    @cached_property
    def honor_totals(self) -> list[HonorByRound]:
        return self.honor_by_round(self.table[: self.limits.rows])

    @cached_property
    def charted_rows(self) -> list[StandingsRow]:
        """The lines that the chart follows. There is no chart until a round has something to show."""
        return self.table[:LINES_IN_CHART] if self.last_round else []

    @cached_property
    def chart(self) -> SafeString:
        leading = self.honor_by_round(self.charted_rows)
        return race_svg([Runner(row.warlord.name, row.warlord.arms, totals) for row, totals in leading])

    @cached_property
    def grid(self) -> list[HeadToHeadRow]:
        """How each of the leading lines has fared against each of the others. Empty if no two have met."""
        warlords = [row.warlord for row in self.table[: self.limits.grid]]
        seats = {warlord.seat for warlord in warlords}
        records = win_records(
            ((own.seat, enemy.seat), own)
            for battle in self.fought
            for own, enemy in permutations(battle.participants, 2)
            if own.seat in seats and enemy.seat in seats and own.side != enemy.side
        )
        if not records:
            return []
        return [HeadToHeadRow(own, [records.get((own.seat, enemy.seat)) for enemy in warlords]) for own in warlords]

    @cached_property
    def stances(self) -> list[StanceRecord]:
        participants = (participant for battle in self.fought for participant in battle.participants)
        records = win_records((participant.stance, participant) for participant in participants)
        return by_stance(self.rules.stances, records)
