"""The army builder and the stance adviser, as plain data. They only put the rules' answers into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from campaigns.rules import points
from campaigns.rules.orders import army, legality
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.domain import Domain, Troop
from campaigns.rules.orders.stance import Muster, Terms
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Counts
from campaigns.rules.words import a, capitalized, counted, listed


@dataclass(frozen=True)
class StanceAdvice:
    key: str
    name: str
    budget: str
    victory: str
    # Each is a label and its value.
    facts: list[tuple[str, str]]
    # Why he cannot choose it. Empty if he can.
    closed: str


def stance_advice(muster: Muster) -> list[StanceAdvice]:
    return [_advice(terms) for terms in muster.choices]


def _advice(terms: Terms) -> StanceAdvice:
    amount = terms.rules.amount
    stance = terms.stance
    facts = [
        ("Points left over", amount(terms.sent_home) if terms.sent_home else "None"),
        ("Hold", counted(stance.hold, "turn")),
        ("Ambushes", _ambushes(terms)),
        ("Cavalry", "May dismount" if stance.dismount else "Stays mounted"),
        ("Must bring", "\n".join(terms.compulsory) or "Only the warlord"),
    ]
    closed = terms.closed.message if terms.closed else ""
    return StanceAdvice(stance.key, stance.name, amount(terms.budget), _victory(terms), facts, closed)


def _victory(terms: Terms) -> str:
    """The honor for winning. Where that goes by motivation, the least and the most."""
    rules = terms.rules
    deeds = rules.deeds_counting(Counts.WON)
    values = {sum(rules.worth(deed, terms.stance, each.key) for deed in deeds) for each in rules.motivations}
    return str(min(values)) if len(values) == 1 else f"{min(values)} to {max(values)}"


def _ambushes(terms: Terms) -> str:
    if not terms.ambush_limit:
        return "None"
    if not terms.ambush_troops:
        return "None: you have no skirmishers"
    if terms.stance.ambush_troops == "skirmishers":
        return f"Up to {terms.ambush_limit}, of skirmishers"
    return f"Up to {terms.ambush_limit}"


@dataclass(frozen=True)
class TroopRow:
    """One troop type's fields. `on_foot` is None where it has no field for dismounting."""

    troop: Troop
    about: str
    stands: str
    on_foot: str | None = None

    @property
    def on_foot_field(self) -> str:
        return f"{self.troop.key}.dismounted"

    @property
    def on_foot_label(self) -> str:
        return f"Dismounted {self.troop.name}"


def _about(troop: Troop, price: str) -> str:
    return "\n".join(filter(None, [capitalized(troop.profile), price, troop.special]))


def warlord_about(domain: Domain, unit: str) -> str:
    """He has no field, but his cost counts in the total."""
    return _about(domain.warlord, f"{points.show(domain.warlord.cost)} {unit}, always present")


def troop_rows(domain: Domain, unit: str, typed: Mapping[str, str], terms: Terms | None = None) -> list[TroopRow]:
    """Every troop type but the warlord. Without `terms` it is a roster, which has no minimums."""
    return [_row(troop, unit, typed, terms) for troop in domain.troops if troop is not domain.warlord]


def _row(troop: Troop, unit: str, typed: Mapping[str, str], terms: Terms | None) -> TroopRow:
    least = terms.minimums[troop.key] if terms else 0
    on_foot = typed.get(f"{troop.key}.dismounted", "0")
    # A count left from another stance keeps its field, so that he can clear it.
    has_dismount_field = on_foot not in ("", "0") or (terms is not None and terms.may_dismount(troop))
    price = f"{points.show(troop.cost)} {unit} each, {troop.span(least)}"
    if terms and troop.key in terms.muster.owned:
        price += f"\nYou own {terms.muster.owned[troop.key]}"
    return TroopRow(
        troop=troop,
        about=_about(troop, price),
        stands=typed.get(troop.key, "0"),
        on_foot=on_foot if has_dismount_field else None,
    )


@dataclass(frozen=True)
class AmbushSlot:
    """The fields of one ambush."""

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
    slots: list[AmbushSlot]
    cost: int
    problems: list[Problem]

    @property
    def unspent(self) -> int:
        return max(self.terms.budget - self.cost, 0)

    @property
    def lacking(self) -> str:
        """The stands of this army that he does not own, in words. Empty if he owns them all."""
        muster = self.terms.muster
        short = muster.lacking(self.orders.stands)
        if not short:
            return ""
        stands = listed(
            f"{counted(count, 'stand')} of {muster.domain.by_key[key].name}" for key, count in short.items()
        )
        if short == muster.lacking(self.terms.minimums):
            return f"You lack {stands}, which {a(self.terms.stance.noun)} must bring. You may still seal."
        return f"You lack {stands} for this army. You may still seal."

    @property
    def about_warlord(self) -> str:
        return warlord_about(self.terms.domain, self.terms.rules.unit)

    @property
    def most_personalities(self) -> str:
        return counted(self.terms.domain.personalities, "personality", "personalities")

    @property
    def ambush_choices(self) -> list[Troop]:
        """The troops that an ambush can name: those that may lie in one, and any already named that may not."""
        named = {slot.troop for slot in self.slots}
        return [troop for troop in self.terms.domain.troops if troop in self.terms.ambush_troops or troop.key in named]

    @property
    def dismounts(self) -> list[TroopRow]:
        return [row for row in self.rows if row.on_foot is not None]

    @property
    def army(self) -> "list[FieldedTroop]":
        return fielded_troops(self.terms.domain, self.orders)

    def not_listed(self, errors: Iterable[str]) -> list[str]:
        """The errors that are not among its `problems`, so that the page says nothing twice."""
        shown = {problem.message for problem in self.problems}
        return [error for error in errors if error not in shown]


def builder(terms: Terms, orders: Orders, typed: Mapping[str, str]) -> Builder:
    """`typed` is what the fields hold, which is kept as it is even where it could not be read."""
    return Builder(
        terms=terms,
        orders=orders,
        rows=troop_rows(terms.domain, terms.rules.unit, typed, terms),
        slots=_ambush_slots(terms, typed),
        cost=army.cost(terms.domain, orders.stands),
        problems=legality.problems(terms, orders),
    )


def _ambush_slots(terms: Terms, typed: Mapping[str, str]) -> list[AmbushSlot]:
    """One for each ambush that he may lay, and any beyond those that already name a troop."""
    allowed = terms.ambush_limit if terms.ambush_troops else 0
    named = [number for number in range(1, army.MOST_AMBUSHES + 1) if typed.get(f"ambush.{number}.troop")]
    unit_size = str(terms.rules.options.unit_size)
    slots = []
    for number in sorted({*named, *range(1, allowed + 1)}):
        troop = typed.get(f"ambush.{number}.troop", "")
        stands = typed.get(f"ambush.{number}.stands", unit_size)
        slots.append(AmbushSlot(number, troop, stands))
    return slots


@dataclass(frozen=True)
class FieldedTroop:
    """The stands of one troop type in an army."""

    troop: Troop
    stands: int
    dismounted: int

    @property
    def about(self) -> str:
        on_foot = f"{self.dismounted} dismounted" if self.dismounted else ""
        facts = capitalized(", ".join(filter(None, [self.troop.profile, on_foot])))
        return ". ".join(filter(None, [facts, self.troop.special]))


def fielded_troops(domain: Domain, orders: Orders) -> list[FieldedTroop]:
    present = [troop for troop in domain.troops if orders.stands.get(troop.key)]
    return [FieldedTroop(troop, orders.stands[troop.key], orders.dismounted.get(troop.key, 0)) for troop in present]
