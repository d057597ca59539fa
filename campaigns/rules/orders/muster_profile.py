"""What a warlord brings to a muster. A battle keeps it, whatever becomes of him afterwards."""

from dataclasses import dataclass
from typing import Self, TypedDict

from campaigns.rules.warlords.advancement import Estate


class ProfileJson(TypedDict):
    rank: int
    esteem: int
    combat: int
    initiative: int
    personal_combat: int
    motivation: str
    domain: str


@dataclass(frozen=True)
class Profile:
    estate: Estate
    motivation: str
    domain: str

    def as_json(self) -> ProfileJson:
        estate = self.estate
        return {
            "rank": estate.rank,
            "esteem": estate.esteem,
            "combat": estate.combat,
            "initiative": estate.initiative,
            "personal_combat": estate.personal_combat,
            "motivation": self.motivation,
            "domain": self.domain,
        }

    @classmethod
    def from_json(cls, data: ProfileJson) -> Self:
        estate = Estate(data["rank"], data["esteem"], data["combat"], data["initiative"], data["personal_combat"])
        return cls(estate, data["motivation"], data["domain"])
