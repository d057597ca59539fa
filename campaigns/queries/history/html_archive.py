"""The whole campaign as anyone may know it, for the one-file chronicle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaigns.access import Viewer
from campaigns.models import Campaign, LedgerEntry, Participant, Post, Ruling
from campaigns.models.battles import Status
from campaigns.models.ledger import not_reversed
from campaigns.pictures.charts import Milestone, rise_svg
from campaigns.queries.battles.fights import Fight
from campaigns.queries.battles.story import figures
from campaigns.queries.bulk import BATCH, BattleRecord, batches, battle_records, grouped
from campaigns.queries.campaign.overview import Limits, Overview
from campaigns.queries.history.archived_photos import ArchivedPhotos, data_url
from campaigns.queries.history.chronicle import ChronicleLine, line_rows, lines_of
from campaigns.queries.realm.map import RealmMap
from campaigns.queries.realm.spoils import with_spoils
from campaigns.queries.standings import StandingsRow
from campaigns.queries.table_mode.ambushes import SeenAmbush, seen_ambush
from campaigns.queries.warlords.profile import WarlordProfile
from campaigns.rules.results import honor
from campaigns.rules.results.report import SIDES, Fielded
from campaigns.rules.warlords.pronouns import Pronouns
from campaigns.rules.words import listed
from campaigns.text import tales
from campaigns.text.armies import troop_counts

_LINES_AT_ONCE = 10


@dataclass(frozen=True)
class ArchivedWarlord:
    profile: WarlordProfile

    @property
    def description(self) -> str:
        """`A heroic baron of the Welsh, esteem 1, combat +2.`"""
        warlord = self.profile.warlord
        esteem = [f"esteem {warlord.esteem}"] if warlord.esteem else []
        skills = [f"{skill.lower()} +{level}" for skill, level in warlord.estate.skills if level]
        return ", ".join([self.profile.style, *esteem, *skills]) + "."


class ArchivedEntry(NamedTuple):
    entry: LedgerEntry
    battle: int | None


@dataclass(frozen=True)
class ArchivedLine:
    """One player's warlords, oldest first, and his ledger."""

    row: StandingsRow
    warlords: list[ArchivedWarlord]
    chart: SafeString | None
    ledger: list[ArchivedEntry]


@dataclass(frozen=True)
class ArchivedParticipant:
    """One participant in a battle that has been revealed."""

    participant: Participant
    army: str
    award: honor.Award | None
    ambushes: tuple[SeenAmbush, ...]

    @property
    def ambush_sentences(self) -> list[str]:
        return [_ambush_sentence(ambush) for ambush in self.ambushes]


@dataclass(frozen=True)
class ArchivedBattle:
    fight: Fight
    summary: str
    # Its paragraphs. Empty until the result is confirmed.
    tale: list[str]
    # Empty until the reveal.
    sides: list[list[ArchivedParticipant]]
    remarks: list[str]
    reports: list[Post]


