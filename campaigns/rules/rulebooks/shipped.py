"""The ruleset and domains that come with the product, and those that its first release came with."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.rulebooks.section_types import Document, Setting

_DATA = Path(__file__).parents[1] / "data"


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


# Where the first release differed from `data/rules.toml`. A campaign that began then keeps these values.
FIRST_RELEASE: dict[Place, object] = {
    Place("victory", "stances", "raid"): None,
    Place("victory", "stances", "probe"): None,
    Place("victory", "stances", "invade"): None,
    Place("odds.most"): 0,
    Place("values.heroic", "deeds", "knights"): 4,
    Place("values.heroic", "deeds", "captured"): 6,
    Place("values.heroic", "deeds", "killed"): 3,
    Place("description", "motivations", "mercenary"): "Gains most from captives and plundered camps.",
}


@cache
def shipped_rules() -> Ruleset:
    domains = [tomllib.loads(path.read_text("utf-8")) for path in (_DATA / "domains").glob("*.toml")]
    domains.sort(key=lambda domain: (domain["origin"] != "published", domain["name"]))
    document = tomllib.loads((_DATA / "rules.toml").read_text("utf-8"))
    return Ruleset.model_validate(document | {"domains": domains})


@cache
def first_release_rules() -> Ruleset:
    document = shipped_rules().model_dump(mode="json")
    for place, value in FIRST_RELEASE.items():
        place.put(document, value)
    return Ruleset.model_validate(document)
