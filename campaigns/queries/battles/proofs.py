"""What the fair-play page opens and checks. It is the same for every viewer, so it can be shown to an opponent."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from campaigns.access import Viewer
from campaigns.models import Side
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.envelopes import seed_fingerprints
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen
from campaigns.rules.orders import proof, seal
from campaigns.rules.orders.army import Hidden
from campaigns.rules.orders.proof import Check, RevealedOrders

# The mark that an import puts on each battle that is not yet revealed.
LEFT_BEHIND = (
    "The campaign was imported before this battle was revealed, and any levies and sealed orders were left behind. "
    "A receipt or a seed’s fingerprint kept from before the import no longer matches."
)


@dataclass(frozen=True)
class Exhibit:
    """A fingerprint and, once it may be seen, the text behind it."""

    name: str
    fingerprint: str
    text: str = ""
    note: str = ""
    sealed_at: datetime | None = None

    @property
    def command(self) -> str:
        return f"printf '%s' {shlex.quote(self.text)} | sha256sum"


@dataclass(frozen=True)
class Dossier:
    side: Side
    exhibits: list[Exhibit]
    checks: list[Check] = field(default_factory=list)
    levy_command: str = ""

    @property
    def is_typed_in(self) -> bool:
        return bool(self.side.levy) and proof.is_typed_in(self.side.levy or {})


def revealed(side: Side, ambush_fingerprints: Sequence[str]) -> RevealedOrders:
    """A side of a revealed battle, for `rules.proof`. The fingerprints are in the order of the ambushes' numbers."""
    sealed = (side.fingerprint, side.opened, side.points or 0, side.orders, ambush_fingerprints)
    return RevealedOrders(*sealed, side.levy, side.estate, side.mended)


def dossiers(fight: Fight) -> list[Dossier]:
    if fight.battle.is_revealed:
        seen = ambushes_seen(Viewer(fight.battle.campaign), fight)
        return [_opened(fight, side, [one for one in seen if one.side == side.index]) for side in fight.sides]
    seeds = {} if fight.rules.event or fight.battle.is_settled else seed_fingerprints(fight)
    return [Dossier(side, list(_promises(side, seeds.get(side.warlord_id)))) for side in fight.sides]


def _receipt(side: Side, note: str = "") -> Exhibit:
    return Exhibit("Receipt for his orders", side.fingerprint, side.opened, note, side.sealed_at)


def _promises(side: Side, seed: str | None) -> Iterator[Exhibit]:
    if side.is_sealed:
        yield _receipt(side, note="" if side.final else "Sealing again would give a new receipt.")
    if seed and not side.levy:
        yield Exhibit("Seed of his next levy", seed, note="Fixed before he rolls. Rolling does not change it.")


def _opened(fight: Fight, side: Side, ambushes: list[SeenAmbush]) -> Dossier:
    checks = proof.checks(fight.rules, revealed(side, [ambush.fingerprint for ambush in ambushes]))
    exhibits = [_receipt(side)]
    command = ""
    for ambush in ambushes:
        exhibits += _ambush_exhibits(ambush)
        checks += _ambush_checks(ambush)
    if side.levy and not proof.is_typed_in(side.levy):
        seed = side.levy["seed"]
        exhibits.append(Exhibit("Seed of his levy", seal.fingerprint(seed), seed))
        command = proof.levy_command(fight.rules.levy, seed, len(side.levy["faces"]), side.levy.get("sides", ()))
    return Dossier(side, exhibits, checks, command)


def _ambush_exhibits(ambush: SeenAmbush) -> Iterator[Exhibit]:
    secret = (
        "Its text is not on this site." if ambush.is_public else "Secret until it is sprung or the result confirmed."
    )
    troops = seal.ambush_text(ambush.salt, Hidden(ambush.troop, ambush.stands)) if ambush.troop else ""
    yield Exhibit(f"Ambush {ambush.number}: the troops", ambush.fingerprint, troops, "" if troops else secret)
    if ambush.place_fingerprint:
        place = seal.place_text(ambush.place_salt, ambush.cover, ambush.place) if ambush.cover else ""
        yield Exhibit(f"Ambush {ambush.number}: the place", ambush.place_fingerprint, place, "" if place else secret)


def _ambush_checks(ambush: SeenAmbush) -> Iterator[Check]:
    if ambush.troop:
        holds = proof.ambush_matches(ambush.fingerprint, ambush.salt, Hidden(ambush.troop, ambush.stands))
        yield Check("ambush", f"Ambush {ambush.number} was sealed as {ambush.stands} {ambush.troop_name}.", holds)
    if ambush.cover:
        holds = proof.place_matches(ambush.place_fingerprint, ambush.place_salt, ambush.cover, ambush.place)
        yield Check("place", f"The place of ambush {ambush.number} is the one that was sealed.", holds)


def matching(found: Sequence[Dossier], kept: str) -> list[tuple[Side, Exhibit]]:
    """The fingerprints that begin with one that a player kept."""
    return [(one.side, exhibit) for one in found for exhibit in one.exhibits if exhibit.fingerprint.startswith(kept)]
