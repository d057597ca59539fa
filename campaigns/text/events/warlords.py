"""Warlords who are raised, change, buy, fall and are restored."""

from campaigns.rules.warlords import heraldry
from campaigns.rules.words import a, uncapitalized
from campaigns.text.events.base import DEATH_WORDS, EntryKind, HistoryEvent, Values
from campaigns.text.events.references import ActorRef, BattleRef, SeatRef, WarlordRef
from campaigns.text.events.values import ArmsCode, Honor, Phrase, on_behalf


class WarlordRaised(HistoryEvent, key="warlord-raised", kind=EntryKind.PEOPLE, highlight=True):
    warlord: WarlordRef
    seat: SeatRef
    motivation: Phrase
    # None in a tournament.
    rank: Phrase | None
    domain: Phrase
    entered_by: ActorRef | None

    def sentence(self) -> str:
        style = a(f"{self.motivation} {self.warlord.pronouns.title(self.rank or 'warlord')}".lower())
        return (
            f"{self.warlord}, {style} of the {self.domain}, "
            f"raised {self.warlord.their} banner for {self.seat}{on_behalf(self.entered_by)}."
        )


class Allegiance(Values):
    motivation: Phrase
    domain: Phrase


class WarlordChanged(HistoryEvent, key="warlord-changed", kind=EntryKind.PEOPLE):
    warlord: WarlordRef
    # These two are None unless he was renamed.
    old_name: Phrase | None
    new_name: Phrase | None
    allegiance: Allegiance | None
    entered_by: ActorRef | None

    def sentence(self) -> str:
        changes = [f"called {self.new_name}"] if self.new_name else []
        if self.allegiance:
            changes.append(f"{self.allegiance.motivation.lower()}, of the {self.allegiance.domain}")
        return f"{self.old_name or self.warlord} is now {', '.join(changes)}{on_behalf(self.entered_by)}."


class ArmsChanged(HistoryEvent, key="arms-changed", kind=EntryKind.PEOPLE):
    warlord: WarlordRef
    arms: ArmsCode

    def sentence(self) -> str:
        return f"{self.warlord} took new arms: {heraldry.blazon(self.arms)}."


class HonorSpent(HistoryEvent, key="honor-spent", kind=EntryKind.HONOR, highlight=True):
    warlord: WarlordRef
    price: Honor
    purchase: Phrase
    entered_by: ActorRef | None

    def sentence(self) -> str:
        purchase = uncapitalized(self.warlord.pronouns.title(self.purchase))
        return f"{self.warlord} spent {self.price} honor on {purchase}{on_behalf(self.entered_by)}."


class WarlordFell(HistoryEvent, key="warlord-fell", kind=EntryKind.DEATH, highlight=True):
    warlord: WarlordRef
    heir: WarlordRef

    def sentence(self) -> str:
        return f"{self.warlord} fell. {self.warlord.their.capitalize()} heir, {self.heir}, takes up the banner."

    def search_words(self) -> frozenset[str]:
        return DEATH_WORDS


class DeathUndone(HistoryEvent, key="death-undone", kind=EntryKind.DEATH, highlight=True):
    warlord: WarlordRef

    def sentence(self) -> str:
        return f"{self.warlord} lives: {self.warlord.their} death is undone."


class OrdersDiscarded(HistoryEvent, key="orders-discarded"):
    warlord: WarlordRef
    fell_in: BattleRef

    def sentence(self) -> str:
        return f"{self.warlord} fell in {self.fell_in}, so {self.warlord.their} sealed orders here were discarded."


class FoughtByUndoneHeir(HistoryEvent, key="fought-by-undone-heir"):
    heir: WarlordRef
    father: WarlordRef

    def sentence(self) -> str:
        return (
            f"{self.heir} fought this battle. "
            f"{self.heir.their.capitalize()} {self.father.pronouns.parent}’s death was undone, "
            f"so it now counts for {self.father}."
        )
