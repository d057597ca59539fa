"""The audit of one participant's levy, seal and ambushes. It says that something differs, never what a secret holds."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.models import Ambush, Envelope, Participant
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.battles.proofs import revealed_orders
from campaigns.queries.orders.envelopes import muster_of
from campaigns.rules.orders import legality, proof
from campaigns.rules.orders.army import Orders
from campaigns.rules.orders.seal import fingerprint, orders_text


def seal_mismatches(
    fight: Fight, participant: Participant, envelope: Envelope | None, ambushes: list[Ambush]
) -> Iterator[str]:
    battle = fight.battle
    if envelope and battle.status != Status.ORDERS:
        yield "Orders are kept, but the battle is not awaiting orders."
    yield from _ambushes(ambushes)
    if battle.has_armies:
        yield from _opened(fight, participant, ambushes)
        return
    if envelope:
        yield from _closed(fight, participant, envelope, ambushes)
    if (participant.is_sealed or ambushes) and not (envelope and envelope.sealed):
        yield "There is a seal, but no orders behind it."


def _ambushes(ambushes: list[Ambush]) -> Iterator[str]:
    for row in ambushes:
        if row.troop and not proof.ambush_matches(row.fingerprint, row.salt, row.hidden):
            yield "The troops of an ambush do not match its check code."
        if row.cover and not proof.place_matches(row.place_fingerprint, row.place_salt, row.cover, row.place):
            yield "The place of an ambush does not match its check code."


def _closed(fight: Fight, participant: Participant, envelope: Envelope, ambushes: list[Ambush]) -> Iterator[str]:
    """The checks that the reveal will face. Their claims quote the secrets, so only their names are told."""
    orders = Orders.from_json(envelope.sealed) if envelope.sealed else Orders("", {})
    receipts = [ambush.fingerprint for ambush in ambushes]
    text = orders_text(envelope.salt, envelope.points, orders, receipts)
    receipt = participant.fingerprint if envelope.sealed else fingerprint(text)
    unopened = proof.RevealedOrders(
        receipt,
        text,
        envelope.points,
        orders,
        receipts,
        envelope.opened_levy,
        envelope.profile.estate,
        points_change=participant.points_change,
        domain=envelope.profile.domain,
    )
    for check in proof.checks(fight.rules, unopened):
        if check.fails:
            yield f"The envelope fails the check of its {check.key}."
    if orders.ambushes != tuple(ambush.hidden for ambush in ambushes):
        yield "The ambushes are not those of the sealed orders."
    if envelope.sealed and legality.problems(muster_of(fight, envelope).terms(orders.stance), orders):
        yield "The sealed orders are not legal."


def _opened(fight: Fight, participant: Participant, ambushes: list[Ambush]) -> Iterator[str]:
    if participant.army is None or participant.fought_as is None or participant.points is None:
        yield "The battle is revealed, but the army is missing."
        return
    shown = revealed_orders(participant, [row.fingerprint for row in ambushes])
    yield from (problem.message for problem in proof.problems(fight.rules, shown))
    # A mended list need not fit the ambushes sealed with the first, and an import may not know their troops.
    known = not participant.mended and all(row.troop for row in ambushes)
    orders = replace(participant.orders, ambushes=tuple(row.hidden for row in ambushes if known))
    for problem in legality.problems(muster_of(fight, participant).terms(participant.stance), orders):
        yield f"The army is not legal ({problem.code})."
