"""What an import says of itself."""

from campaigns.text.events.base import EntryKind, HistoryEvent


class CampaignImported(HistoryEvent, key="campaign-imported", kind=EntryKind.CAMPAIGN):
    def sentence(self) -> str:
        return (
            "The campaign was imported from a file. A file holds no secrets, so every levy not yet revealed is rolled "
            "afresh, and orders that were still sealed must be sealed again. Their old check codes no longer match."
        )


class SecretsLeftBehind(HistoryEvent, key="secrets-left-behind"):
    def sentence(self) -> str:
        return (
            "The campaign was imported before this battle was revealed, and any levies and sealed orders were left "
            "behind. A check code kept from before the import no longer matches."
        )
