"""The audit of honor and ranks: the whole history is replayed, and compared with the ledger and the warlords."""

from collections import Counter
from collections.abc import Iterator

from campaigns.models import Campaign, LedgerEntry, Levy, Participant, Result, Warlord
from campaigns.models.battles import Status
from campaigns.models.ledger import not_reversed
from campaigns.queries.bulk import grouped
from campaigns.queries.ledger.entries import replayed_entries
from campaigns.queries.ledger.events import ENTERED, history
from campaigns.rules.ledger import Book, Cause, Posting
from campaigns.rules.results.report import Fate
from campaigns.rules.warlords.advancement import ITEMS
from campaigns.rules.words import counted


def ledger_mismatches(campaign: Campaign) -> Iterator[str]:
    names = dict(campaign.seats.values_list("pk", "name"))
    entries = {entry.pk: entry for entry in LedgerEntry.objects.filter(campaign=campaign).order_by("pk")}
    standing = not_reversed(entries.values())
    yield from _reversals(entries, names)
    yield from _sources(campaign, standing, names)
    yield from _openings(standing, names)
    yield from _moments(campaign, list(entries.values()))
    books = history(campaign, not_reversed(replayed_entries(campaign))).replay()
    held = Counter(entry.posting for entry in standing)
    wanted = Counter(books.postings)
    for posting in (held - wanted).elements():
        yield f"The honor account has {_told(posting, names)}, which the records do not give."
    for posting in (wanted - held).elements():
        yield f"The honor account lacks {_told(posting, names)}."
    yield from _lines(campaign, books.of)


def _told(posting: Posting, names: dict[int, str]) -> str:
    amounts = f"{posting.earned} honor earned and {posting.spend} to spend"
    return f"an entry of {amounts} for {names[posting.seat]} ({posting.cause}, moment {posting.moment})"


def _reversals(entries: dict[int, LedgerEntry], names: dict[int, str]) -> Iterator[str]:
    for entry in entries.values():
        if entry.reverses_id:
            old = entries[entry.reverses_id]
            if old.reverses_id or entry.posting != old.posting._replace(earned=-old.earned, spend=-old.spend):
                yield f"The honor account has {_told(entry.posting, names)}, which does not undo what it reverses."


def _sources(campaign: Campaign, standing: list[LedgerEntry], names: dict[int, str]) -> Iterator[str]:
    results = Result.objects.filter(battle__campaign=campaign, current=True)
    current = set(results.values_list("pk", "battle", "battle__moment"))
    for entry in standing:
        if entry.cause == Cause.BATTLE and (entry.result_id, entry.battle_id, entry.moment) not in current:
            yield f"The honor account has {_told(entry.posting, names)}, which is not from its battle’s current result."


def _openings(standing: list[LedgerEntry], names: dict[int, str]) -> Iterator[str]:
    for line in grouped(sorted(standing, key=lambda entry: entry.moment), "seat_id").values():
        for entry in line[1:]:
            if entry.cause == Cause.OPENING:
                yield f"The honor account has {_told(entry.posting, names)}, which is not the family’s first."


def _moments(campaign: Campaign, entries: list[LedgerEntry]) -> Iterator[str]:
    """No two events may share a moment, and none may be later than the last that the campaign handed out."""
    entered = [entry for entry in entries if entry.cause in ENTERED and not entry.reverses_id]
    # A corrected opening position keeps the moment of the one that it replaces.
    replaced = {entry.reverses_id for entry in entries if entry.cause == Cause.OPENING}
    moments = [
        *campaign.battles.exclude(moment=None).values_list("moment", flat=True),
        *campaign.rounds.exclude(moment=None).values_list("moment", flat=True),
        *(entry.moment for entry in entered if entry.pk not in replaced),
    ]
    for moment, times in Counter(moments).items():
        if times > 1 or (moment or 0) > campaign.moments:
            yield f"Moment {moment} of the honor account is {'used twice' if times > 1 else 'later than its last'}."


def _lines(campaign: Campaign, books: dict[int, Book]) -> Iterator[str]:
    lines = grouped(Warlord.objects.filter(seat__in=books).order_by("generation"), "seat_id")
    killed = Participant.objects.filter(battle__campaign=campaign, battle__status=Status.CONFIRMED, fate=Fate.KILLED)
    deaths = {} if campaign.rules.event else dict(killed.values_list("warlord", "battle"))
    seeded = set(Levy.objects.filter(warlord__campaign=campaign, spent=False).values_list("warlord", flat=True))
    for seat, line in lines.items():
        lives = books[seat].lives
        if [warlord.generation for warlord in line] != list(range(1, len(lives) + 1)):
            dead = counted(len(lives) - 1, "death")
            yield f"The family of {line[0].name} has {counted(len(line), 'warlord')}, but its battles give {dead}."
            continue
        for warlord, life in zip(line, lives, strict=True):
            for item in ITEMS:
                if (has := warlord.estate.level(item)) != (bought := life.estate.level(item)):
                    yield f"{warlord.name} has {item.replace('_', ' ')} {has}, but the honor account gives {bought}."
            if warlord.fell_in_id != deaths.get(warlord.pk) or warlord.heads_line != (warlord is line[-1]):
                yield f"Whether {warlord.name} lives, or the place of death, is not as the results have it."
            if warlord.heads_line and warlord.pk not in seeded:
                yield f"{warlord.name} has no seed for the next levy."
