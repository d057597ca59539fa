"""How events move honor.

Each event has a *moment*, its place in the campaign's order. Ordinary play posts one event to the books as they stand.
A correction, and the audit, replay them all and compare the postings with the ledger.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from campaigns.rules.results.report import Fate
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import Estate, inherited


class Cause(StrEnum):
    OPENING = "opening"
    BATTLE = "battle"
    RANSOM_PAID = "ransom-paid"
    RANSOM_TAKEN = "ransom-taken"
    DEATH = "death"
    BYE = "bye"
    FORFEIT = "forfeit"
    GRANT = "grant"
    PURCHASE = "purchase"


class Posting(NamedTuple):
    """One change to a seat's honor earned and to its honor to spend."""

    moment: int
    seat: int
    cause: Cause
    earned: int
    spend: int


class Combatant(NamedTuple):
    """`seat` is None for a house warlord, who has no honor. He pays no ransom, and one paid to him is lost."""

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
    # The change to his honor to spend, where that is not `honor` as well.
    purse: int | None = None


@dataclass(frozen=True)
class Bought:
    moment: int
    seat: int
    item: str
    level: int
    price: int


@dataclass(frozen=True)
class OpeningPosition:
    """What a line brings with it from paper, or from an earlier season."""

    estate: Estate
    earned: int = 0
    purse: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    # How many of those results were fought, and not forfeits. None means all.
    battles: int | None = None
    # In how many of his battles he held, if that is known.
    holds: int | None = None

    @property
    def fought(self) -> int:
        return self.wins + self.draws + self.losses if self.battles is None else self.battles


@dataclass(frozen=True)
class Opened:
    moment: int
    seat: int
    position: OpeningPosition


LedgerEvent = Fought | Granted | Bought | Opened
# What each life ended up owing, by seat and the moment of death (None for the living).
Debts = Mapping[tuple[int, int | None], int]


@dataclass
class Life:
    """One warlord of a line: what he owns and what he bought."""

    estate: Estate
    bought: list[Bought] = field(default_factory=list)
    # The moment of his death.
    died: int | None = None
    purse_at_death: int = 0


@dataclass
class Book:
    """One player's line of warlords, oldest first, with its honor earned and its `purse` of honor to spend."""

    lives: list[Life]
    earned: int = 0
    purse: int = 0

    @property
    def head(self) -> Life:
        """The warlord who is alive."""
        return self.lives[-1]

    def closing_purse(self, life: Life) -> int:
        return self.purse if life.died is None else life.purse_at_death


class Books:
    """Each seat's book, and the postings that have been made to them."""

    def __init__(self, books: dict[int, Book]) -> None:
        self.of = books
        self.postings: list[Posting] = []

    def post(self, event: LedgerEvent) -> None:
        if isinstance(event, Fought):
            self._post_battle(event)
        elif isinstance(event, Granted):
            spend = event.honor if event.purse is None else event.purse
            self._enter(event.moment, event.seat, event.cause, earned=event.honor, spend=spend)
        elif isinstance(event, Opened):
            self._post_opening(event)
        else:
            self._post_purchase(event)

    def _enter(self, moment: int, seat: int | None, cause: Cause, *, earned: int = 0, spend: int) -> None:
        if seat is not None:
            self.of[seat].earned += earned
            self.of[seat].purse += spend
            self.postings.append(Posting(moment, seat, cause, earned, spend))

    def _post_opening(self, opening: Opened) -> None:
        position = opening.position
        self.of[opening.seat].head.estate = position.estate
        self._enter(opening.moment, opening.seat, Cause.OPENING, earned=position.earned, spend=position.purse)

    def _post_purchase(self, purchase: Bought) -> None:
        """A purchase lapses when a correction has removed the step below it, or restored a father who owns it."""
        buyer = self.of[purchase.seat].head
        if purchase.level == buyer.estate.level(purchase.item) + 1:
            buyer.estate = buyer.estate.raised(purchase.item)
            buyer.bought.append(purchase)
            self._enter(purchase.moment, purchase.seat, Cause.PURCHASE, spend=-purchase.price)

    def _post_battle(self, battle: Fought) -> None:
        for combatant in battle.combatants:
            self._enter(battle.moment, combatant.seat, Cause.BATTLE, earned=combatant.honor, spend=combatant.honor)
        if battle.rules.event:
            return  # A tournament has no ransoms and no heirs.
        # Every ransom is fixed before any is paid, so that the order of the combatants cannot matter.
        ransoms = [self._ransom(battle.rules, combatant) for combatant in battle.combatants]
        for captive, ransom in zip(battle.combatants, ransoms, strict=True):
            if ransom and captive.captor is not None:
                captor = battle.combatants[captive.captor]
                self._enter(battle.moment, captive.seat, Cause.RANSOM_PAID, spend=-ransom)
                self._enter(battle.moment, captor.seat, Cause.RANSOM_TAKEN, spend=ransom)
        for combatant in battle.combatants:
            if combatant.seat is not None and combatant.fate == Fate.KILLED:
                self._post_death(battle, combatant.seat)

    def _ransom(self, rules: Ruleset, combatant: Combatant) -> int:
        if combatant.seat is None or combatant.fate != Fate.CAPTURED:
            return 0
        return _payable(self.of[combatant.seat].purse, rules.aftermath.ransom)

    def _post_death(self, battle: Fought, seat: int) -> None:
        book = self.of[seat]
        fallen = book.head
        fallen.died = battle.moment
        fallen.purse_at_death = book.purse
        lost = _payable(book.earned, battle.rules.aftermath.death)
        self._enter(battle.moment, seat, Cause.DEATH, earned=-lost, spend=-max(book.purse, 0))
        book.lives.append(Life(inherited(battle.rules, fallen.estate)))


def seats_of(event: LedgerEvent) -> list[int]:
    if isinstance(event, Fought):
        return [combatant.seat for combatant in event.combatants if combatant.seat]
    return [event.seat]


def seats_charged(event: LedgerEvent) -> list[int]:
    """Those whose postings depend on the honor that they have: the captured and the killed."""
    if not isinstance(event, Fought):
        return []
    return [each.seat for each in event.combatants if each.seat and each.fate in (Fate.CAPTURED, Fate.KILLED)]


def _payable(held: int, wanted: int) -> int:
    """As much of what is wanted as can be taken without leaving a debt."""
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
            # A warlord whom the correction kills keeps the debt that he had while he lived.
            debt_if_living = debts.get((seat, None), 0)
            allowed = debts.get((seat, life.died), debt_if_living)
            if life.bought and book.closing_purse(life) < -allowed:
                return life.bought[-1]
    return None


def debts(postings: Iterable[Posting]) -> Debts:
    """What the postings of a replay, in any order, leave each life owing."""
    purses = Counter[int]()
    closing: dict[tuple[int, int | None], int] = {}
    for posting in sorted(postings, key=lambda posting: (posting.moment, posting.cause == Cause.DEATH)):
        if posting.cause == Cause.DEATH:
            closing[posting.seat, posting.moment] = purses[posting.seat]
        purses[posting.seat] += posting.spend
    closing |= {(seat, None): purse for seat, purse in purses.items()}
    return {life: max(0, -purse) for life, purse in closing.items()}
