"""Gathering one round's dispatch, in a fixed number of queries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

from campaigns.models import Campaign, Seat, Warlord
from campaigns.models.battles import NO_MEETING
from campaigns.queries.battles.fights import Fight
from campaigns.queries.dispatch.families import Families
from campaigns.queries.dispatch.land import RoundLand
from campaigns.queries.dispatch.meetings import fights_to_tell, meeting, pairing, shown_warlord
from campaigns.queries.realm.events import realm_of
from campaigns.queries.standings.table import Standings
from campaigns.rules.factions import mean_honor
from campaigns.rules.ledger import Cause
from campaigns.rules.places_and_titles import PlacedRecord, Record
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
        self.families = Families(campaign, number)
        self.heads = self.families.heads_after(number)
        self.standings = Standings(campaign, lists_battles=True)
        self.resting = [seat for seat, part in self.families.parts.items() if part.has_bye]
        self.resting_next = [seat for seat, part in self.families.parts.items() if part.has_next_bye]
        both = fights_to_tell(campaign, number, self.families.warlords)
        self.round_names = {fight.battle.round.number: fight.battle.round.name for fight in both}
        met = [fight for fight in both if fight.battle.status not in NO_MEETING]
        self.fights = [fight for fight in met if fight.battle.round.number == number]
        self.next_fights = [fight for fight in met if fight.battle.round.number != number]
        realm = realm_of(campaign)
        self.land = RoundLand(realm, self.families, number) if realm else None

    def dispatch(self) -> Dispatch:
        forfeit_pay = self.families.paid(Cause.FORFEIT, self.number)
        meetings = [meeting(fight, forfeit_pay) for fight in self.fights]
        return Dispatch(
            campaign=self.campaign.name,
            number=self.number,
            title=self._title(self.number),
            results=[each for each in meetings if each.is_settled],
            to_fight=[each for each in meetings if not each.is_settled],
            byes=self._byes(self.resting, self.families.paid(Cause.BYE, self.number)),
            deaths=[item for fight in self.fights for item in self._deaths(fight)],
            promotions=self._promotions(),
            land=self.land.news(self.fights) if self.land else [],
            table=self._table(),
            factions=self._factions(),
            has_map=self.land is not None,
            next_title=self._title(self.number + 1) if self.next_fights else "",
            next_battles=[pairing(fight) for fight in self.next_fights],
            next_byes=self._byes(self.resting_next, paid={}) if self.next_fights else [],
            is_last=self.number == self.campaign.round_number and not self.campaign.is_running,
        )

    def _title(self, number: int) -> str:
        name = self.round_names.get(number)
        if name is None:
            name = self.campaign.rounds.filter(number=number).values_list("name", flat=True).first() or ""
        return round_title(number, name, self.campaign.planned_rounds)

    def _byes(self, seats: Iterable[int], paid: Mapping[int, int]) -> list[NewsItem]:
        resting = [self.heads[seat] for seat in seats]
        return [_news_item(warlord, words.bye_sentence(warlord.name, paid.get(warlord.seat_id))) for warlord in resting]

    def _deaths(self, fight: Fight) -> list[NewsItem]:
        """A tournament's dead get up again, so only a death that the warlord's own record has is told."""
        battle = fight.battle
        items = []
        for each in fight.participants:
            if each.fate == Fate.KILLED and each.warlord.fell_in_id == battle.pk:
                heir = self.families.heir_of(each.warlord)
                sentence = words.death_sentence(each.warlord.name, battle.name, heir.name if heir else "")
                items.append(NewsItem(shown_warlord(each.warlord, each.seat.name), sentence))
        return items

    def _promotions(self) -> list[NewsItem]:
        """One who rose twice in the round is told once, with the higher rank."""
        highest = {each.warlord: each.rank for each in self.families.promotions if each.round == self.number}
        return [
            _news_item(warlord, words.promotion_sentence(warlord.name, self.families.rank_of(warlord, rank)))
            for warlord, rank in highest.items()
        ]

    @cached_property
    def _present(self) -> dict[int, Warlord]:
        """An earlier round's table leaves out those who had yet to take part."""
        if self.number == self.campaign.round_number:
            return self.heads
        paired = {each.seat for each in self.standings.participants if each.round <= self.number}
        scored = {record.seat for _, record in self.standings.places_of(self.heads, self.number) if _has_scored(record)}
        present = {*paired, *scored, *self.resting}
        return {seat: head for seat, head in self.heads.items() if seat in present}

    def _places_after(self, number: int) -> list[PlacedRecord]:
        """Empty while all are level on nothing. A removed player keeps a place, as in the standings, but no row."""
        places = self.standings.places_of(self._present, through=number)
        shown = [each for each in places if self.heads[each.record.seat].seat.status != Seat.Status.REMOVED]
        return shown if any(_has_scored(record) for _, record in shown) else []

    @cached_property
    def _places(self) -> list[PlacedRecord]:
        return self._places_after(self.number)

    def _table(self) -> list[TablePlace]:
        before = {record.seat: place for place, record in self._places_after(self.number - 1)}
        fiefs = self.land.fiefs() if self.land else Counter()
        rows = []
        for place, record in self._places:
            head = self.heads[record.seat]
            row = TablePlace(
                place=place,
                moved=before.get(record.seat, place) - place,
                warlord=shown_warlord(head, head.seat.name),
                rank=self.families.rank_after(head, self.number),
                honor=record.earned,
                wins=record.wins,
                fiefs=fiefs[head.seat.number],
            )
            rows.append(row)
        return rows

    def _factions(self) -> list[FactionPlace]:
        if not (self.campaign.has_factions and self._places):
            return []
        members: dict[tuple[str, str], list[Record]] = defaultdict(list)
        for _place, record in self._places:
            part = self.families.parts[record.seat]
            if part.faction_name and part.faction_colour:
                members[part.faction_name, part.faction_colour].append(record)
        scores = {faction: mean_honor(records) for faction, records in members.items()}
        best_first = sorted(scores.values(), reverse=True)
        rows = (
            FactionPlace(best_first.index(score) + 1, name, colour, f"{float(score):.1f}")
            for (name, colour), score in scores.items()
        )
        return sorted(rows)


def _has_scored(record: Record) -> bool:
    return bool(record.earned or record.wins or record.battles)


def _news_item(warlord: Warlord, sentence: str) -> NewsItem:
    return NewsItem(shown_warlord(warlord, warlord.seat.name), sentence)
