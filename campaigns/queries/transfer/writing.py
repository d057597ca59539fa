"""Writing an export. The same campaign gives the same bytes, on any site and either database."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.access import Viewer
from campaigns.models import Bye, Campaign, ChronicleEntry, LedgerEntry, Participant, Picture, Realm, Result, Warlord
from campaigns.models.campaigns import NUMBERED
from campaigns.models.names import names_in
from campaigns.queries.bulk import BATCH, BattleRecord, battle_records, grouped
from campaigns.queries.table_mode.ambushes import seen_ambush
from campaigns.queries.transfer import format as fmt
from campaigns.rules import points
from campaigns.rules.results.report import RecordedArmy
from campaigns.rules.rulebooks.field_types import Frozen
from campaigns.text.events.base import StoredEvent, load, type_of
from campaigns.text.events.first_release import StoredText

Row = dict[str, Any]


def export_pieces(campaign: Campaign) -> Iterator[bytes]:
    """ASCII, so that no shell or editor can spoil it, with one row to a line, so that two can be compared.

    Load the campaign, and read these, inside one `snapshot`.
    """
    opening = "{\n"
    for name, value in _Writer(campaign).document().items():
        yield f'{opening}"{name}": '.encode()
        yield from _lines(value) if isinstance(value, Iterator) else [_json(value)]
        opening = ",\n"
    yield b"\n}\n"


def exported_pictures(campaign: Campaign) -> QuerySet[Picture]:
    """Those that the campaign shows. The picture of an unfinished map stays behind."""
    of_realm = Realm.objects.filter(campaign=campaign).values("picture")
    of_photos = campaign.photos.values("picture")
    return campaign.pictures.filter(Q(pk__in=of_realm) | Q(pk__in=of_photos)).order_by("pk")


def _lines(rows: Iterator[Row]) -> Iterator[bytes]:
    is_empty = True
    for row in rows:
        yield (b"[\n" if is_empty else b",\n") + _json(row)
        is_empty = False
    yield b"[]" if is_empty else b"\n]"


def _json(value: object) -> bytes:
    return _ENCODER.encode(value).encode()


def _time(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


_ENCODER = json.JSONEncoder(default=_time, check_circular=False)


def _row(shape: type[Frozen], source: object, **given: Any) -> Row:
    """The shape's fields, and no others, taken from `source` unless they are given."""
    row = {name: given[name] if name in given else getattr(source, name) for name in shape.model_fields}
    for name in fmt.BLANKS.get(shape, ()):
        row[name] = row[name] or None
    return row


def _sorted(value: Any) -> Any:
    """PostgreSQL keeps the keys of a JSON column in an order of its own."""
    if isinstance(value, dict):
        return {key: _sorted(value[key]) for key in sorted(value)}
    return [_sorted(item) for item in value] if isinstance(value, list) else value


def _unless_text(stored: StoredEvent | None) -> StoredEvent | None:
    """An event that is only a text is not repeated beside its sentence."""
    if not stored or type_of(stored) is StoredText:
        return None
    return {"type": stored["type"]} | dict(_sorted(stored))


