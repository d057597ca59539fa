"""Filling, sealing and opening envelopes, for players, the house and the clock alike. Callers check access."""

from collections.abc import Iterable

from campaigns import ambient
from campaigns.actions import notices
from campaigns.actions.battles.lineup import close_gaps
from campaigns.actions.orders import mustering
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import RESTAMPED, Act
from campaigns.models import Ambush, Envelope, Levy, Participant
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, ambush_rows
from campaigns.queries.orders.envelopes import muster_of
from campaigns.rules.orders import fill, legality
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.orders.seal import ambush_text, fingerprint, orders_text
from campaigns.rules.refusal import refuse_any
from campaigns.text.events.orders import MusteredBeforeCorrection, OrdersSealed, SealedBy, SealsBroken, StanceChosen

# Default orders can be guessed, so only the reveal tells them from a draft.
_SEALED_BY: dict[Participant.Sealer, SealedBy] = {
    Participant.Sealer.PLAYER: "player",
    Participant.Sealer.PROXY: "proxy",
    Participant.Sealer.SHARED: "shared",
    Participant.Sealer.DRAFT: "deadline",
    Participant.Sealer.DEFAULT: "deadline",
    Participant.Sealer.HOUSE: "house",
}


def muster(act: Act, fight: Fight, participant: Participant, typed: str | None) -> Envelope:
    """Muster a participant, and with him any house warlord or rival that he faces."""
    envelope = mustering.muster(act, fight, participant, typed)
    for enemy in participant.enemies:
        if enemy.seat.is_played_by_site and not enemy.is_sealed:
            _command_house(act, fight, enemy, participant.warlord.rank)
    return envelope


def _command_house(act: Act, fight: Fight, participant: Participant, rank: int) -> None:
    """The house seals as its opponent musters, so before he has any orders that it could read."""
    if participant.seat.is_house:
        participant.warlord.rank = participant.warlord.first_rank = rank
        participant.warlord.save()
    envelope = mustering.muster(act, fight, participant, None)
    orders = fill.house_orders(muster_of(fight, envelope), ambient.chance())
    seal(act, fight, participant, envelope, orders, Participant.Sealer.HOUSE)


def seal(
    act: Act, fight: Fight, participant: Participant, envelope: Envelope, orders: Orders, sealer: Participant.Sealer
) -> None:
    refuse_any(legality.problems(muster_of(fight, envelope).terms(orders.stance), orders))
    again = participant.is_sealed
    if again:
        Ambush.objects.filter(participant=participant).delete()
    ambushes = [_sealed_ambush(participant, number, hidden) for number, hidden in enumerate(orders.ambushes, 1)]
    Ambush.objects.bulk_create(ambushes)
    envelope.salt = ambient.salt()
    envelope.sealed = orders.as_json()
    envelope.draft = None
    envelope.tenure = participant.seat.tenure
    envelope.version += 1
    envelope.save(update_fields=["salt", "sealed", "draft", "tenure", "version"])
    ambush_fingerprints = [ambush.fingerprint for ambush in ambushes]
    participant.fingerprint = fingerprint(orders_text(envelope.salt, envelope.points, orders, ambush_fingerprints))
    participant.sealed_by = sealer
    participant.final = participant.final or sealer not in (Participant.Sealer.PLAYER, Participant.Sealer.PROXY)
    participant.asked_to_share = False
    participant.agreed_to_share = False
    participant.sealed_at = act.now
    participant.save(
        update_fields=["fingerprint", "sealed_at", "sealed_by", "final", "asked_to_share", "agreed_to_share"]
    )
    act.is_public = True
    sealed = OrdersSealed(warlord=warlord_ref(participant), again=again, sealer=_SEALED_BY[sealer])
    act.entry(sealed, fight=fight).save()
    if _all_sealed(fight):
        _reveal(act, fight)  # It saves the battle.
    else:
        fight.battle.save(update_fields=RESTAMPED)


def reveal_if_sealed(act: Act, fight: Fight) -> None:
    if _all_sealed(fight):
        _reveal(act, fight)


def _all_sealed(fight: Fight) -> bool:
    return all(participant.is_sealed for participant in fight.participants)


def _sealed_ambush(participant: Participant, number: int, hidden: Hidden) -> Ambush:
    salt = ambient.salt()
    proof = fingerprint(ambush_text(salt, hidden))
    tenure = (participant.steward or participant.seat).tenure
    return Ambush(
        participant=participant, number=number, salt=salt, fingerprint=proof, tenure=tenure, **hidden._asdict()
    )


def _reveal(act: Act, fight: Fight) -> None:
    close_gaps(fight)
    rows = {row.participant_id: row for row in _envelopes(fight.battle.pk)}
    ambushes = ambush_rows(fight.battle.pk)
    for participant in fight.participants:
        fingerprints = [ambush.fingerprint for ambush in ambushes if ambush.participant_id == participant.pk]
        _open(participant, rows[participant.pk], fingerprints)
    Envelope.objects.filter(participant__in=fight.participants).delete()
    if spent := [row.levy for row in rows.values() if row.levy]:
        Levy.objects.filter(pk__in=[row.pk for row in spent]).update(spent=True)
        Levy.objects.bulk_create(Levy(warlord_id=row.warlord_id, seed=ambient.salt()) for row in spent)
    battle = fight.battle
    battle.status = Status.REVEALED
    battle.revealed_at = act.now
    battle.overdue = False
    battle.fate_pays_once = True
    for participant in fight.participants:
        if participant.estate != participant.warlord.estate:
            battle.add_mark(MusteredBeforeCorrection(warlord=warlord_ref(participant)))
    choices = [
        StanceChosen(warlord=warlord_ref(participant), stance=army.stance.noun, amount=fight.rules.amount(army.cost))
        for participant, army in zip(fight.participants, fight.fielded(), strict=True)
    ]
    act.record(SealsBroken(choices=choices), fight=fight)
    notices.notify(act, "revealed", fight, fight.participants)


def _open(participant: Participant, envelope: Envelope, ambush_fingerprints: list[str]) -> None:
    assert envelope.sealed
    orders = Orders.from_json(envelope.sealed)
    participant.stance = orders.stance
    participant.points = envelope.points
    participant.army = {"stands": dict(orders.stands), "dismounted": dict(orders.dismounted)}
    participant.opened = orders_text(envelope.salt, envelope.points, orders, ambush_fingerprints)
    participant.levy = envelope.opened_levy
    participant.fought_as = envelope.mustered_as
    participant.save(update_fields=["stance", "points", "army", "opened", "levy", "fought_as"])


@prepared
def _envelopes(battle: int) -> Iterable[Envelope]:
    return Envelope.objects.filter(participant__battle=battle).select_related("levy")
