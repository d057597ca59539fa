"""The values in which the first release's rules differ from today's. A campaign that began then keeps them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.section_types import Document, Setting


class Place(NamedTuple):
    """Where a value is in a rules document: its dotted path and, if it is in a row, the list and the row's key."""

    path: str
    rows: str = ""
    key: str = ""

    def get(self, document: Document) -> object:
        """Raises KeyError if these rules have no such row or value."""
        return Setting(self.path, "").get(self._holder(document))

    def put(self, document: Document, value: object) -> None:
        Setting(self.path, "").put(self._holder(document), value)

    def _holder(self, document: Document) -> Document:
        return {row["key"]: row for row in document[self.rows]}[self.key] if self.rows else document


FIRST_VALUES: dict[Place, object] = {
    Place("victory", "stances", "raid"): None,
    Place("victory", "stances", "probe"): None,
    Place("victory", "stances", "invade"): None,
    Place("odds.most"): 0,
    Place("values.heroic", "deeds", "knights"): 4,
    Place("values.heroic", "deeds", "captured"): 6,
    Place("values.heroic", "deeds", "killed"): 3,
    Place("description", "motivations", "mercenary"): "Gains most from captives and plundered camps.",
}


def present_values(rules: Ruleset) -> dict[Place, object]:
    """What these rules hold in each of those places that they have."""
    document = rules.model_dump(mode="json", include={"stances", "odds", "deeds", "motivations"})
    values = {}
    for place in FIRST_VALUES:
        with suppress(KeyError):
            values[place] = place.get(document)
    return values


def as_first_released(rules: Ruleset) -> tuple[Place, ...]:
    """The places in which these rules hold the first release's value."""
    return tuple(place for place, value in present_values(rules).items() if value == FIRST_VALUES[place])


def with_values(rules: Ruleset, values: Mapping[Place, object]) -> Ruleset:
    document = rules.model_dump(mode="json", exclude={"domains"})
    for place, value in values.items():
        place.put(document, value)
    return Ruleset.model_validate(document | {"domains": rules.domains})
