"""What the fair-play page opens and checks. It is the same for every viewer, so it can be shown to an opponent."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from campaigns.access import Viewer
from campaigns.models import Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.envelopes import seed_fingerprints
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen, laid_by
from campaigns.rules.orders import proof, seal
from campaigns.rules.orders.proof import Check, RevealedOrders


@dataclass(frozen=True)
class Commitment:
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
class ParticipantProof:
    """One participant's fingerprints and, after the reveal, the checks of them."""

    participant: Participant
    commitments: list[Commitment]
    checks: list[Check] = field(default_factory=list)
    levy_command: str = ""


def revealed_orders(participant: Participant, ambush_fingerprints: Sequence[str]) -> RevealedOrders:
    """A participant's revealed orders, for checking. The fingerprints are in the order of the ambushes' numbers."""
    return RevealedOrders(
        receipt=participant.fingerprint,
        opened=participant.opened,
        points=participant.points or 0,
        orders=participant.orders,
        ambush_fingerprints=ambush_fingerprints,
        levy=participant.levy,
        estate=participant.estate,
        mended=participant.mended,
        points_change=participant.points_change,
        domain=participant.domain,
    )


def participant_proofs(fight: Fight) -> list[ParticipantProof]:
    if fight.battle.is_revealed:
        outsider = Viewer(fight.battle.campaign)
        ambushes = ambushes_seen(outsider, fight)
        return [_after_reveal(fight, participant, ambushes) for participant in fight.participants]
    seeds = {} if fight.rules.event or fight.battle.is_settled else seed_fingerprints(fight)
    return [_before_reveal(participant, seeds.get(participant.warlord_id)) for participant in fight.participants]


def _receipt(participant: Participant, note: str = "") -> Commitment:
    return Commitment(
        "Check code for the orders", participant.fingerprint, participant.opened, note, participant.sealed_at
    )


def _before_reveal(participant: Participant, seed_fingerprint: str | None) -> ParticipantProof:
    commitments = []
    if participant.is_sealed:
        note = "" if participant.final else "Sealing again would give a new check code."
        commitments.append(_receipt(participant, note))
    if seed_fingerprint and not participant.levy:
        note = "Fixed before the roll. Rolling does not change it."
        commitments.append(Commitment("Check code for the next levy", seed_fingerprint, note=note))
    return ParticipantProof(participant, commitments)


def _after_reveal(fight: Fight, participant: Participant, all_ambushes: list[SeenAmbush]) -> ParticipantProof:
    ambushes = laid_by(participant, all_ambushes)
    checks = proof.checks(fight.rules, revealed_orders(participant, [ambush.fingerprint for ambush in ambushes]))
    commitments = [_receipt(participant)]
    for ambush in ambushes:
        commitments += _ambush_commitments(ambush)
        checks += _ambush_checks(ambush)
    levy = participant.levy
    if not levy or participant.has_typed_levy:
        return ParticipantProof(participant, commitments, checks)
    seed = levy["seed"]
    commitments.append(Commitment("Check code for the levy", seal.fingerprint(seed), seed))
    command = proof.levy_command(fight.rules.levy, seed, len(levy["faces"]), levy.get("sides", ()))
    return ParticipantProof(participant, commitments, checks, command)


def _ambush_commitments(ambush: SeenAmbush) -> Iterator[Commitment]:
    if ambush.is_public:
        why_no_text = "Its text is not on this site."
    else:
        why_no_text = "Secret until it is sprung or the result confirmed."

    def commitment(part: str, fingerprint: str, text: str) -> Commitment:
        return Commitment(f"Ambush {ambush.number}: {part}", fingerprint, text, note="" if text else why_no_text)

    yield commitment("the troops", ambush.fingerprint, ambush.troops_text)
    if ambush.place_fingerprint:
        yield commitment("the place", ambush.place_fingerprint, ambush.place_text)


def _ambush_checks(ambush: SeenAmbush) -> Iterator[Check]:
    if ambush.troop:
        holds = proof.ambush_matches(ambush.fingerprint, ambush.salt, ambush.hidden)
        yield Check("ambush", f"Ambush {ambush.number} was sealed as {ambush.stands} {ambush.troop_name}.", holds)
    if ambush.cover:
        holds = proof.place_matches(ambush.place_fingerprint, ambush.place_salt, ambush.cover, ambush.place)
        yield Check("place", f"The place of ambush {ambush.number} is the one that was sealed.", holds)


def matching(proofs: Sequence[ParticipantProof], kept: str) -> list[tuple[Participant, Commitment]]:
    """The fingerprints that begin with one that a player kept, each with its owner."""
    return [
        (participant_proof.participant, commitment)
        for participant_proof in proofs
        for commitment in participant_proof.commitments
        if commitment.fingerprint.startswith(kept)
    ]
