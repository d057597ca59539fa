"""The audit of one side's levy, seal and ambushes. It says that something differs, never what a secret holds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaigns.models import Ambush, Envelope, Side
from campaigns.models.battles import Status
from campaigns.queries.envelopes import muster_of
from campaigns.queries.fights import Fight
from campaigns.rules import army, levy
from campaigns.rules.army import Orders
from campaigns.rules.seal import ambush_text, fingerprint, orders_text, place_text


def seal_mismatches(fight: Fight, side: Side, envelope: Envelope | None, ambushes: list[Ambush]) -> Iterator[str]:
    battle = fight.battle
    if envelope and battle.status != Status.ORDERS:
        yield "He has an envelope, but the battle is not awaiting orders."
    if side.mustered != (battle.is_at_table or envelope is not None):
        yield "Whether he is mustered does not fit the state of the battle."
    yield from _ambushes(ambushes)
    if battle.is_revealed:
        yield from _opened(fight, side, ambushes)
    elif envelope:
        yield from _closed(fight, side, envelope, ambushes)
    elif side.is_sealed or ambushes:
        yield "He has a seal, but no orders behind it."


def _ambushes(ambushes: list[Ambush]) -> Iterator[str]:
    for row in ambushes:
        if row.troop and fingerprint(ambush_text(row.salt, row.hidden)) != row.fingerprint:
            yield "The troops of an ambush do not match its fingerprint."
        if row.cover and fingerprint(place_text(row.place_salt, row.cover, row.place)) != row.place_fingerprint:
            yield "The place of an ambush does not match its fingerprint."


def _closed(fight: Fight, side: Side, envelope: Envelope, ambushes: list[Ambush]) -> Iterator[str]:
    method, seed = (envelope.levy.method, envelope.levy.seed) if envelope.levy else ("", "")
    yield from _levy(fight, side, envelope.points, envelope.faces, method, seed)
    if not envelope.sealed:
        if side.is_sealed or ambushes:
            yield "He has a seal, but no orders behind it."
        return
    orders = Orders.from_json(envelope.sealed)
    text = orders_text(envelope.salt, envelope.points, orders, [row.fingerprint for row in ambushes])
    if fingerprint(text) != side.fingerprint or orders.ambushes != tuple(row.hidden for row in ambushes):
        yield "His sealed orders do not match their fingerprint."
    if army.problems(muster_of(fight, side, envelope.points).terms(orders.stance), orders):
        yield "His sealed orders are not legal."


def _opened(fight: Fight, side: Side, ambushes: list[Ambush]) -> Iterator[str]:
    if side.army is None or side.points is None:
        yield "The battle is revealed, but his army is missing."
        return
    raised = side.levy or {"faces": [], "method": ""}
    yield from _levy(fight, side, side.points, raised["faces"], raised["method"], raised.get("seed", ""))
    if fingerprint(side.opened) != side.fingerprint:
        yield "His opened orders do not match their fingerprint."
    sealed = side.opened.split("|")
    shown = orders_text(sealed[1], side.points, side.orders, [row.fingerprint for row in ambushes]).split("|")
    mendable = ("points=", "army=", "dismounted=") if side.mended else ()
    if any(was != now and not now.startswith(mendable) for was, now in zip(sealed, shown, strict=True)):
        yield "His points, stance, army or ambushes are not those that he sealed."
    # A mended list need not fit the ambushes sealed with the first, and an import may not know their troops.
    known = not side.mended and all(row.troop for row in ambushes)
    orders = replace(side.orders, ambushes=tuple(row.hidden for row in ambushes if known))
    for problem in army.problems(muster_of(fight, side, side.points).terms(side.stance), orders):
        yield f"His army is not legal ({problem.code})."


def _levy(fight: Fight, side: Side, points: int, faces: Sequence[str], method: str, seed: str) -> Iterator[str]:
    rules, estate = fight.rules, side.estate
    if rules.event:
        raised = rules.event.size
    else:
        dice = rules.rank(estate.rank).dice
        if method.startswith("table-"):
            levy.read(rules.levy, " ".join(faces), dice)
        elif list(faces) != levy.roll(rules.levy, seed, dice):
            yield "His levy is not the one that its seed gives."
        raised = rules.household(estate.rank, estate.esteem) + levy.vassals(rules.levy, faces)
    if points != raised:
        yield "His points are not those of his household and his levy."
