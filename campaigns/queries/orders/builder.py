"""The army builder and the stance adviser, as plain data. They only put the rules' answers into words."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaigns.rules import points
from campaigns.rules.orders import army, legality
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.domain import Domain, Troop
from campaigns.rules.orders.stance import Muster, Terms
from campaigns.rules.refusal import Problem
from campaigns.rules.words import counted, sentence


@dataclass(frozen=True)
class Advice:
    key: str
    name: str
    budget: str
    facts: list[tuple[str, str]]
    closed: str


def advice(muster: Muster) -> list[Advice]:
    return [_advice(terms) for terms in muster.choices]


def _advice(terms: Terms) -> Advice:
    amount, stance = terms.rules.amount, terms.stance
    facts = [
        ("Sent home", amount(terms.sent_home) if terms.sent_home else "None"),
        ("Hold", counted(stance.hold, "turn")),
        ("Ambushes", _ambushes(terms)),
        ("Cavalry", "May dismount" if stance.dismount else "Stays mounted"),
        ("Must field", "\n".join(terms.compulsory) or "Only the warlord"),
    ]
    return Advice(stance.key, stance.name, amount(terms.budget), facts, terms.closed.message if terms.closed else "")


def _ambushes(terms: Terms) -> str:
    if not terms.ambush_limit:
        return "None"
    if not terms.ambush_troops:
        return "None, for want of skirmishers"
    return f"Up to {terms.ambush_limit}{', of skirmishers' * (terms.stance.ambush_troops == 'skirmishers')}"


@dataclass(frozen=True)
class TroopRow:
    """One troop type's fields. `on_foot` is None where it has no field for dismounting."""

    troop: Troop
    about: str
    stands: str
    on_foot: str | None = None


def _about(troop: Troop, price: str) -> str:
    return "\n".join(filter(None, [sentence(troop.profile), price, troop.special]))


def warlord_about(domain: Domain, unit: str) -> str:
    """He has no field, but his cost counts in the total."""
    return _about(domain.warlord, f"{points.show(domain.warlord.cost)} {unit}, always present")


def rows(domain: Domain, unit: str, typed: Mapping[str, str], terms: Terms | None = None) -> list[TroopRow]:
    """Every troop type but the warlord. Without `terms` it is a roster, which has no minimums."""
    found = []
    for troop in domain.troops:
        least, on_foot = terms.minimums[troop.key] if terms else 0, typed.get(f"{troop.key}.dismounted", "0")
        about = _about(troop, f"{points.show(troop.cost)} {unit} each, {troop.span(least)}")
        dismounts = on_foot not in ("", "0") or (terms is not None and terms.may_dismount(troop))
        if troop is not domain.warlord:
            found.append(TroopRow(troop, about, typed.get(troop.key, "0"), on_foot if dismounts else None))
    return found


@dataclass(frozen=True)
class Slot:
    number: int
    troop: str
    stands: str

    @property
    def stands_field(self) -> str:
        return f"ambush.{self.number}.stands"

    @property
    def stands_label(self) -> str:
        return f"Stands in ambush {self.number}"


@dataclass(frozen=True)
class Builder:
    terms: Terms
    orders: Orders
    rows: list[TroopRow]
    slots: list[Slot]
    cost: int
    problems: list[Problem]

    @property
    def unspent(self) -> int:
        return max(self.terms.budget - self.cost, 0)

    @property
    def about_warlord(self) -> str:
        return warlord_about(self.terms.domain, self.terms.rules.unit)

    @property
    def hiders(self) -> list[Troop]:
        """The troops that an ambush can name: those that may lie in one, and any already named that may not."""
        named = {slot.troop for slot in self.slots}
        return [troop for troop in self.terms.domain.troops if troop in self.terms.ambush_troops or troop.key in named]

    @property
    def dismounts(self) -> list[TroopRow]:
        return [row for row in self.rows if row.on_foot is not None]

    @property
    def army(self) -> "list[Contingent]":
        return contingents(self.terms.domain, self.orders)


def builder(terms: Terms, orders: Orders, typed: Mapping[str, str]) -> Builder:
    """`typed` is what the fields hold, which is kept as it is even where it could not be read."""
    named = [number for number in range(1, army.MOST_AMBUSHES + 1) if typed.get(f"ambush.{number}.troop")]
    numbers = sorted({*named, *range(1, terms.ambush_limit + 1 if terms.ambush_troops else 0)})
    size = str(terms.rules.options.unit_size)
    slots = [Slot(n, typed.get(f"ambush.{n}.troop", ""), typed.get(f"ambush.{n}.stands", size)) for n in numbers]
    fields = rows(terms.domain, terms.rules.unit, typed, terms)
    return Builder(
        terms, orders, fields, slots, army.cost(terms.domain, orders.stands), legality.problems(terms, orders)
    )


@dataclass(frozen=True)
class Contingent:
    troop: Troop
    stands: int
    dismounted: int

    @property
    def about(self) -> str:
        on_foot = f"{self.dismounted} dismounted" if self.dismounted else ""
        facts = sentence(", ".join(filter(None, [self.troop.profile, on_foot])))
        return ". ".join(filter(None, [facts, self.troop.special]))


def contingents(domain: Domain, orders: Orders) -> list[Contingent]:
    present = [troop for troop in domain.troops if orders.stands.get(troop.key)]
    return [Contingent(troop, orders.stands[troop.key], orders.dismounted.get(troop.key, 0)) for troop in present]
