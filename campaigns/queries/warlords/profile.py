"""What a warlord's page shows. Nothing is fetched until it is read."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import F
from django.utils.safestring import SafeString

from campaigns.models import Campaign, LedgerEntry, Warlord
from campaigns.models.ledger import not_reversed
from campaigns.models.prepared import prepared
from campaigns.pictures.charts import Milestone, rise_svg
from campaigns.queries.standings import Standings
from campaigns.queries.warlords.battles import EnemyWarlord, WarlordBattle, battles_of
from campaigns.queries.warlords.families import ListedWarlord
from campaigns.rules.ledger import Cause
from campaigns.rules.places_and_titles import score_of
from campaigns.rules.results.statistics import StanceRecord, WinRecord, by_stance, win_record, win_records
from campaigns.rules.rulebooks.ruleset import name_of
from campaigns.rules.warlords import advancement, heraldry
from campaigns.rules.words import a, capitalized, counted

BATTLES_SHOWN = 8
ENTRIES_SHOWN = 20
RIVALS_SHOWN = 5
# Later than any moment of the ledger.
_LAST_MOMENT = 2**31 - 1


class ProfileEntry(NamedTuple):
    """A row of his ledger."""

    entry: LedgerEntry
    # The number of its battle, if it has one.
    battle: int | None
    # The line's honor earned, once this entry is counted.
    total: int
    is_undone: bool


class PlaceAmong(NamedTuple):
    place: int
    lines: int


class Promotion(NamedTuple):
    """The next rank that he could buy."""

    rank: str
    price: int
    # How much more honor he needs for it.
    shortfall: int


class Rivalry(NamedTuple):
    enemy: EnemyWarlord
    record: WinRecord


class WarlordProfile:
    """With `whole`, every battle and ledger entry is shown, not just the latest."""

    def __init__(self, campaign: Campaign, warlord: Warlord, *, whole: bool = False) -> None:
        self.campaign = campaign
        self.rules = campaign.rules
        self.warlord = warlord
        self.whole = whole
        self.is_house = warlord.seat.is_house
        self.standings = Standings(campaign)

    @cached_property
    def style(self) -> str:
        """`A heroic baron of the Welsh`."""
        motivation = name_of(self.rules.motivations, self.warlord.motivation)
        domain = name_of(self.rules.domains, self.warlord.domain)
        title = f"{motivation} {self.rank or 'warlord'}".lower()
        return capitalized(f"{a(title)} of the {domain}")

    @property
    def description(self) -> str:
        """For the preview of a link to his page."""
        who = self.style
        if not self.is_house:
            who += f", with {self.earned} honor and {counted(self.record.wins, 'victory', 'victories')}"
        pronouns = self.warlord.pronouns
        bears = "bore" if self.warlord.fell_in_id else pronouns.verb("bears", "bear")
        return f"{who} in {self.campaign.name}. {pronouns.they.capitalize()} {bears}: {self.blazon}."

    @cached_property
    def rank(self) -> str:
        return self._title(self.warlord.rank)

    def _title(self, rank: int) -> str:
        return self.warlord.pronouns.title(self.rules.rank_name(rank))

    @cached_property
    def blazon(self) -> str:
        return heraldry.blazon(self.warlord.arms)

    @property
    def household(self) -> str:
        return self.rules.amount(self.rules.household(self.warlord.rank, self.warlord.esteem))

    @cached_property
    def line(self) -> list[ListedWarlord]:
        """Every warlord of his seat, oldest first. A house warlord has no line."""
        return [] if self.is_house else self.standings.families.family(self.warlord.seat.number)

    def _of_generation(self, generation: int) -> ListedWarlord | None:
        return self.line[generation - 1] if 1 <= generation <= len(self.line) else None

    @cached_property
    def father(self) -> ListedWarlord | None:
        return self._of_generation(self.warlord.generation - 1)

    @cached_property
    def listed(self) -> ListedWarlord | None:
        return self._of_generation(self.warlord.generation)

    @cached_property
    def heir(self) -> ListedWarlord | None:
        return self._of_generation(self.warlord.generation + 1)

    @cached_property
    def standing(self) -> PlaceAmong | None:
        """His line's place in the standings. The dead, and the house, have none."""
        if not self.warlord.heads_line:
            return None
        places = self.standings.places
        for place, record in places:
            if record.seat == self.warlord.seat_id:
                return PlaceAmong(place, lines=len(places))
        return None

    @cached_property
    def _line_entries(self) -> list[ProfileEntry]:
        """The line's ledger, from its founding until his death. The house has none."""
        if not self.listed:
            return []
        entries = _entry_rows(self.warlord.seat_id, self.listed.fell_at or _LAST_MOMENT)
        undone = {entry.reverses_id for entry in entries}
        rows = []
        total = 0
        for entry in entries:
            total += entry.earned
            battle = entry.battle_number  # type: ignore[attr-defined]  # An annotation of `_entry_rows`.
            rows.append(ProfileEntry(entry, battle, total, is_undone=entry.pk in undone))
        return rows

    @cached_property
    def own_entries(self) -> list[ProfileEntry]:
        """Those since his father fell, newest first."""
        succeeded_at = self.father.fell_at if self.father else None
        return [row for row in reversed(self._line_entries) if row.entry.moment > (succeeded_at or 0)]

    @property
    def ledger(self) -> list[ProfileEntry]:
        """The entries that the page shows."""
        return self.own_entries if self.whole else self.own_entries[:ENTRIES_SHOWN]

    @property
    def brought_forward(self) -> int:
        """The honor earned before the oldest entry shown."""
        return self.all_earned - sum(row.entry.earned for row in self.ledger)

    @property
    def all_earned(self) -> int:
        return self._line_entries[-1].total if self._line_entries else 0

    @cached_property
    def earned(self) -> int:
        """As the standings count it."""
        return self._score(row.entry for row in self._line_entries)

    def _score(self, entries: Iterable[LedgerEntry]) -> int:
        return score_of(entries, self.rules.scoring.best_battles)

    @property
    def earned_label(self) -> str:
        if self.rules.scoring.best_battles:
            return "Honor that counts"
        if self.heir:
            return "Honor handed down"
        return "Honor of the family" if self.father else "Honor earned"

    @cached_property
    def purse(self) -> int:
        return sum(row.entry.spend for row in self._line_entries)

    @cached_property
    def promotion(self) -> Promotion | None:
        if not self.warlord.heads_line:
            return None
        for offer in advancement.offers(self.rules, self.warlord.estate):
            if offer.item == "rank":
                shortfall = max(offer.price - self.purse, 0)
                return Promotion(self._title(offer.level), offer.price, shortfall)
        return None

    @cached_property
    def milestones(self) -> list[Milestone]:
        """The points of his chart. What was reversed leaves no trace, and a promotion marks the point before it."""
        counted_entries = not_reversed(row.entry for row in self._line_entries)
        milestones = [Milestone(round=0, total=0)]
        so_far: list[LedgerEntry] = []
        drops_battles = bool(self.rules.scoring.best_battles)
        for _, group in groupby(counted_entries, key=lambda entry: entry.moment):
            entries = list(group)
            first = entries[0]
            previous = milestones[-1]
            if first.item == "rank":
                milestones[-1] = previous._replace(mark=self._title(first.level))
            elif first.cause != Cause.PURCHASE:
                so_far += entries
                # Only where battles can be dropped must the score be worked out from the start.
                total = self._score(so_far) if drops_battles else previous.total + self._score(entries)
                fell = any(entry.cause == Cause.DEATH for entry in entries)
                milestones.append(Milestone(first.round, total, mark="† Fell" if fell else ""))
        return milestones

    @cached_property
    def chart(self) -> SafeString | None:
        return rise_svg(self.milestones) if len(self.milestones) > 1 else None

    @property
    def chart_title(self) -> str:
        their = self.warlord.pronouns.their
        return f"The honor of {their} family" if self.father else f"{their.capitalize()} honor"

    @cached_property
    def all_battles(self) -> list[WarlordBattle]:
        return battles_of(self.warlord)

    @property
    def battles(self) -> list[WarlordBattle]:
        """The battles that the page shows."""
        return self.all_battles if self.whole else self.all_battles[:BATTLES_SHOWN]

    @cached_property
    def _fought(self) -> list[WarlordBattle]:
        return [battle for battle in self.all_battles if battle.is_fought]

    @cached_property
    def record(self) -> WinRecord:
        """As in the standings, a forfeit is a win or a loss but not a battle."""
        record = win_record(battle for battle in self.all_battles if battle.outcome)
        for row in self.own_entries:
            if row.entry.cause == Cause.OPENING and (position := row.entry.opening):
                record.add_opening(position, sign=-1 if row.entry.reverses_id else 1)
        return record

    @property
    def stances(self) -> list[StanceRecord]:
        return by_stance(self.rules.stances, win_records((battle.stance, battle) for battle in self._fought))

    @cached_property
    def rivals(self) -> list[Rivalry]:
        """The lines that he has met most often. Each goes by the warlord whom he met last."""
        meetings = [(enemy, battle) for battle in self._fought for enemy in battle.enemies if not enemy.is_house]
        last_met = {enemy.seat: enemy for enemy, _ in reversed(meetings)}
        records = win_records((enemy.seat, battle) for enemy, battle in meetings)
        rivalries = [Rivalry(last_met[seat], record) for seat, record in records.items()]
        rivalries.sort(key=lambda rivalry: rivalry.record.battles, reverse=True)
        return rivalries[:RIVALS_SHOWN]


@prepared
def _entry_rows(seat: int, until: int) -> Iterable[LedgerEntry]:
    entries = LedgerEntry.objects.filter(seat=seat, moment__lte=until).order_by("moment", "pk")
    return entries.annotate(battle_number=F("battle__number"))
