"""The life of one warlord. Nothing is fetched until it is read."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import F, Q
from django.utils.safestring import SafeString

from campaigns.models import Campaign, LedgerEntry, Post, Warlord
from campaigns.models.prepared import prepared
from campaigns.pictures.charts import Milestone, rise_svg
from campaigns.queries.standings import places
from campaigns.queries.warlords.battles import Foe, WarlordBattle, exploits
from campaigns.rules.ledger import Cause
from campaigns.rules.results.statistics import WinRecord, by_stance, name_of, win_records
from campaigns.rules.warlords import advancement, heraldry
from campaigns.rules.words import a, sentence

BATTLES = 8
ENTRIES = 20
RIVALS = 5
LAST_MOMENT = 2**31 - 1


class Kin(NamedTuple):
    """One life of a line. The battle in which he fell, and its moment, are None while he lives."""

    number: int
    name: str
    arms: str
    rank: int
    fell_in: int | None
    fell_at: int | None


class Entry(NamedTuple):
    """A ledger entry, the number of its battle, and the line's honor earned once it is counted."""

    entry: LedgerEntry
    battle: int | None
    total: int
    is_undone: bool


class WarlordProfile:
    """With `whole`, every battle and ledger entry is shown, not just the latest."""

    def __init__(self, campaign: Campaign, warlord: Warlord, *, whole: bool = False) -> None:
        self.campaign, self.rules, self.warlord, self.whole = campaign, campaign.rules, warlord, whole
        self.is_house = warlord.seat.is_house

    @property
    def style(self) -> str:
        """`A heroic baron of the Welsh`."""
        rules, warlord = self.rules, self.warlord
        title = f"{name_of(rules.motivations, warlord.motivation)} {self.rank or 'warlord'}".lower()
        return sentence(f"{a(title)} of the {name_of(rules.domains, warlord.domain)}")

    @property
    def rank(self) -> str:
        return "" if self.rules.event else self.rules.rank(self.warlord.rank).name

    @property
    def blazon(self) -> str:
        return heraldry.blazon(self.warlord.arms)

    @property
    def household(self) -> str:
        return self.rules.amount(self.rules.household(self.warlord.rank, self.warlord.esteem))

    @cached_property
    def _warlords(self) -> list[tuple[int, Kin]]:
        """His own line, and the head of every other, each with his seat."""
        rows = [] if self.is_house else _kin_rows(self.campaign.pk, self.warlord.seat_id)
        return [(row[0], Kin._make(row[1:])) for row in rows]

    @cached_property
    def line(self) -> list[Kin]:
        return [kin for seat, kin in self._warlords if seat == self.warlord.seat_id]

    def _kin(self, step: int) -> Kin | None:
        index = self.warlord.generation - 1 + step
        return self.line[index] if 0 <= index < len(self.line) else None

    @property
    def father(self) -> Kin | None:
        return self._kin(-1)

    @property
    def himself(self) -> Kin | None:
        return self._kin(0)

    @property
    def heir(self) -> Kin | None:
        return self._kin(1)

    @cached_property
    def standing(self) -> tuple[int, int] | None:
        """His line's place, and the number of lines. The dead, and the house, have none."""
        if not self.warlord.heads_line:
            return None
        table = places(self.campaign, {seat: kin.rank for seat, kin in self._warlords})
        return next(((place, len(table)) for place, record in table if record.seat == self.warlord.seat_id), None)

    @cached_property
    def _entries(self) -> list[Entry]:
        """The line's ledger, from its founding until his death. The house has none."""
        if not self.himself:
            return []
        entries = _entry_rows(self.warlord.seat_id, self.himself.fell_at or LAST_MOMENT)
        undone, found, total = {entry.reverses_id for entry in entries}, [], 0
        for entry in entries:
            total += entry.earned
            battle = entry.battle_number  # type: ignore[attr-defined]  # The stubs lose it on a custom queryset.
            found.append(Entry(entry, battle, total, entry.pk in undone))
        return found

    @cached_property
    def own_entries(self) -> list[Entry]:
        """Those of his own life, newest first."""
        born = self.father.fell_at or 0 if self.father else 0
        return [row for row in reversed(self._entries) if row.entry.moment > born]

    @property
    def ledger(self) -> list[Entry]:
        return self.own_entries[: None if self.whole else ENTRIES]

    @property
    def brought_forward(self) -> int:
        """The honor earned before the oldest entry shown."""
        return self.earned - sum(row.entry.earned for row in self.ledger)

    @property
    def earned(self) -> int:
        return self._entries[-1].total if self._entries else 0

    @cached_property
    def purse(self) -> int:
        return sum(row.entry.spend for row in self._entries)

    @cached_property
    def promotion(self) -> tuple[str, int, int] | None:
        """The next rank, its price, and the honor that he still lacks."""
        offers = advancement.offers(self.rules, self.warlord.estate) if self.warlord.heads_line else []
        rises = (offer for offer in offers if offer.item == "rank")
        return next(((self.rules.rank(o.level).name, o.price, max(o.price - self.purse, 0)) for o in rises), None)

    @cached_property
    def milestones(self) -> list[Milestone]:
        """History as it now stands: what was reversed leaves no trace in the chart."""
        standing = (row.entry for row in self._entries if not (row.is_undone or row.entry.reverses_id))
        found = [Milestone(0, 0)]
        for _, group in groupby(standing, key=lambda entry: entry.moment):
            entries = list(group)
            if entries[0].item == "rank":
                found[-1] = found[-1]._replace(mark=self.rules.rank(entries[0].level).name)
            elif entries[0].cause != Cause.PURCHASE:
                mark = "† Fell" if any(entry.cause == Cause.DEATH for entry in entries) else ""
                found.append(Milestone(entries[0].round, found[-1].total + sum(e.earned for e in entries), mark))
        return found

    @property
    def chart(self) -> SafeString | None:
        return rise_svg(self.milestones) if len(self.milestones) > 1 else None

    @cached_property
    def exploits(self) -> list[WarlordBattle]:
        return exploits(self.warlord)

    @cached_property
    def battles(self) -> list[tuple[WarlordBattle, Post | None]]:
        """Each with the report that his player wrote of it."""
        reports = {post.battle_id: post for post in _reports(self.warlord.seat_id)}
        return [(exploit, reports.get(exploit.battle)) for exploit in self.exploits[: None if self.whole else BATTLES]]

    @cached_property
    def _fought(self) -> list[WarlordBattle]:
        return [exploit for exploit in self.exploits if exploit.is_fought]

    @cached_property
    def record(self) -> WinRecord:
        """As in the standings, a forfeit is a win or a loss but not a battle."""
        return win_records((0, exploit) for exploit in self.exploits if exploit.outcome).get(0, WinRecord())

    @property
    def stances(self) -> list[tuple[str, WinRecord]]:
        return by_stance(self.rules.stances, win_records((exploit.stance, exploit) for exploit in self._fought))

    @cached_property
    def rivals(self) -> list[tuple[Foe, WinRecord]]:
        """The lines that he has met most often, each under the last of it that he met."""
        meetings = [(enemy, battle) for battle in self._fought for enemy in battle.enemies if not enemy.is_house]
        foes = {enemy.seat: enemy for enemy, _ in reversed(meetings)}
        met = win_records((enemy.seat, battle) for enemy, battle in meetings)
        return [(foes[seat], met[seat]) for seat in sorted(met, key=lambda seat: -met[seat].battles)[:RIVALS]]


@prepared
def _kin_rows(campaign: int, seat: int) -> Iterable[tuple[Any, ...]]:
    rows = Warlord.objects.filter(Q(seat=seat) | Q(heads_line=True), campaign=campaign).order_by("generation", "number")
    return rows.values_list("seat", *Kin._fields[:4], "fell_in__number", "fell_in__moment")


@prepared
def _entry_rows(seat: int, until: int) -> Iterable[LedgerEntry]:
    rows = LedgerEntry.objects.filter(seat=seat, moment__lte=until).order_by("moment", "pk")
    return rows.annotate(battle_number=F("battle__number"))


@prepared
def _reports(author: int) -> Iterable[Post]:
    return Post.objects.filter(author=author, battle__isnull=False)
