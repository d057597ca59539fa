"""Coats of arms: what may be borne, how it is blazoned, and how it is handed down."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, astuple, dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from campaigns.rules.refusal import Problem, Refusal, refuse_any
from campaigns.rules.words import capitalized


class ChargeName(NamedTuple):
    singular: str
    plural: str


METALS = ("or", "argent")
COLORS = ("gules", "azure", "vert", "sable", "purpure")
TINCTURES = METALS + COLORS
PLAIN = "plain"
NO_CHARGE = "none"
PARTITIONS = ("per-pale", "per-fess", "per-bend", "per-saltire", "quarterly")
# Each ordinary, and how many charges it stands between. The chief and the bordure leave room for a single one.
ORDINARIES = {"chief": 1, "bordure": 1, "fess": 3, "chevron": 3, "bend": 2, "pale": 2, "saltire": 2, "cross": 4}
DIVISIONS = (PLAIN, *PARTITIONS, *ORDINARIES)
CHARGES = {
    "lion": ChargeName("a lion rampant", "lions rampant"),
    "eagle": ChargeName("an eagle displayed", "eagles displayed"),
    "stag": ChargeName("a stag’s head caboshed", "stags’ heads caboshed"),
    "martlet": ChargeName("a martlet", "martlets"),
    "tower": ChargeName("a tower", "towers"),
    "crown": ChargeName("a crown", "crowns"),
    "sword": ChargeName("a sword", "swords"),
    "key": ChargeName("a key", "keys"),
    "fleur-de-lis": ChargeName("a fleur-de-lis", "fleurs-de-lis"),
    "cinquefoil": ChargeName("a cinquefoil pierced", "cinquefoils pierced"),
    "escallop": ChargeName("an escallop", "escallops"),
    "cross-formy": ChargeName("a cross formy", "crosses formy"),
    "mullet": ChargeName("a mullet", "mullets"),
    "crescent": ChargeName("a crescent", "crescents"),
    "annulet": ChargeName("an annulet", "annulets"),
    "lozenge": ChargeName("a lozenge", "lozenges"),
    "heart": ChargeName("a heart", "hearts"),
}
# These still read as themselves when several share a small shield.
BOLD_CHARGES = ("mullet", "crescent", "annulet", "lozenge", "heart", "cross-formy", "cinquefoil")
MARKS = ("label", "crescent", "mullet", "martlet", "annulet", "fleur-de-lis", "cinquefoil", "cross-formy", "lozenge")
NO_MARK = "none"
# Starting arms are the best of a batch of random coats. Another batch is drawn only if all were taken.
_BATCH_SIZE = 16
_MOST_BATCHES = 30

_UNKNOWN = Problem("unknown-arms", "The heralds do not know these arms.")


@dataclass(frozen=True)
class Arms:
    """A coat that obeys the rule of tincture. An unused tincture is set to the field's, so one picture has one code."""

    field: str
    division: str
    division_tincture: str
    charge: str
    charge_tincture: str
    mark: str = NO_MARK

    def __post_init__(self) -> None:
        is_known = (
            all(tincture in TINCTURES for tincture in (self.field, self.division_tincture, self.charge_tincture))
            and self.division in DIVISIONS
            and self.charge in (NO_CHARGE, *CHARGES)
            and self.mark in (NO_MARK, *MARKS)
        )
        if not is_known:
            raise Refusal(_UNKNOWN)
        if self.division == PLAIN:
            object.__setattr__(self, "division_tincture", self.field)
        if self.charge == NO_CHARGE:
            object.__setattr__(self, "charge_tincture", self.field)
        refuse_any(_faults(self))

    @property
    def code(self) -> str:
        return ".".join(astuple(self))

    @property
    def ground(self) -> set[str]:
        """The tinctures on which the charge lies."""
        return {self.field, self.division_tincture} if self.division in PARTITIONS else {self.field}

    @property
    def mark_tincture(self) -> str:
        """One that shows at the top center of the shield, and if possible is not otherwise borne."""
        if self.division in ("chief", "pale", "cross"):
            under = {self.division_tincture}
        elif self.division in ("per-pale", "quarterly"):
            under = self.ground
        else:
            under = {self.field}
        borne = {self.field, self.division_tincture, self.charge_tincture}
        return min(_showing_on(under), key=lambda tincture: tincture in borne)


@lru_cache(maxsize=1024)
def parse(code: str) -> Arms:
    parts = code.split(".")
    if len(parts) != 6:
        raise Refusal(_UNKNOWN)
    return Arms(*parts)


def _shows_on(tincture: str, ground: set[str]) -> bool:
    """The rule of tincture. A field of both a metal and a color takes any third tincture."""
    return tincture not in ground and any((tincture in METALS) != (under in METALS) for under in ground)


def _showing_on(ground: set[str]) -> list[str]:
    return [tincture for tincture in TINCTURES if _shows_on(tincture, ground)]


def _faults(arms: Arms) -> Iterator[Problem]:
    if arms.division in PARTITIONS and arms.division_tincture == arms.field:
        yield Problem("one-tincture", f"A divided field needs two tinctures, and both halves are {arms.field}.")
    if arms.division in ORDINARIES and not _shows_on(arms.division_tincture, {arms.field}):
        yield _clash(arms.division, arms.division_tincture, {arms.field})
    if arms.charge != NO_CHARGE and not _shows_on(arms.charge_tincture, arms.ground):
        yield _clash(arms.charge.replace("cross-", "cross "), arms.charge_tincture, arms.ground)


