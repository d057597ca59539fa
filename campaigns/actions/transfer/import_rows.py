"""An export's rows as a campaign's, written a batch at a time. Only their keys are kept in memory."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from campaigns import ambient
from campaigns.actions.campaign.hidden import BATCH, Arrival
from campaigns.actions.realm.holdings import rename_battles
from campaigns.actions.transaction import mark_if_overdue, restamp
from campaigns.actions.transfer.import_trace import mark_left_behind
from campaigns.models import (
    Ambush,
    Battle,
    Bye,
    ChronicleEntry,
    Enlistment,
    Faction,
    LandChange,
    LandEvent,
    LedgerEntry,
    Levy,
    Mustering,
    OwnScenario,
    Participant,
    Pickup,
    Post,
    Realm,
    Result,
    Round,
    Rulebook,
    RulesVersion,
    Ruling,
    Seat,
    Warlord,
)
from campaigns.models.battles import AT_TABLE, Status
from campaigns.models.history import seat_list
from campaigns.models.photos import Photo
from campaigns.queries.bulk import batches
from campaigns.queries.realm.events import replayed
from campaigns.queries.transfer import events
from campaigns.queries.transfer import format as fmt
from campaigns.rules.realm.holdings import battle_titles
from campaigns.rules.results.report import Report, ReportJson
from campaigns.rules.rulebooks.field_types import Frozen

# From a row's number in the file to its primary key.
Keys = dict[int, int]
Values = dict[str, Any]


def load_rows(export: fmt.Export, arrival: Arrival) -> None:
    """Everything but the campaign's own row and its latest rules, which the arrival began with."""
    _Loader(export, arrival).load()


def values_of(row: Frozen, *without: str, **references: Keys) -> Values:
    """A row as its model's arguments. Each of `references` gives the keys for that field's numbers."""
    values = row.model_dump(exclude=set(without))
    for name, blank in fmt.BLANKS.get(type(row), {}).items():
        values[name] = values[name] or blank
    if scenario := getattr(row, "scenario", None):
        values["scenario"] = scenario.as_json()
    for name, keys in references.items():
        values[f"{name}_id"] = keys.get(values.pop(name))
    return values


