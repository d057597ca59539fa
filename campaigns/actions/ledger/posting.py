"""Writing the ledger: posting one event, and bringing the whole ledger into line with a corrected history."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from campaigns.actions.transaction import Act
from campaigns.models import LedgerEntry, Result, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.ledger.entries import ReplayedEntry
from campaigns.queries.ledger.events import History, totals
from campaigns.rules.ledger import (
    Book,
    Books,
    Bought,
    Cause,
    Fought,
    Granted,
    Life,
    Opened,
    Posting,
    seats_charged,
    seats_of,
)
from campaigns.rules.warlords.advancement import ITEMS, Estate
from campaigns.text.events.ledger import LedgerNote


def _entry(act: Act, posting: Posting, **fields: Any) -> LedgerEntry:
    fields.setdefault("round", act.campaign.round_number)
    return LedgerEntry(
        campaign=act.campaign,
        seat_id=posting.seat,
        moment=posting.moment,
        cause=posting.cause,
        earned=posting.earned,
        spend=posting.spend,
        at=act.now,
        **fields,
    )


def post(act: Act, *events: Fought | Granted | Opened, note: LedgerNote | None = None, **fields: Any) -> list[Posting]:
    """Post new events to the books as they stand. `note` and `fields` go on each of their entries."""
    books = Books({seat: Book([Life(Estate(0))]) for event in events for seat in seats_of(event)})
    for seat in {seat for event in events for seat in seats_charged(event)}:
        honor = totals(seat)
        books.of[seat].earned = honor.earned
        books.of[seat].purse = honor.purse
    for event in events:
        books.post(event)
    return _save(act, books.postings, note, fields)


def post_purchase(act: Act, buyer: Warlord, bought: Bought, note: LedgerNote) -> None:
    """It also gives him what he has bought."""
    life = Life(buyer.estate)
    books = Books({buyer.seat_id: Book([life])})
    books.post(bought)
    _save(act, books.postings, note, {"item": bought.item, "level": bought.level})
    buyer.estate = life.estate
    buyer.save(update_fields=ITEMS)


def _save(act: Act, postings: list[Posting], note: LedgerNote | None, fields: dict[str, Any]) -> list[Posting]:
    note_event = note.stored() if note else None
    LedgerEntry.objects.bulk_create(_entry(act, posting, note_event=note_event, **fields) for posting in postings)
    return postings


def reconcile(act: Act, entries: list[ReplayedEntry], record: History, books: Books, reason: str) -> list[LedgerEntry]:
    """Reverse each of `entries` that the replay no longer gives, add those that it lacks, and reset the estates.

    `books` are the replay of `record`. Returns the entries that it reversed, oldest first.
    """
    sources = _sources(act, record)
    wanted = Counter(books.postings)
    unwanted = []
    for old in entries:
        posting = old.posting
        superseded = posting.cause == Cause.BATTLE and old.result_id != sources.get(posting.moment, {}).get("result_id")
        if wanted[posting] and not superseded:
            wanted[posting] -= 1
        else:
            unwanted.append(old.pk)
    loaded = LedgerEntry.objects.in_bulk(unwanted)
    undone = [loaded[pk] for pk in unwanted]
    reversals = [reversal(act, old, reason) for old in undone]
    added = [_entry(act, posting, correction=reason, **sources[posting.moment]) for posting in wanted.elements()]
    LedgerEntry.objects.bulk_create([*reversals, *added])
    _reset_estates(act, books)
    return undone


def reversal(act: Act, old: LedgerEntry, reason: str) -> LedgerEntry:
    """The unsaved entry that undoes `old`."""
    kept = {name: getattr(old, name) for name in ("round", "battle_id", "result_id", "item", "level", "note_event")}
    opposite = old.posting._replace(earned=-old.earned, spend=-old.spend)
    return _entry(act, opposite, reverses=old, correction=reason, **kept)


def _sources(act: Act, record: History) -> dict[int, dict[str, Any]]:
    """By moment, the fields that tie an entry to the battle or the round that caused it."""
    sources: dict[int, dict[str, Any]] = {moment: {"round": number} for moment, number in record.round_numbers.items()}
    for moment, result, battle, number in _current_results(act.campaign.pk):
        sources[moment] = {"result_id": result, "battle_id": battle, "round": number}
    return sources


def _reset_estates(act: Act, books: Books) -> None:
    for pk, seat, generation, *levels in _estates(act.campaign.pk):
        estate = books.of[seat].lives[generation - 1].estate
        if estate != Estate(*levels):
            Warlord.objects.filter(pk=pk).update(**asdict(estate))


@prepared
def _current_results(campaign: int) -> Iterable[tuple[Any, ...]]:
    current = Result.objects.filter(battle__campaign=campaign, current=True, battle__moment__isnull=False)
    return current.values_list("battle__moment", "pk", "battle", "battle__round__number")


@prepared
def _estates(campaign: int) -> Iterable[tuple[Any, ...]]:
    players = Warlord.objects.filter(campaign=campaign, seat__is_house=False)
    return players.values_list("pk", "seat", "generation", *ITEMS)
