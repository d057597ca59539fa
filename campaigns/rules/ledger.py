"""How events move honor.

Each event has a *moment*, its place in the campaign's order. Ordinary play posts one event to the books as they stand.
A correction, and the audit, replay them all and compare the postings with the ledger.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from campaigns.rules.results.report import Fate
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import Estate, inherited


class Cause(StrEnum):
    BATTLE = "battle"
    RANSOM_PAID = "ransom-paid"
    RANSOM_TAKEN = "ransom-taken"
    DEATH = "death"
    BYE = "bye"
    FORFEIT = "forfeit"
    GRANT = "grant"
    PURCHASE = "purchase"


class Posting(NamedTuple):
    moment: int
    seat: int
    cause: Cause
    earned: int
    spend: int


class Combatant(NamedTuple):
    """`seat` is None for a house warlord, who keeps no books: he pays no ransom, and what he is paid is gone."""

    seat: int | None
    honor: int
    fate: Fate
    # The index, among the battle's combatants, of whoever is credited with his capture or death.
    captor: int | None = None


@dataclass(frozen=True)
class Fought:
    moment: int
    rules: Ruleset
    combatants: tuple[Combatant, ...]


@dataclass(frozen=True)
class Granted:
    """A bye, a forfeit, or an organizer's grant. A dock is a negative grant."""

    moment: int
    seat: int
    cause: Cause
    honor: int


@dataclass(frozen=True)
class Bought:
    moment: int
    seat: int
    item: str
    level: int
    price: int


LedgerEvent = Fought | Granted | Bought
# What each life ended up owing, by seat and the moment of death (None for the living).
Debts = Mapping[tuple[int, int | None], int]


@dataclass
class Life:
    """One warlord of a line: what he owns, what he bought, the moment of his death and his purse then."""

    estate: Estate
    bought: list[Bought] = field(default_factory=list)
    died: int | None = None
    left: int = 0


@dataclass
class Book:
    """One player's line."""

    lives: list[Life]
    earned: int = 0
    purse: int = 0

    def closing_purse(self, life: Life) -> int:
        return self.purse if life.died is None else life.left


class Books:
    def __init__(self, books: dict[int, Book]) -> None:
        self.of = books
        self.postings: list[Posting] = []

    def post(self, event: LedgerEvent) -> None:
        if isinstance(event, Fought):
            self._fight(event)
        elif isinstance(event, Granted):
            self._enter(event.moment, event.seat, event.cause, event.honor, event.honor)
        elif (life := self.of[event.seat].lives[-1]).estate.level(event.item) + 1 == event.level:
            # A purchase lapses when a correction has removed the step below it, or restored a father who owns it.
            life.estate = life.estate.raised(event.item)
            life.bought.append(event)
            self._enter(event.moment, event.seat, Cause.PURCHASE, 0, -event.price)

    def _enter(self, moment: int, seat: int | None, cause: Cause, earned: int, spend: int) -> None:
        if seat is not None:
            self.of[seat].earned += earned
            self.of[seat].purse += spend
            self.postings.append(Posting(moment, seat, cause, earned, spend))

    def _fight(self, battle: Fought) -> None:
        for combatant in battle.combatants:
            self._enter(battle.moment, combatant.seat, Cause.BATTLE, combatant.honor, combatant.honor)
        if battle.rules.event:
            return
        # Every ransom is fixed before any is paid, so that the order of the combatants cannot matter.
        ransoms = [self._ransom(battle.rules, combatant) for combatant in battle.combatants]
        for captive, ransom in zip(battle.combatants, ransoms, strict=True):
            if ransom and captive.captor is not None:
                captor = battle.combatants[captive.captor]
                self._enter(battle.moment, captive.seat, Cause.RANSOM_PAID, 0, -ransom)
                self._enter(battle.moment, captor.seat, Cause.RANSOM_TAKEN, 0, ransom)
        for combatant in battle.combatants:
            if combatant.seat is not None and combatant.fate == Fate.KILLED:
                self._bury(battle, combatant.seat)

    def _ransom(self, rules: Ruleset, combatant: Combatant) -> int:
        if combatant.seat is None or combatant.fate != Fate.CAPTURED:
            return 0
        return _reach(self.of[combatant.seat].purse, rules.aftermath.ransom)

    def _bury(self, battle: Fought, seat: int) -> None:
        book = self.of[seat]
        fallen = book.lives[-1]
        fallen.died = battle.moment
        fallen.left = book.purse
        lost = _reach(book.earned, battle.rules.aftermath.death)
        self._enter(battle.moment, seat, Cause.DEATH, -lost, -max(book.purse, 0))
        book.lives.append(Life(inherited(battle.rules, fallen.estate)))


def _reach(held: int, wanted: int) -> int:
    return max(0, min(held, wanted))


def replay(first_ranks: Mapping[int, int], events: Iterable[LedgerEvent]) -> Books:
    books = Books({seat: Book([Life(Estate(rank))]) for seat, rank in first_ranks.items()})
    for event in sorted(events, key=lambda event: event.moment):
        books.post(event)
    return books


def replay_within_means(first_ranks: Mapping[int, int], events: Sequence[LedgerEvent], debts: Debts) -> Books:
    """Replay, undoing purchases newest first until no warlord owes more than the debt that he already had."""
    while True:
        books = replay(first_ranks, events)
        undone = _newest_unaffordable(books, debts)
        if not undone:
            return books
        events = [event for event in events if event is not undone]


def _newest_unaffordable(books: Books, debts: Debts) -> Bought | None:
    for seat, book in books.of.items():
        for life in book.lives:
            allowed = debts.get((seat, life.died), debts.get((seat, None), 0))
            if life.bought and book.closing_purse(life) < -allowed:
                return life.bought[-1]
    return None


def debts(books: Books) -> Debts:
    lives = ((seat, book, life) for seat, book in books.of.items() for life in book.lives)
    return {(seat, life.died): max(0, -book.closing_purse(life)) for seat, book, life in lives}