class HtmlArchive:
    """Its long parts are read a batch at a time, so use it inside a `snapshot`."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._anyone = Viewer(campaign)
        self.overview = Overview(campaign, limits=Limits(rows=None, grid=12))
        self.names = self.overview.families.names
        self.map = RealmMap(campaign, families=self.overview.families, realm=self.overview.realm)
        self.round_numbers = sorted({participant.round for participant in self.overview.participants})
        self.has_news = campaign.posts.filter(battle=None).exists()
        self.has_rulings = campaign.rulings.exists()
        self.last_day = campaign.chronicle.order_by("pk").values_list("at", flat=True).last() or campaign.founded_at

    @property
    def map_svg(self) -> SafeString:
        """An uploaded picture is carried within it."""
        key = self.map.picture_key
        return self.map.drawn(picture=data_url(self.campaign, key) if key else "")

    @cached_property
    def photos(self) -> ArchivedPhotos:
        seats = [row.record.seat for row in self.overview.table]
        warlords = self.campaign.warlords.filter(seat__in=seats).values_list("number", flat=True)
        return ArchivedPhotos(self.campaign, set(warlords))

    @property
    def banner_address(self) -> str:
        return data_url(self.campaign, self.photos.banner.key) if self.photos.banner else ""

    def news(self) -> Iterator[Post]:
        return self.campaign.posts.filter(battle=None).select_related("author").order_by("number").iterator(BATCH)

    def rulings(self) -> Iterator[Ruling]:
        return self.campaign.rulings.order_by("number").iterator(BATCH)

    def entries(self) -> Iterator[list[ChronicleLine]]:
        rows = line_rows(self.campaign.chronicle.order_by("pk"))
        for batch in batches(lines_of(rows.iterator(BATCH), self.names), BATCH):
            yield with_spoils(self.campaign, batch, self.overview.realm)

    def lines(self) -> Iterator[ArchivedLine]:
        campaign = self.campaign
        numbers = dict(campaign.battles.values_list("pk", "number"))
        for batch in batches(self.overview.honor_totals, _LINES_AT_ONCE):
            seats = [row.record.seat for row, _ in batch]
            warlords = campaign.warlords.filter(seat__in=seats).select_related("seat").order_by("generation")
            by_seat = grouped(warlords, "seat_id")
            ledgers = grouped(campaign.ledger.filter(seat__in=seats).order_by("moment", "pk"), "seat_id")
            for row, totals in batch:
                ledger = ledgers[row.record.seat]
                yield ArchivedLine(
                    row,
                    [ArchivedWarlord(WarlordProfile(campaign, warlord)) for warlord in by_seat[row.record.seat]],
                    self._chart(totals, ledger, by_seat[row.record.seat][-1].pronouns),
                    [ArchivedEntry(entry, numbers.get(entry.battle_id or 0)) for entry in ledger],
                )

    def _chart(self, totals: list[int], ledger: list[LedgerEntry], pronouns: Pronouns) -> SafeString | None:
        if not any(totals[1:]):
            return None
        rules = self.campaign.rules
        last_round = len(totals) - 1
        promotions = (entry for entry in not_reversed(ledger) if entry.item == "rank")
        ranks = {min(entry.round, last_round): pronouns.title(rules.rank(entry.level).name) for entry in promotions}
        return rise_svg([Milestone(number, total, ranks.get(number, "")) for number, total in enumerate(totals)])

    def battles(self) -> Iterator[ArchivedBattle]:
        """Round by round."""
        for batch in batches(battle_records(self.campaign, by_round=True), BATCH):
            posts = Post.objects.filter(battle__in=[record.fight.battle.pk for record in batch])
            reports = grouped(posts.select_related("author").order_by("number"), "battle_id")
            for record in batch:
                yield self._battle(record, reports[record.fight.battle.pk])

    def _battle(self, record: BattleRecord, reports: list[Post]) -> ArchivedBattle:
        fight = record.fight
        result = record.confirmed_result
        remarks = fight.battle.marks_with(self.names)
        if result and result.reason and not remarks:
            remarks = [f"Decided by an organizer: {result.reason}"]
        if not fight.battle.is_revealed:
            return ArchivedBattle(fight, _summary(fight), [], [], remarks, reports)
        fielded = fight.fielded()
        awards: list[honor.Award] = []
        tale = []
        if result:
            report = result.report
            awards = honor.awards(fight.rules, fielded, report)
            tale = tales.tell_whole(fight.rules, fielded, report, figures(fight), awards)
        sides: list[list[ArchivedParticipant]] = [[] for _ in SIDES]
        for participant, army, award in zip_longest(fight.participants, fielded, awards):
            rows = record.ambushes[participant.pk]
            seen = tuple(seen_ambush(self._anyone, fight, participant, row) for row in rows)
            sides[participant.side].append(ArchivedParticipant(participant, _army(army), award, seen))
        return ArchivedBattle(fight, _summary(fight), tale, sides, remarks, reports)


def _army(army: Fielded) -> str:
    troops = "no list was recorded" if army.is_recorded else " · ".join(troop_counts(army))
    return f"{army.stance.name}: {troops}"


def _ambush_sentence(ambush: SeenAmbush) -> str:
    sprung = ", sprung" if ambush.sprung_at else ""
    if not ambush.troop:
        return f"An ambush whose seal is unopened{sprung}."
    place = f": {ambush.place}" if ambush.place else ""
    where = f" ({ambush.cover_name.lower()}{place})" if ambush.cover else ""
    return f"In ambush: {ambush.stands} {ambush.troop_name}{where}{sprung}."


def _summary(fight: Fight) -> str:
    status = Status(fight.battle.status)
    winners = [participant.warlord.name for participant in fight.participants if participant.has_won]
    if winners:
        return f"Won by {listed(winners)}{', by forfeit' if status == Status.FORFEIT else ''}"
    return "Drawn" if status == Status.CONFIRMED else status.label
