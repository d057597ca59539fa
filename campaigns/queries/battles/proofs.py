"""What the fair-play page opens and checks. It is the same for every viewer, so it can be shown to an opponent."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from campaigns.access import Viewer
from campaigns.models import Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.envelopes import seed_fingerprints
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen
from campaigns.rules.orders import proof, seal
from campaigns.rules.orders.army import Hidden
from campaigns.rules.orders.proof import Check, RevealedOrders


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
    participant: Participant
    exhibits: list[Exhibit]
    checks: list[Check] = field(default_factory=list)
    levy_command: str = ""

    @property
    def is_typed_in(self) -> bool:
        return self.participant.has_typed_levy


def revealed(participant: Participant, ambush_fingerprints: Sequence[str]) -> RevealedOrders:
    """A side of a revealed battle, for `rules.proof`. The fingerprints are in the order of the ambushes' numbers."""
    sealed = (
        participant.fingerprint,
        participant.opened,
        participant.points or 0,
        participant.orders,
        ambush_fingerprints,
    )
    return RevealedOrders(*sealed, participant.levy, participant.estate, participant.mended)


def dossiers(fight: Fight) -> list[Dossier]:
    if fight.battle.is_revealed:
        seen = ambushes_seen(Viewer(fight.battle.campaign), fight)
        return [
            _opened(fight, participant, [one for one in seen if one.owner == participant.index])
            for participant in fight.participants
        ]
    seeds = {} if fight.rules.event or fight.battle.is_settled else seed_fingerprints(fight)
    return [
        Dossier(participant, list(_promises(participant, seeds.get(participant.warlord_id))))
        for participant in fight.participants
    ]


def _receipt(participant: Participant, note: str = "") -> Exhibit:
    return Exhibit("Receipt for his orders", participant.fingerprint, participant.opened, note, participant.sealed_at)


def _promises(participant: Participant, seed: str | None) -> Iterator[Exhibit]:
    if participant.is_sealed:
        yield _receipt(participant, note="" if participant.final else "Sealing again would give a new receipt.")
    if seed and not participant.levy:
        yield Exhibit("Seed of his next levy", seed, note="Fixed before he rolls. Rolling does not change it.")


def _opened(fight: Fight, participant: Participant, ambushes: list[SeenAmbush]) -> Dossier:
    checks = proof.checks(fight.rules, revealed(participant, [ambush.fingerprint for ambush in ambushes]))
    exhibits = [_receipt(participant)]
    command = ""
    for ambush in ambushes:
        exhibits += _ambush_exhibits(ambush)
        checks += _ambush_checks(ambush)
    if participant.levy and not participant.has_typed_levy:
        seed = participant.levy["seed"]
        exhibits.append(Exhibit("Seed of his levy", seal.fingerprint(seed), seed))
        command = proof.levy_command(
            fight.rules.levy, seed, len(participant.levy["faces"]), participant.levy.get("sides", ())
        )
    return Dossier(participant, exhibits, checks, command)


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


def matching(found: Sequence[Dossier], kept: str) -> list[tuple[Participant, Exhibit]]:
    """The fingerprints that begin with one that a player kept."""
    return [
        (one.participant, exhibit) for one in found for exhibit in one.exhibits if exhibit.fingerprint.startswith(kept)
    ]
