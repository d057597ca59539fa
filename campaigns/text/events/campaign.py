"""A campaign's beginning, its settings and its end."""

from pydantic import StrictBool

from campaigns.rules.words import listed
from campaigns.text.events.base import EntryKind, HistoryEvent, Values
from campaigns.text.events.references import ActorRef, WarlordRef, named
from campaigns.text.events.values import Count, Phrase, Several


class CampaignFounded(HistoryEvent, key="campaign-founded", kind=EntryKind.CAMPAIGN, highlight=True):
    by: ActorRef
    name: Phrase

    def sentence(self) -> str:
        return f"{self.by} founded {self.name}."


class CampaignRenamed(HistoryEvent, key="campaign-renamed", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    name: Phrase

    def sentence(self) -> str:
        return f"{self.by} named the campaign {self.name}."


class VisibilitySet(HistoryEvent, key="visibility-set", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    public: StrictBool

    def sentence(self) -> str:
        return f"{self.by} made the campaign {'public' if self.public else 'private'}."


class TimeZoneSet(HistoryEvent, key="time-zone-set", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    time_zone: Phrase

    def sentence(self) -> str:
        return f"{self.by} set the time zone to {self.time_zone}."


class RoundsPlanned(HistoryEvent, key="rounds-planned", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    rounds: Count | None

    def sentence(self) -> str:
        return f"{self.by} set the number of rounds to {self.rounds or 'no limit'}."


class ChallengesAllowed(HistoryEvent, key="challenges-allowed", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    challenges: Count

    def sentence(self) -> str:
        return f"{self.by} set the challenges allowed each round to {self.challenges}."


class PickupGamesAllowed(HistoryEvent, key="pickup-games-allowed", kind=EntryKind.CAMPAIGN):
    by: ActorRef
    allowed: StrictBool

    def sentence(self) -> str:
        return f"{self.by} turned “We’re playing now” {'on' if self.allowed else 'off'}."


class TitleWon(Values):
    title: Phrase
    holders: Several[WarlordRef]


class CampaignEnded(HistoryEvent, key="campaign-ended", kind=EntryKind.CAMPAIGN, highlight=True):
    by: ActorRef
    titles: Several[TitleWon]
    # Those that share the factions' title.
    factions: Several[Phrase] = []

    def sentence(self) -> str:
        titles = "".join(f" {won.title}: {named(won.holders)}." for won in self.titles)
        factions = f" Best faction: {listed(self.factions)}." if self.factions else ""
        return f"{self.by} ended the campaign.{titles}{factions}"


class CampaignReopened(HistoryEvent, key="campaign-reopened", kind=EntryKind.CAMPAIGN):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} reopened the campaign."


class CampaignArchived(HistoryEvent, key="campaign-archived", kind=EntryKind.CAMPAIGN):
    by: ActorRef

    def sentence(self) -> str:
        return f"{self.by} archived the campaign."
