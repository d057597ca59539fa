"""Gathering one round's dispatch, in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from campaigns.models import Campaign, Enlistment, Round, Seat, Warlord
from campaigns.models.battles import NO_MEETING
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.dispatch.families import Families
from campaigns.queries.dispatch.land import RoundLand
from campaigns.queries.dispatch.meetings import meeting, pairing, shown_warlord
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
        self.families = Families(campaign)
        self.heads = self.families.heads_after(number)
        self.standings = Standings(campaign, lists_battles=True)
        self.rounds = _rounds_with_byes(campaign.pk, number)
        both = fights(campaign, round__number__in=(number, number + 1))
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
            byes=self._byes(self.number, self.families.paid(Cause.BYE, self.number)),
            deaths=[item for fight in self.fights for item in self._deaths(fight)],
            promotions=self._promotions(),
            land=self.land.news(self.fights) if self.land else [],
            table=self._table(),
            factions=self._factions(),
            has_map=self.land is not None,
            next_title=self._title(self.number + 1) if self.next_fights else "",
            next_battles=[pairing(fight) for fight in self.next_fights],
            next_byes=self._byes(self.number + 1, paid={}) if self.next_fights else [],
            is_last=self.number == self.campaign.round_number and not self.campaign.is_running,
        )

    def _title(self, number: int) -> str:
        name = next((name for each, name, _bye in self.rounds if each == number), "")
        return round_title(number, name, self.campaign.planned_rounds)

    def _resting(self, number: int) -> list[int]:
        return [seat for each, _name, seat in self.rounds if each == number and seat in self.heads]

    def _byes(self, number: int, paid: Mapping[int, int]) -> list[NewsItem]:
        resting = [self.heads[seat] for seat in self._resting(number)]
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
        present = {*paired, *scored, *self._resting(self.number)}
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
        sides = {each.seat_id: each.faction for each in _enlistments(self.campaign.pk, self.number)}
        factions = dict.fromkeys(faction for faction in sides.values() if faction)
        scores = {
            faction: mean_honor([record for _, record in self._places if sides.get(record.seat) == faction])
            for faction in factions
        }
        best_first = sorted(scores.values(), reverse=True)
        rows = (
            FactionPlace(best_first.index(score) + 1, faction.name, faction.colour, f"{float(score):.1f}")
            for faction, score in scores.items()
        )
        return sorted(rows)


def _has_scored(record: Record) -> bool:
    return bool(record.earned or record.wins or record.battles)


def _news_item(warlord: Warlord, sentence: str) -> NewsItem:
    return NewsItem(shown_warlord(warlord, warlord.seat.name), sentence)


@prepared
def _rounds_with_byes(campaign: int, round_number: int) -> Iterable[tuple[int, str, int | None]]:
    """From that round on: a row for each bye, and one for a round that has none."""
    rounds = Round.objects.filter(campaign=campaign, number__gte=round_number)
    return rounds.order_by("number", "byes__seat__number").values_list("number", "name", "byes__seat")


@prepared
def _enlistments(campaign: int, round_number: int) -> Iterable[Enlistment]:
    enlistments = Enlistment.objects.filter(campaign=campaign, round__lte=round_number)
    return enlistments.select_related("faction").order_by("pk")