def _clash(what: str, tincture: str, ground: set[str]) -> Problem:
    kind = "metal" if tincture in METALS else "color"
    why = f"would vanish on a field that is also {tincture}" if tincture in ground else f"puts {kind} on {kind}"
    lawful = ", ".join(_showing_on(ground))
    return Problem("rule-of-tincture", f"The {what} {tincture} {why}. The rule of tincture allows it these: {lawful}.")


def choices(arms: Arms) -> dict[str, str]:
    """The parts as an editor offers them. An unused tincture is one that would be lawful if it were used."""
    spare = _showing_on(arms.ground)[0]
    return {name: spare if name != "field" and part == arms.field else part for name, part in asdict(arms).items()}


def inherited(code: str) -> str:
    """The heir's arms: the same coat with the next mark of difference."""
    arms = parse(code)
    following = 0 if arms.mark == NO_MARK else (MARKS.index(arms.mark) + 1) % len(MARKS)
    return replace(arms, mark=MARKS[following]).code


def same_coat(one: str, other: str) -> bool:
    """Whether two arms differ by no more than a mark, which is too small to tell warlords apart."""
    return _contrast(parse(one), parse(other)) == 0


def starting_arms(chance: Random, taken: Collection[str]) -> str:
    """Of a batch of random coats, the one least like any that is taken. If nearly all are taken, it may repeat one."""
    others = [parse(code) for code in taken]
    coats = {_without_mark(other) for other in others}

    def distinctness(arms: Arms) -> int:
        if _without_mark(arms) in coats:
            return 0
        return min((_contrast(arms, other) for other in others), default=1)

    for _ in range(_MOST_BATCHES):
        best = max((_random_coat(chance) for _ in range(_BATCH_SIZE)), key=distinctness)
        if distinctness(best):
            break
    return best.code


def _without_mark(arms: Arms) -> tuple[str, ...]:
    return arms.field, arms.division, arms.division_tincture, arms.charge, arms.charge_tincture


def _contrast(one: Arms, other: Arms) -> int:
    """How unlike two coats look from across a table. The larger a part, the more it counts."""
    return (
        3 * (one.field != other.field)
        + 3 * (one.division != other.division)
        + 2 * (one.division_tincture != other.division_tincture)
        + 2 * (one.charge != other.charge)
        + (one.charge_tincture != other.charge_tincture)
    )


def _random_coat(chance: Random) -> Arms:
    """One that reads well at a small size. The simplest divisions are twice as likely as the others."""
    division = chance.choice((PLAIN, "chief", "bordure", *DIVISIONS))
    color, other_color = chance.sample(COLORS, 2)
    metal = chance.choice(METALS)
    field, figure = (color, metal) if chance.random() < 0.65 else (metal, color)
    if division in PARTITIONS:
        if chance.random() < 0.2:
            return Arms(field, division, figure, NO_CHARGE, field)
        return Arms(color, division, other_color, chance.choice(list(CHARGES)), metal)
    charges = (NO_CHARGE, *BOLD_CHARGES) if ORDINARIES.get(division, 1) > 1 else tuple(CHARGES)
    second = chance.choice((figure, other_color) if field in METALS else METALS)
    return Arms(field, division, second, chance.choice(charges), figure)


def blazon(code: str) -> str:
    """The arms in the heralds' words, such as "Gules, a chevron between three mullets Or"."""
    arms = parse(code)
    field = _named(arms.field)
    if arms.division in PARTITIONS:
        field = f"{arms.division.replace('-', ' ')} {field} and {_named(arms.division_tincture)}"
    words = ", ".join(filter(None, (field, _bearings(arms), _difference(arms))))
    return capitalized(words)


def _named(tincture: str) -> str:
    return "Or" if tincture == "or" else tincture


def _bearings(arms: Arms) -> str:
    second = _named(arms.division_tincture)
    if arms.charge == NO_CHARGE:
        return f"a {arms.division} {second}" if arms.division in ORDINARIES else ""
    one, several = CHARGES[arms.charge]
    tincture = _named(arms.charge_tincture)
    if arms.division not in ORDINARIES:
        return f"{one} {tincture}"
    # A tincture that two things share is named once, after the second.
    alike = second == tincture
    if arms.division == "chief":
        return f"{one} and a chief {second}" if alike else f"{one} {tincture}, a chief {second}"
    if arms.division == "bordure":
        charge = one if alike else f"{one} {tincture}"
        return f"{charge} within a bordure {second}"
    ordinary = arms.division if alike else f"{arms.division} {second}"
    count = {2: "two", 3: "three", 4: "four"}[ORDINARIES[arms.division]]
    place = " in fess" if arms.division == "saltire" else ""
    return f"a {ordinary} between {count} {several}{place} {tincture}"


def _difference(arms: Arms) -> str:
    if arms.mark == NO_MARK:
        return ""
    mark = "a label of three points" if arms.mark == "label" else f"in chief {CHARGES[arms.mark].singular}"
    return f"{mark} {_named(arms.mark_tincture)} for difference"
