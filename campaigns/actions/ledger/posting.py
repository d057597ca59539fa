"""Writing the ledger: posting one event, and bringing the whole ledger into line with a corrected history."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from campaigns.actions.transaction import Act
from campaigns.models import LedgerEntry, Result, Round, Warlord
from campaigns.models.ledger import not_reversed
from campaigns.models.prepared import prepared
from campaigns.queries.ledger.events import totals
from campaigns.rules.ledger import Book, Books, Bought, Cause, Fought, LedgerEvent, Life, Posting
from campaigns.rules.warlords.advancement import Estate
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


def post(act: Act, event: LedgerEvent, *, note: LedgerNote | None = None, **fields: Any) -> list[Posting]:
    """Post a new event to the books as they stand. `note` and `fields` go on each of its entries."""
    seats = [each.seat for each in event.combatants if each.seat] if isinstance(event, Fought) else [event.seat]
    buyer = Warlord.objects.get(seat=event.seat, heads_line=True) if isinstance(event, Bought) else None
    estate = buyer.estate if buyer else Estate(0)
    books = Books({seat: _book_of(seat, estate) for seat in seats})
    books.post(event)
    note_event = note.stored() if note else None
    LedgerEntry.objects.bulk_create(_entry(act, posting, note_event=note_event, **fields) for posting in books.postings)
    if buyer:
        buyer.estate = books.of[buyer.seat_id].lives[-1].estate
        buyer.save()
    return books.postings


def _book_of(seat: int, estate: Estate) -> Book:
    honor = totals(seat)
    return Book([Life(estate)], earned=honor.earned, purse=honor.purse)


def reconcile(act: Act, books: Books, reason: str) -> list[LedgerEntry]:
    """Reverse each entry that the replay no longer gives, add those that it lacks, and reset the estates.

    Returns the entries that it reversed, oldest first.
    """
    sources = _sources(act)
    wanted = Counter(books.postings)
    undone = []
    entries = []
    for old in not_reversed(_entries(act.campaign.pk)):
        superseded = old.cause == Cause.BATTLE and old.result_id != sources.get(old.moment, {}).get("result_id")
        if wanted[old.posting] and not superseded:
            wanted[old.posting] -= 1
            continue
        undone.append(old)
        entries.append(reversal(act, old, reason))
    entries += [_entry(act, posting, correction=reason, **sources[posting.moment]) for posting in wanted.elements()]
    LedgerEntry.objects.bulk_create(entries)
    _reset_estates(act, books)
    return undone


def reversal(act: Act, old: LedgerEntry, reason: str) -> LedgerEntry:
    """The unsaved entry that undoes `old`."""
    kept = {name: getattr(old, name) for name in ("round", "battle_id", "result_id", "item", "level", "note_event")}
    opposite = old.posting._replace(earned=-old.earned, spend=-old.spend)
    return _entry(act, opposite, reverses=old, correction=reason, **kept)


def _sources(act: Act) -> dict[int | None, dict[str, Any]]:
    """By moment, the fields that tie an entry to the battle or the round that caused it."""
    sources: dict[int | None, dict[str, Any]] = {}
    for moment, result, battle, number in _current_results(act.campaign.pk):
        sources[moment] = {"result_id": result, "battle_id": battle, "round": number}
    for moment, number in _round_moments(act.campaign.pk):
        sources[moment] = {"round": number}
    return sources


def _reset_estates(act: Act, books: Books) -> None:
    for warlord in _warlords(act.campaign.pk):
        estate = books.of[warlord.seat_id].lives[warlord.generation - 1].estate
        if warlord.estate != estate:
            warlord.estate = estate
            warlord.save()


@prepared
def _entries(campaign: int) -> Iterable[LedgerEntry]:
    return LedgerEntry.objects.filter(campaign=campaign).order_by("pk")


@prepared
def _current_results(campaign: int) -> Iterable[tuple[Any, ...]]:
    current = Result.objects.filter(battle__campaign=campaign, current=True, battle__moment__isnull=False)
    return current.values_list("battle__moment", "pk", "battle", "battle__round__number")


@prepared
def _round_moments(campaign: int) -> Iterable[tuple[int | None, int]]:
    return Round.objects.filter(campaign=campaign).values_list("moment", "number")


@prepared
def _warlords(campaign: int) -> Iterable[Warlord]:
    return Warlord.objects.filter(campaign=campaign, seat__is_house=False)
