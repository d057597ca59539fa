"""The campaign's introduction, the names of rounds, and scenarios."""

from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.references import ActorRef, WarlordRef, named
from campaigns.text.events.values import Count, Matchup, OneSide, Phrase


class IntroductionEdited(HistoryEvent, key="introduction-edited", kind=EntryKind.CAMPAIGN):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} edited the campaign’s introduction."


class RoundNamed(HistoryEvent, key="round-named", kind=EntryKind.ROUND):
    by: ActorRef
    round: Count
    name: Phrase

    def sentence(self) -> str:
        if not self.name:
            return f"{self.by} took away the name of round {self.round}."
        return f"{self.by} named round {self.round} “{self.name}”."


class RoundScenarioSet(HistoryEvent, key="round-scenario-set", kind=EntryKind.ROUND):
    by: ActorRef
    round: Count
    # Empty for none.
    scenario: Phrase

    def sentence(self) -> str:
        if not self.scenario:
            return f"{self.by} took away the scenario of round {self.round}."
        return f"{self.by} gave round {self.round} the scenario “{self.scenario}”."


class BattleScenarioSet(HistoryEvent, key="battle-scenario-set", kind=EntryKind.RULING):
    by: ActorRef
    battle: Matchup
    # Empty for none.
    scenario: Phrase
    attackers: OneSide[WarlordRef]

    def sentence(self) -> str:
        if not self.scenario:
            return f"{self.by} took away the scenario of {self.battle}."
        return f"{self.by} gave {self.battle} the scenario “{self.scenario}”, with {named(self.attackers)} attacking."


class OrdersBegunAgain(HistoryEvent, key="orders-begun-again"):
    """A battle's mark. It is the same whether or not anyone had rolled."""

    def sentence(self) -> str:
        return (
            "The scenario was changed after this battle was set up. "
            "Anyone who had rolled by then starts again, with the same dice and their saved draft."
        )


class ScenarioWritten(HistoryEvent, key="scenario-written", kind=EntryKind.RULES):
    by: ActorRef
    scenario: Phrase

    def sentence(self) -> str:
        return f"{self.by} wrote the scenario “{self.scenario}”."


class ScenarioEdited(HistoryEvent, key="scenario-edited", kind=EntryKind.RULES):
    by: ActorRef
    scenario: Phrase

    def sentence(self) -> str:
        return f"{self.by} edited the scenario “{self.scenario}”."


class ScenarioDeleted(HistoryEvent, key="scenario-deleted", kind=EntryKind.RULES):
    by: ActorRef
    scenario: Phrase

    def sentence(self) -> str:
        return f"{self.by} deleted the scenario “{self.scenario}”."
