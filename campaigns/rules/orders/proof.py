"""Checking revealed orders against their receipt, and a levy against its seed."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaigns.rules.orders import levy as levies
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.orders.levy import LevyJson
from campaigns.rules.orders.levy_methods import is_typed_in
from campaigns.rules.orders.seal import ambush_text, fingerprint, orders_text, place_text
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import LevyRules, Ruleset
from campaigns.rules.warlords.advancement import Estate
from campaigns.rules.words import listed


@dataclass(frozen=True)
class RevealedOrders:
    """What the record says of one warlord's orders."""

    receipt: str
    opened: str
    points: int
    orders: Orders
    ambush_fingerprints: Sequence[str]
    levy: LevyJson | None
    estate: Estate
    mended: bool = False


@dataclass(frozen=True)
class Check:
    """`excused` is a mismatch that an organizer's mending, which is on the record, accounts for."""

    key: str
    claim: str
    holds: bool
    excused: bool = False

    @property
    def fails(self) -> bool:
        return not (self.holds or self.excused)


def checks(rules: Ruleset, revealed: RevealedOrders) -> list[Check]:
    return [*_seal_checks(rules, revealed), *_levy_checks(rules, revealed)]


def problems(rules: Ruleset, revealed: RevealedOrders) -> list[Problem]:
    """The checks that fail, for the audit and the import."""
    failed = (check for check in checks(rules, revealed) if check.fails)
    return [Problem(f"proof-{check.key}", f"This check fails: {check.claim}") for check in failed]


def ambush_matches(receipt: str, salt: str, hidden: Hidden) -> bool:
    return fingerprint(ambush_text(salt, hidden)) == receipt


def place_matches(receipt: str, salt: str, cover: str, place: str) -> bool:
    return fingerprint(place_text(salt, cover, place)) == receipt


def levy_command(rules: LevyRules, seed: str, count: int, sides: Sequence[int] = ()) -> str:
    """A POSIX shell script that rolls a levy from its seed, and prints a face on each line."""
    turns = " ".join(str(position) for position in range(1, count + 1))
    draw = f"  x=$(printf '%s' {shlex.quote(seed)}:$n | sha256sum | cut -c1-12)"
    if _has_other_dice(rules, sides):
        dice = " ".join(map(str, sides))
        return f"n=0\nfor sides in {dice}; do\n  n=$((n + 1))\n{draw}\n  echo $((0x$x % sides + 1))\ndone"
    if not rules.uses_cards:
        return f"for n in {turns}; do\n{draw}\n  echo $((0x$x % {rules.sides} + 1))\ndone"
    return (
        f"deck=$(printf '%s\\n' {' '.join(levies.DECK)})\nfor n in {turns}; do\n{draw}\n"
        f"  k=$((0x$x % ({len(levies.DECK) + 1} - n) + 1))\n"
        '  echo "$deck" | sed -n "${k}p"\n  deck=$(echo "$deck" | sed "${k}d")\ndone'
    )


def _has_other_dice(rules: LevyRules, sides: Sequence[int]) -> bool:
    """The levy was carried over from before the rules changed the die."""
    return any(each != rules.sides for each in sides)


def _fields(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (part.partition("=") for part in text.split("|")[2:])}


def _seal_checks(rules: Ruleset, revealed: RevealedOrders) -> Iterator[Check]:
    sealed, shown = (
        _fields(revealed.opened),
        _fields(orders_text("", revealed.points, revealed.orders, revealed.ambush_fingerprints)),
    )

    def same(*names: str) -> bool:
        return all(sealed.get(name) == shown[name] for name in names)

    yield Check(
        "receipt",
        "The opened orders have the fingerprint on the receipt.",
        fingerprint(revealed.opened) == revealed.receipt,
    )
    yield Check("stance", "The stance revealed is the one that was sealed.", same("stance"))
    yield Check("army", "The army revealed is the one that was sealed.", same("army", "dismounted"), revealed.mended)
    yield Check("ambushes", "No ambush has been added, dropped or changed.", same("ambushes"))
    excused = revealed.mended and revealed.levy is not None and is_typed_in(revealed.levy["method"])
    yield Check("points", f"The orders were sealed with {rules.amount(revealed.points)}.", same("points"), excused)


def _levy_checks(rules: Ruleset, revealed: RevealedOrders) -> Iterator[Check]:
    if rules.event:
        claim = f"That is the size of the tournament, {rules.amount(rules.event.size)}."
        yield Check("size", claim, revealed.points == rules.event.size and not revealed.levy)
        return
    levy = revealed.levy or LevyJson(method="", faces=[])
    count = rules.rank(revealed.estate.rank).dice
    faces = [str(face) for face in levy["faces"]]
    if is_typed_in(levy["method"]):
        possible = len(faces) == count and all(face in _possible_faces(rules) for face in faces)
        possible &= rules.levy.typed_in
        yield Check("levy", f"The levy typed in, {listed(faces)}, is one that his rank allows.", possible)
    else:
        sides = levy.get("sides", ())
        possible = faces == levies.roll(rules.levy, str(levy.get("seed")), count, sides)
        claim = f"The seed gives the levy that was shown: {listed(faces)}."
        if _has_other_dice(rules.levy, sides):
            claim += f" It was carried over from earlier rules, and its dice had {listed(map(str, sides))} sides."
        yield Check("levy", claim, possible)
    if possible:
        household, vassals = (
            rules.household(revealed.estate.rank, revealed.estate.esteem),
            levies.vassals(rules.levy, faces),
        )
        parts = f"A household of {rules.amount(household)} and vassals of {rules.amount(vassals)}"
        yield Check("total", f"{parts} make {rules.amount(revealed.points)}.", household + vassals == revealed.points)


def _possible_faces(rules: Ruleset) -> Sequence[str]:
    return levies.DECK if rules.levy.uses_cards else [str(pips) for pips in range(1, rules.levy.sides + 1)]