class _Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.seats = list(campaign.seats.order_by("number"))
        self.names = names_in(campaign.pk)
        results = Result.objects.filter(battle__campaign=campaign)
        self.pickups = set(campaign.battles.exclude(pickup=None).values_list("pk", flat=True))
        # Each turns a primary key, or None, into what the file calls that row.
        self.seat = dict[int | None, int]((seat.pk, seat.number) for seat in self.seats).get
        self.battle = dict[int | None, int](campaign.battles.values_list("pk", "number")).get
        self.faction = dict[int | None, int](campaign.factions.values_list("pk", "number")).get
        self.revision = dict[int | None, int](results.values_list("pk", "revision")).get

    def document(self) -> Row:
        campaign = self.campaign
        versions = campaign.rules_versions.select_related("rulebook").order_by("number").iterator(10)
        last_numbers = {rows: campaign.last_number(rows) for rows in NUMBERED}
        return {
            "format": fmt.FORMAT,
            "version": fmt.VERSION,
            "campaign": _row(fmt.CampaignRow, campaign, last_numbers=last_numbers),
            "rules_versions": (_row(fmt.RulesRow, row, rules=json.loads(row.rulebook.text)) for row in versions),
            "seats": (_row(fmt.SeatRow, seat, faction=self.faction(seat.faction_id)) for seat in self.seats),
            "warlords": (self._warlord(row) for row in campaign.warlords.order_by("number").iterator(BATCH)),
            "rounds": self._rounds(),
            "battles": map(self._battle, battle_records(campaign)),
            "ledger": self._ledger(),
            "chronicle": self._chronicle(),
            "posts": (
                _row(fmt.PostRow, row, author=self.seat(row.author_id), battle=self.battle(row.battle_id))
                for row in campaign.posts.order_by("number").iterator(BATCH)
            ),
            "rulings": (_row(fmt.RulingRow, row) for row in campaign.rulings.order_by("number").iterator(BATCH)),
            "factions": (_row(fmt.FactionRow, row) for row in campaign.factions.order_by("number")),
            "enlistments": (
                _row(fmt.EnlistmentRow, row, seat=self.seat(row.seat_id), faction=self.faction(row.faction_id))
                for row in campaign.enlistments.order_by("pk").iterator(BATCH)
            ),
            "scenarios": (
                _row(fmt.ScenarioRow, row, scenario=_sorted(row.scenario))
                for row in campaign.scenarios.order_by("number").iterator(BATCH)
            ),
            "pictures": (_row(fmt.PictureRow, row) for row in exported_pictures(campaign).only("key", "size")),
            "photos": self._photos(),
            "realm": self._realm(),
            "land_events": (
                _row(fmt.LandEventRow, row, seat=self.seat(row.seat_id), battle=self.battle(row.battle_id))
                for row in campaign.land_events.order_by("pk").iterator(BATCH)
            ),
        }

    def _photos(self) -> Iterator[Row]:
        photos = self.campaign.photos.annotate(key=F("picture__key"), warlord_number=F("warlord__number"))
        for row in photos.order_by("pk").iterator(BATCH):
            references = {"author": self.seat(row.author_id), "battle": self.battle(row.battle_id)}
            yield _row(fmt.PhotoRow, row, picture=row.key, warlord=row.warlord_number, **references)

    def _realm(self) -> Row | None:
        """It is kept while the map is off, so it travels then too."""
        realm = Realm.objects.filter(campaign=self.campaign).annotate(picture_key=F("picture__key")).first()
        if not realm:
            return None
        return _row(fmt.RealmRow, realm, picture=realm.picture_key, geography=json.loads(realm.shapes))

    def _warlord(self, warlord: Warlord) -> Row:
        references = {"seat": self.seat(warlord.seat_id), "fell_in": self.battle(warlord.fell_in_id)}
        heirs = [fmt.UndoneHeirRow.model_construct(**heir).model_dump() for heir in warlord.undone_heirs]
        return _row(fmt.WarlordRow, warlord, undone_heirs=heirs, **references)

    def _rounds(self) -> Iterator[Row]:
        byes = grouped(Bye.objects.filter(round__campaign=self.campaign).order_by("pk"), "round_id")
        for row in self.campaign.rounds.order_by("number"):
            yield _row(
                fmt.RoundRow, row, byes=[self.seat(bye.seat_id) for bye in byes[row.pk]], scenario=_sorted(row.scenario)
            )

    def _battle(self, record: BattleRecord) -> Row:
        battle = record.fight.battle
        results = [
            _row(
                fmt.ResultRow,
                row,
                data=_sorted(row.report.as_json()),
                side=row.reporter,
                author=self.seat(row.author_id),
            )
            for row in record.results
        ]
        # That the rules have been fixed would betray that someone has mustered.
        fixed = battle.rules_number if battle.is_revealed else None
        participants = [self._participant(record, participant) for participant in record.fight.participants]
        return _row(
            fmt.BattleRow,
            battle,
            round=battle.round.number,
            is_challenge=battle.is_outside_draw,
            is_pickup=battle.pk in self.pickups,
            scenario=_sorted(battle.scenario),
            rules_number=fixed,
            played_on=battle.played_on.isoformat() if battle.played_on else None,
            marks=[load(mark, self.names).sentence() for mark in battle.mark_events],
            mark_events=[_unless_text(mark) for mark in battle.mark_events],
            sides=participants,
            results=results,
        )

    def _participant(self, record: BattleRecord, participant: Participant) -> Row:
        battle = record.fight.battle
        return _row(
            fmt.ParticipantRow,
            participant,
            warlord=participant.warlord.number,
            faction=self.faction(participant.faction_id),
            steward=self.seat(participant.steward_id),
            revealed=self._revealed(record, participant) if battle.has_armies else None,
            recorded=self._recorded(participant) if battle.is_recorded else None,
        )

    def _recorded(self, participant: Participant) -> Row:
        army = RecordedArmy(participant.stance, participant.points).as_json()
        return _row(fmt.RecordedRow, participant, **army, profile=_sorted(participant.fought_as))

    def _revealed(self, record: BattleRecord, participant: Participant) -> Row:
        anyone = Viewer(self.campaign)
        seen = (seen_ambush(anyone, record.fight, participant, row) for row in record.ambushes[participant.pk])
        ambushes = [_row(fmt.AmbushRow, ambush) for ambush in seen]
        levy = {"sides": [], **participant.levy} if participant.levy else None
        documents = _sorted({"profile": participant.fought_as, "army": participant.army, "levy": levy})
        return _row(
            fmt.RevealedRow, participant, points=points.number(participant.points or 0), ambushes=ambushes, **documents
        )

    def _ledger(self) -> Iterator[Row]:
        numbers: dict[int | None, int] = {}
        entries = LedgerEntry.objects.filter(campaign=self.campaign).order_by("pk")
        for number, row in enumerate(entries.iterator(BATCH), 1):
            numbers[row.pk] = number
            yield _row(
                fmt.LedgerRow,
                row,
                number=number,
                seat=self.seat(row.seat_id),
                battle=self.battle(row.battle_id),
                result=self.revision(row.result_id),
                note_event=_unless_text(row.note_event),
                reverses=numbers.get(row.reverses_id),
            )

    def _chronicle(self) -> Iterator[Row]:
        for row in ChronicleEntry.objects.filter(campaign=self.campaign).order_by("pk").iterator(BATCH):
            seats = [number for number in row.seat_numbers if number in self.names.seats]
            first_seats = iter(seats)
            yield _row(
                fmt.ChronicleRow,
                row,
                text=load(row.event, self.names).sentence(),
                event=_unless_text(row.event),
                battle=self.battle(row.battle_id),
                actor=self.seat(row.actor_id),
                seat=next(first_seats, None),
                other=next(first_seats, None),
                seats=seats,
            )