class _Loader:
    def __init__(self, export: fmt.Export, arrival: Arrival) -> None:
        self.export = export
        self.arrival = arrival
        self.campaign = arrival.campaign

    def load(self) -> None:
        export = self.export
        self.books = self._rulebooks()
        self.factions = self._numbered(Faction, map(values_of, export.factions))
        self.seats = self._numbered(Seat, (values_of(row, faction=self.factions) for row in export.seats))
        self.rounds = self._numbered(Round, (values_of(row, "byes") for row in export.rounds))
        self._create(self._byes())
        self.battles = {row.number: row.pk for row in self._created(map(self._battle, export.battles))}
        self._create(Pickup(battle_id=self.battles[row.number]) for row in export.battles if row.is_pickup)
        self.warlords = self._numbered(Warlord, self._warlords())
        living = (row for row in export.warlords if not row.fell_in)
        self._create(Levy(warlord_id=self.warlords[row.number], seed=ambient.salt()) for row in living)
        participants = {(row.battle_id, row.index): row.pk for row in self._created(self._participants())}
        self._create(self._musterings(participants))
        self._create(self._ambushes(participants))
        self._ledger({(row.battle_id, row.revision): row.pk for row in self._created(self._results())})
        self._create(self._chronicle())
        self._numbered(Post, (values_of(row, author=self.seats, battle=self.battles) for row in export.posts))
        self._numbered(Ruling, map(values_of, export.rulings))
        self._numbered(OwnScenario, map(values_of, export.scenarios))
        enlistments = (values_of(row, seat=self.seats, faction=self.factions) for row in export.enlistments)
        self._create(Enlistment(campaign=self.campaign, **values) for values in enlistments)
        self._create(self._photos())
        if export.realm:
            self._realm(export.realm)

    def _photos(self) -> Iterator[Photo]:
        pictures = dict(self.campaign.pictures.values_list("key", "pk"))
        for row in self.export.photos:
            values = values_of(row, "picture", author=self.seats, battle=self.battles, warlord=self.warlords)
            yield Photo(campaign=self.campaign, picture_id=pictures[row.picture], **values)

    def _realm(self, row: fmt.RealmRow) -> None:
        """The replay can be long, so it is outside any transaction."""
        campaign = self.campaign
        land_events = (values_of(each, seat=self.seats, battle=self.battles) for each in self.export.land_events)
        self._create(LandEvent(campaign=campaign, **values) for values in land_events)
        realm = Realm(
            campaign=campaign, shapes=row.geography.model_dump_json(), **values_of(row, "geography", "picture")
        )
        realm.picture_id = campaign.pictures.filter(key=row.picture or "").values_list("pk", flat=True).first()
        land = replayed(realm)
        realm.land = land
        self._create([realm])
        if campaign.has_map:
            self._create(LandChange(campaign=campaign, **change._asdict()) for change in land.changes)
            with self.arrival.step():
                rename_battles(campaign, battle_titles(row.geography, land.changes))

    def _created(self, rows: Iterable[Any]) -> Iterator[Any]:
        for batch in batches(rows, BATCH):
            with self.arrival.step():
                type(batch[0]).objects.bulk_create(batch)
            yield from batch

    def _create(self, rows: Iterable[Any]) -> None:
        for _ in self._created(rows):
            pass

    def _numbered(self, model: Any, rows: Iterable[Values]) -> Keys:
        return {row.number: row.pk for row in self._created(model(campaign=self.campaign, **row) for row in rows)}

    def _rulebooks(self) -> dict[int | None, str]:
        books: dict[int | None, str] = {self.campaign.rules_number: self.campaign.rulebook_id}
        for row in self.export.rules_versions[:-1]:
            with self.arrival.step():
                book = Rulebook.holding(row.rules)
                RulesVersion.objects.create(campaign=self.campaign, rulebook=book, **values_of(row, "rules"))
            books[row.number] = book.pk
        return books

    def _byes(self) -> Iterator[Bye]:
        for row in self.export.rounds:
            for seat in row.byes:
                yield Bye(round_id=self.rounds[row.number], seat_id=self.seats[seat])

    def _battle(self, row: fmt.BattleRow) -> Battle:
        values = values_of(row, "sides", "results", "is_pickup", "marks", "mark_events", round=self.rounds)
        values["is_outside_draw"] = values.pop("is_challenge")
        values["mark_events"] = events.of_marks(row)
        battle = Battle(campaign=self.campaign, rulebook_id=self.books.get(row.rules_number), **values)
        # No player has his seat yet, so the clock must not apply a deadline that has passed.
        mark_if_overdue(battle, ambient.now())
        restamp(battle)
        mark_left_behind(battle)
        return battle

    def _warlords(self) -> Iterator[Values]:
        house = [seat.number for seat in self.export.seats if seat.is_house]
        for row in self.export.warlords:
            heads_line = row.fell_in is None and row.seat not in house
            yield values_of(row, seat=self.seats, fell_in=self.battles) | {"heads_line": heads_line}

    def _participants(self) -> Iterator[Participant]:
        seal_times = events.seal_times(self.export)
        seat_of = {row.number: row.seat for row in self.export.warlords}
        for battle in self.export.battles:
            for index, row in enumerate(battle.lineup):
                seat = seat_of[row.warlord]
                references = {"warlord": self.warlords, "steward": self.seats, "faction": self.factions}
                values = values_of(row, "revealed", "recorded", **references)
                if opened := row.revealed:
                    values |= values_of(opened, "ambushes", "profile")
                    values["sealed_at"] = seal_times.get((battle.number, seat))
                if fought := row.revealed or row.recorded:
                    values["stance"] = fought.stance
                    values["points"] = fought.points
                    values["fought_as"] = fought.profile.model_dump()
                    values["captor"] = _captor(battle, index)
                yield Participant(
                    battle_id=self.battles[battle.number], index=index, seat_id=self.seats[seat], **values
                )

    def _musterings(self, participants: dict[tuple[int, int], int]) -> Iterator[Mustering]:
        """Only those that were revealed, since a file tells of no other."""
        for battle in self.export.battles:
            for index, row in enumerate(battle.sides):
                if row.revealed:
                    yield Mustering(
                        participant_id=participants[self.battles[battle.number], index],
                        warlord_id=self.warlords[row.warlord],
                        is_current=battle.status in AT_TABLE,
                    )

    def _chronicle(self) -> Iterator[ChronicleEntry]:
        for row, event in zip(self.export.chronicle, events.of_chronicle(self.export), strict=True):
            values = values_of(row, "text", "event", "seat", "other", "seats", battle=self.battles, actor=self.seats)
            yield ChronicleEntry(campaign=self.campaign, event=event, seats=seat_list(row.seat_numbers), **values)

    def _ambushes(self, participants: dict[tuple[int, int], int]) -> Iterator[Ambush]:
        for battle in self.export.battles:
            for index, participant in enumerate(battle.sides):
                participant_id = participants[self.battles[battle.number], index]
                for number, row in enumerate(participant.revealed.ambushes if participant.revealed else [], 1):
                    yield Ambush(participant_id=participant_id, number=number, **values_of(row))

    def _results(self) -> Iterator[Result]:
        for battle in self.export.battles:
            for row in battle.results:
                values = values_of(row, "side", author=self.seats)
                yield Result(battle_id=self.battles[battle.number], reporter=row.side, **values)

    def _ledger(self, results: dict[tuple[int, int | None], int]) -> None:
        keys: Keys = {}

        def entry(row: fmt.LedgerRow) -> LedgerEntry:
            replaced = ("number", "result", "note", "note_event")
            values = values_of(row, *replaced, seat=self.seats, battle=self.battles, reverses=keys)
            result = results.get((values["battle_id"], row.result))
            return LedgerEntry(campaign=self.campaign, result_id=result, note_event=events.of_note(row), **values)

        for run in _runs(self.export.ledger):
            created = self._created(map(entry, run))
            keys |= {row.number: stored.pk for row, stored in zip(run, created, strict=True)}


def _captor(battle: fmt.BattleRow, index: int) -> int | None:
    if battle.status != Status.CONFIRMED or not battle.results:
        return None
    data = cast(ReportJson, battle.results[-1].data.model_dump())
    return Report.from_json(data).captor_of(index)


def _runs(ledger: list[fmt.LedgerRow]) -> Iterator[list[fmt.LedgerRow]]:
    """In order, and in as few runs as let each reversal name the key of what it reverses."""
    run: list[fmt.LedgerRow] = []
    for row in ledger:
        if run and row.reverses and row.reverses >= run[0].number:
            yield run
            run = []
        run.append(row)
    yield run
