"""An army list, and what it adds up to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypedDict

from campaigns.rules.orders.domain import Domain
from campaigns.rules.rulebooks.ruleset import Ruleset

Stands = Mapping[str, int]
MOST_AMBUSHES = 20


class Hidden(NamedTuple):
    """The unit set aside for one ambush."""

    troop: str
    stands: int


class OrdersJson(TypedDict):
    stance: str
    stands: dict[str, int]
    dismounted: dict[str, int]
    # Each is a `Hidden` as a list: [troop, stands].
    ambushes: list[list[Any]]


@dataclass(frozen=True)
class Orders:
    """A stance and its army. `stands` includes the warlord, the dismounted and those in ambush."""

    stance: str
    stands: Stands
    dismounted: Stands = field(default_factory=dict)
    ambushes: tuple[Hidden, ...] = ()

    def as_json(self) -> OrdersJson:
        return {
            "stance": self.stance,
            "stands": present(self.stands),
            "dismounted": present(self.dismounted),
            "ambushes": [[hidden.troop, hidden.stands] for hidden in self.ambushes],
        }

    @classmethod
    def from_json(cls, data: OrdersJson) -> Self:
        ambushes = tuple(Hidden(troop, stands) for troop, stands in data["ambushes"])
        return cls(data["stance"], data["stands"], data["dismounted"], ambushes)


def present(stands: Stands) -> dict[str, int]:
    """Without the troop types that have no stands."""
    return {key: count for key, count in stands.items() if count}


def cost(domain: Domain, stands: Stands) -> int:
    return sum(troop.cost * stands.get(troop.key, 0) for troop in domain.troops)


def personalities(domain: Domain, stands: Stands) -> int:
    return sum(stands.get(troop.key, 0) for troop in domain.troops if troop.is_personality)


def most_units(rules: Ruleset, stands: int) -> int:
    """The most units that the stands of one troop type can form. Too few for a unit still make one."""
    return max(stands // rules.options.unit_size, min(stands, 1))
