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
from campaigns.rules.scenarios import changed_points
from campaigns.rules.warlords.advancement import Estate
from campaigns.rules.words import listed

_PARTS_BEFORE_FIELDS = 2


@dataclass(frozen=True)
class RevealedOrders:
    """What the record says of one warlord's orders."""

    receipt: str
    # The text that was sealed, of which `receipt` is the fingerprint.
    opened: str
    points: int
    orders: Orders
    ambush_fingerprints: Sequence[str]
    levy: LevyJson | None
    estate: Estate
    mended: bool = False
    # What a scenario does to the levy, and the key of the domain that bounds a loss.
    points_change: int = 0
    domain: str = ""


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
    positions = " ".join(str(position) for position in range(1, count + 1))
    draw = f"  x=$(printf '%s' {shlex.quote(seed)}:$n | sha256sum | cut -c1-12)"
    if _has_other_dice(rules, sides):
        lines = [
            "n=0",
            f"for sides in {' '.join(map(str, sides))}; do",
            "  n=$((n + 1))",
            draw,
            "  echo $((0x$x % sides + 1))",
            "done",
        ]
    elif rules.uses_cards:
        lines = [
            f"deck=$(printf '%s\\n' {' '.join(levies.DECK)})",
            f"for n in {positions}; do",
            draw,
            f"  k=$((0x$x % ({len(levies.DECK) + 1} - n) + 1))",
            '  echo "$deck" | sed -n "${k}p"',
            '  deck=$(echo "$deck" | sed "${k}d")',
            "done",
        ]
    else:
        lines = [
            f"for n in {positions}; do",
            draw,
            f"  echo $((0x$x % {rules.sides} + 1))",
            "done",
        ]
    return "\n".join(lines)


def _has_other_dice(rules: LevyRules, sides: Sequence[int]) -> bool:
    """The levy was carried over from before the rules changed the die."""
    return any(each != rules.sides for each in sides)


def _fields(text: str) -> dict[str, str]:
    """The `name=value` parts of a text from `orders_text`, which follow its format's name and its salt."""
    fields = {}
    for part in text.split("|")[_PARTS_BEFORE_FIELDS:]:
        name, _, value = part.partition("=")
        fields[name] = value
    return fields


def _seal_checks(rules: Ruleset, revealed: RevealedOrders) -> Iterator[Check]:
    sealed = _fields(revealed.opened)
    shown = _fields(orders_text("", revealed.points, revealed.orders, revealed.ambush_fingerprints))
    fits_receipt = fingerprint(revealed.opened) == revealed.receipt
    # Only a levy that was typed in can be mended, so only then may the points differ.
    has_typed_levy = revealed.levy is not None and is_typed_in(revealed.levy["method"])

    def same(*names: str) -> bool:
        return all(sealed.get(name) == shown[name] for name in names)

    yield Check("receipt", "The opened orders match the check code given when they were sealed.", fits_receipt)
    yield Check("stance", "The stance revealed is the one that was sealed.", same("stance"))
    yield Check(
        "army",
        "The army revealed is the one that was sealed.",
        same("army", "dismounted"),
        excused=revealed.mended,
    )
    yield Check("ambushes", "No ambush has been added, dropped or changed.", same("ambushes"))
    yield Check(
        "points",
        f"The orders were sealed with {rules.amount(revealed.points)}.",
        same("points"),
        excused=revealed.mended and has_typed_levy,
    )


def _levy_checks(rules: Ruleset, revealed: RevealedOrders) -> Iterator[Check]:
    if rules.event:
        claim = f"That is the size of the tournament, {rules.amount(rules.event.size)}."
        yield Check("size", claim, revealed.points == rules.event.size and not revealed.levy)
        return
    levy = revealed.levy or LevyJson(method="", faces=[])
    count = rules.rank(revealed.estate.rank).dice
    faces = [str(face) for face in levy["faces"]]
    if is_typed_in(levy["method"]):
        faces_check = _typed_faces_check(rules.levy, faces, count)
    else:
        faces_check = _rolled_faces_check(rules.levy, levy, faces, count)
    yield faces_check
    if faces_check.holds:
        yield _total_check(rules, revealed, faces)


def _typed_faces_check(rules: LevyRules, faces: list[str], count: int) -> Check:
    possible = levies.possible_faces(rules)
    holds = rules.typed_in and len(faces) == count and all(face in possible for face in faces)
    return Check("levy", f"The levy typed in, {listed(faces)}, is one that the warlord’s rank allows.", holds)


def _rolled_faces_check(rules: LevyRules, levy: LevyJson, faces: list[str], count: int) -> Check:
    sides = levy.get("sides", ())
    claim = f"The seed (a random number fixed beforehand) gives the levy shown: {listed(faces)}."
    if _has_other_dice(rules, sides):
        claim += f" It was carried over from earlier rules, and its dice had {listed(map(str, sides))} sides."
    return Check("levy", claim, faces == levies.roll(rules, str(levy.get("seed")), count, sides))


def _total_check(rules: Ruleset, revealed: RevealedOrders, faces: list[str]) -> Check:
    household = rules.household(revealed.estate.rank, revealed.estate.esteem)
    vassals = levies.vassals(rules.levy, faces)
    parts = f"A household of {rules.amount(household)} and vassals of {rules.amount(vassals)}"
    total = household + vassals
    if revealed.points_change:
        raised = total
        total = changed_points(rules, rules.domain(revealed.domain), raised, revealed.points_change)
        parts += f", {'with' if total > raised else 'less'} {rules.amount(abs(total - raised))} for the scenario,"
    return Check("total", f"{parts} make {rules.amount(revealed.points)}.", total == revealed.points)
