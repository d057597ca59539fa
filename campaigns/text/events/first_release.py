"""Entries, marks and notes that release 0.1.0 stored as sentences. They keep their text."""

import re

from campaigns.text.events.base import CAPTURE_WORDS, DEATH_WORDS, HistoryEvent
from campaigns.text.events.battles import Unfought
from campaigns.text.events.references import DELETED
from campaigns.text.events.values import LongText

_SEAL = re.compile(r" sealed (his|new) orders( \([^()]*\))?\.$")
_RESULT = re.compile(r" earned -?\d+ honor(, halved for not holding)?; ")
_RANSOM = re.compile(r" a ransom of \d+\.$")
_DEATH = re.compile(r" fell\. His heir, |^The death of ")
# How that release worded `SecretsLeftBehind`.
LEFT_BEHIND = (
    "The campaign was imported before this battle was revealed, and any levies and sealed orders were left behind. "
    "A receipt or a seed’s fingerprint kept from before the import no longer matches."
)


class StoredText(HistoryEvent, key="text"):
    text: LongText

    def sentence(self) -> str:
        return self.text

    def search_words(self) -> frozenset[str]:
        if _RANSOM.search(self.text):
            return CAPTURE_WORDS
        return DEATH_WORDS if _DEATH.search(self.text) else frozenset()

    def tells_of_seal(self) -> bool:
        return bool(_SEAL.search(self.text))

    def tells_of_result(self) -> bool:
        return bool(_RESULT.search(self.text))

    def former_name(self) -> str | None:
        """If it tells of a renaming."""
        name, renamed, _ = self.text.partition(" is now called ")
        return name if renamed else None

    def without_invited(self, names: set[str], others: set[str]) -> "StoredText":
        """If it invites several players, the one with any of these `names` becomes “someone”. The `others` stay."""
        if " invited " not in self.text:
            return self
        # The longest first, so that “Hugh” is not found in “Hugh, Earl of Chester”.
        anyone = "|".join(map(re.escape, sorted(names | others, key=len, reverse=True)))
        mention = re.compile(rf"(?P<before> invited |, | and )(?P<name>{anyone})(?=, | and |\.$)")

        def struck(found: re.Match[str]) -> str:
            return found["before"] + (found["name"] if found["name"] in others else DELETED)

        return StoredText(text=mention.sub(struck, self.text))


class UnfoughtText(StoredText, Unfought, key="unfought-text"):
    """The entry that told why a battle was called off or forfeited."""
