"""Searching the chronicle.

No sentence is stored, so a search puts entries into words, newest first, until it has enough. That also makes it the
same on every database.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from django.db.models import QuerySet

from campaigns.models import ChronicleEntry, Participant
from campaigns.rules.results.report import Fate
from campaigns.text.events.base import SEARCH_WORDS, HistoryEvent, load
from campaigns.text.events.first_release import StoredText
from campaigns.text.events.references import Names
from campaigns.text.events.results import FATE_WORDS
from campaigns.text.search import SearchTerms

_ROWS_AT_ONCE = 500


class ChronicleSearch:
    def __init__(self, campaign_id: int, names: Names, terms: SearchTerms) -> None:
        self.campaign_id = campaign_id
        self.names = names
        self.terms = terms

    def matching_keys(self, entries: QuerySet[ChronicleEntry]) -> Iterator[int]:
        rows = entries.values_list("pk", "event", "battle").iterator(_ROWS_AT_ONCE)
        for key, stored, battle_id in rows:
            if self._matches(load(stored, self.names), battle_id):
                yield key

    def _matches(self, event: HistoryEvent, battle_id: int | None) -> bool:
        missing = self.terms.missing_from(event.sentence())
        if missing and missing <= SEARCH_WORDS:
            return missing <= self._search_words(event, battle_id)
        return not missing

    def _search_words(self, event: HistoryEvent, battle_id: int | None) -> frozenset[str]:
        if battle_id and isinstance(event, StoredText) and event.tells_of_result():
            return self._fate_words_by_battle[battle_id]
        return event.search_words()

    @cached_property
    def _fate_words_by_battle(self) -> dict[int, frozenset[str]]:
        """A result that was stored as a sentence names no fates, so it takes those that its battle has."""
        taken = Participant.objects.filter(battle__campaign=self.campaign_id, fate__in=FATE_WORDS)
        words: dict[int, frozenset[str]] = defaultdict(frozenset)
        for battle_id, fate in taken.values_list("battle", "fate"):
            words[battle_id] |= FATE_WORDS[Fate(fate)]
        return words
