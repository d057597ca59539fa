"""Gathering one round's dispatch, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from campaigns.models import Campaign, Seat
from campaigns.models.battles import NO_MEETING
from campaigns.models.ledger import not_reversed
from campaigns.queries.dispatch.land import RoundLand
from campaigns.queries.dispatch.meetings import ToldBattle, battles_to_tell, meeting, news_item, pairing, shown_warlord
from campaigns.queries.dispatch.parts import parts_in_round
from campaigns.queries.dispatch.ranks import RoundRanks
from campaigns.queries.standings import Standings
from campaigns.rules.factions import faction_scores
from campaigns.rules.ledger import Cause
from campaigns.rules.places_and_titles import PlacedRecord, Record, placed
from campaigns.rules.results.report import Fate
from campaigns.text import dispatch as words
from campaigns.text.dispatch import Dispatch, FactionPlace, NewsItem, TablePlace
from campaigns.text.rounds import round_title


def round_dispatch(campaign: Campaign, number: int) -> Dispatch:
    """Of any round up to the latest, finished or not."""
    return _Gathering(campaign, number).dispatch()


class _Gathering:
    def __init__(self, campaign: Campaign, number: int) -> None:
        self.campaign = campaign
        self.number = number
        self.standings = Standings(campaign)
        self.families = self.standings.families
        self.heads = self.families.heads_after(number)
        self.ranks = RoundRanks(self.standings, number)
        self.parts = {seat: part for seat, part in parts_in_round(campaign, number).items() if seat in self.heads}
        self.resting = [seat for seat, part in self.parts.items() if part.has_bye]
        self.resting_next = [seat for seat, part in self.parts.items() if part.has_next_bye]
        both = battles_to_tell(self.families, number)
        self.round_names = {battle.round: battle.round_name for battle in both}
        met = [battle for battle in both if battle.status not in NO_MEETING]
        self.battles = [battle for battle in met if battle.round == number]
        self.next_battles = [battle for battle in met if battle.round != number]
        realm = self.standings.realm
        self.land = RoundLand(realm, self.families, number) if realm else None

    def dispatch(self) -> Dispatch:
        forfeit_pay = self._paid(Cause.FORFEIT)
        meetings = [meeting(battle, forfeit_pay) for battle in self.battles]
        return Dispatch(
            campaign=self.campaign.name,
            number=self.number,
            title=self._title(self.number),
            results=[each for each in meetings if each.is_settled],
            to_fight=[each for each in meetings if not each.is_settled],
            byes=self._byes(self.resting, self._paid(Cause.BYE)),
            deaths=[item for battle in self.battles for item in self._deaths(battle)],
            promotions=self._promotions(),
            land=self.land.news(self.battles) if self.land else [],
            table=self._table(),
            factions=self._factions(),
            has_map=self.land is not None,
            next_title=self._title(self.number + 1) if self.next_battles else "",
            next_battles=[pairing(battle) for battle in self.next_battles],
            next_byes=self._byes(self.resting_next, paid={}) if self.next_battles else [],
            is_last=self.number == self.campaign.round_number and not self.campaign.is_running,
        )

    def _title(self, number: int) -> str:
        name = self.round_names.get(number)
        if name is None:
            name = self.campaign.rounds.filter(number=number).values_list("name", flat=True).first() or ""
        return round_title(number, name, self.campaign.planned_rounds)

    def _paid(self, cause: Cause) -> dict[int, int]:
        """What the round's byes, or its forfeits, were worth, by seat. They are paid when it closes."""
        entries = (entry for entry in self.standings.ledger if entry.round == self.number and entry.cause == cause)
        return {entry.seat: entry.earned for entry in not_reversed(entries)}

    def _byes(self, seats: Iterable[int], paid: Mapping[int, int]) -> list[NewsItem]:
        resting = [self.heads[seat] for seat in seats]
        return [news_item(warlord, words.bye_sentence(warlord.name, paid.get(warlord.seat))) for warlord in resting]

    def _deaths(self, battle: ToldBattle) -> list[NewsItem]:
        """A tournament's dead get up again, so only a death that the warlord's own record has is told."""
        killed = [self.families.warlords[each.warlord] for each in battle.participants if each.fate == Fate.KILLED]
        items = []
        for warlord in killed:
            if warlord.fell_in == battle.number:
                heir = self.families.heir_of(warlord)
                sentence = words.death_sentence(warlord.name, battle.name, heir.name if heir else "")
                items.append(news_item(warlord, sentence))
        return items

    def _promotions(self) -> list[NewsItem]:
        return [news_item(warlord, words.promotion_sentence(warlord.name, rank)) for warlord, rank in self.ranks.bought]

    @cached_property
    def _records(self) -> list[Record]:
        """An earlier round's table leaves out those who had yet to take part."""
        records = self.standings.records_of(self.heads, through=self.number)
        if self.number == self.campaign.round_number:
            return records
        paired = {each.seat for each in self.standings.results if each.round <= self.number}
        return [each for each in records if each.seat in paired or each.seat in self.resting or each.has_scored]

    def _shown_places(self, records: Iterable[Record]) -> list[PlacedRecord]:
        """Empty while all are level on nothing. A removed player keeps a place, as in the standings, but no row."""
        shown = [each for each in placed(records) if self.heads[each.record.seat].status != Seat.Status.REMOVED]
        return shown if any(record.has_scored for _, record in shown) else []

    @cached_property
    def _places(self) -> list[PlacedRecord]:
        return self._shown_places(self._records)

    def _table(self) -> list[TablePlace]:
        present = {record.seat: self.heads[record.seat] for record in self._records}
        earlier = self._shown_places(self.standings.records_of(present, through=self.number - 1))
        earlier_places = {record.seat: place for place, record in earlier}
        fiefs = self.land.fiefs() if self.land else Counter()
        rows = []
        for place, record in self._places:
            head = self.heads[record.seat]
            row = TablePlace(
                place=place,
                moved=earlier_places.get(record.seat, place) - place,
                warlord=shown_warlord(head, head.player),
                rank=self.ranks.borne_by(head),
                honor=record.earned,
                wins=record.wins,
                fiefs=fiefs[head.seat_number],
            )
            rows.append(row)
        return rows

    def _factions(self) -> list[FactionPlace]:
        if not (self.campaign.has_factions and self._places):
            return []
        members: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for _place, record in self._places:
            part = self.parts.get(record.seat)
            if part and part.faction_name and part.faction_colour:
                members[part.faction_name, part.faction_colour].append(record)
        scores = faction_scores(members)
        return sorted(FactionPlace(score.place, name, colour, score.honor) for (name, colour), score in scores.items())
