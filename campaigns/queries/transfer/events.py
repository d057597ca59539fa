"""The events of an export's rows. A row that has only a sentence, as all do in version 1, keeps it as its text."""

from collections.abc import Iterator
from datetime import datetime

from campaigns.models.battles import Status
from campaigns.queries.transfer.format import BattleRow, Export, LedgerRow
from campaigns.text.events.base import EntryKind, StoredEvent, type_of
from campaigns.text.events.first_release import LEFT_BEHIND, StoredText, UnfoughtText
from campaigns.text.events.orders import OrdersSealed
from campaigns.text.events.transfer import SecretsLeftBehind


def of_chronicle(export: Export) -> Iterator[StoredEvent]:
    reasons = _reasons_for_unfought(export)
    for index, row in enumerate(export.chronicle):
        as_text = UnfoughtText if index in reasons else StoredText
        yield row.event or as_text(text=row.text).stored()


def _reasons_for_unfought(export: Export) -> set[int]:
    """Of each battle that was called off or forfeited, the index of the last entry that it had at that instant."""
    unfought = {
        row.number: row.settled_at for row in export.battles if row.status in (Status.CALLED_OFF, Status.FORFEIT)
    }
    last = {
        row.battle: index
        for index, row in enumerate(export.chronicle)
        if row.battle and unfought.get(row.battle) == row.at
    }
    return set(last.values())


def of_marks(battle: BattleRow) -> list[StoredEvent]:
    events = battle.mark_events or [None] * len(battle.marks)
    return [event or _mark_from(text) for event, text in zip(events, battle.marks, strict=True)]


def _mark_from(text: str) -> StoredEvent:
    return SecretsLeftBehind().stored() if text == LEFT_BEHIND else StoredText(text=text).stored()


def of_note(entry: LedgerRow) -> StoredEvent | None:
    if entry.note and not entry.note_event:
        return StoredText(text=entry.note).stored()
    return entry.note_event


def seal_times(export: Export) -> dict[tuple[int | None, int | None], datetime]:
    """By battle and seat, when the chronicle last tells of a seal. The file has no other record of it."""
    times = {}
    for row in export.chronicle:
        if row.kind != EntryKind.ORDERS:
            continue
        is_seal = type_of(row.event) is OrdersSealed if row.event else StoredText(text=row.text).tells_of_seal()
        if is_seal:
            times[row.battle, row.seat] = row.at
    return times
