"""Filling, sealing and opening envelopes, for players, the house and the clock alike. Callers check access."""

from collections.abc import Iterable

from campaigns import ambient
from campaigns.actions import notices
from campaigns.actions.orders import mustering
from campaigns.actions.transaction import Act, Kind
from campaigns.models import Ambush, Envelope, Levy, Side
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, ambush_rows
from campaigns.queries.orders.envelopes import muster_of
from campaigns.rules.orders import army, fill, legality
from campaigns.rules.orders.army import Hidden, Orders
from campaigns.rules.orders.seal import ambush_text, fingerprint, orders_text
from campaigns.rules.refusal import refuse_any
from campaigns.rules.words import a


def muster(act: Act, fight: Fight, side: Side, typed: str | None) -> Envelope:
    """Muster a side, and with it any house warlord that it faces."""
    envelope, enemy = mustering.muster(act, fight, side, typed), fight.enemy(side)
    if enemy.seat.is_house and not enemy.mustered:
        _command_house(act, fight, enemy, side.warlord.rank)
    return envelope


def _command_house(act: Act, fight: Fight, side: Side, rank: int) -> None:
    """The house seals as its opponent musters, so before he has any orders that it could read."""
    side.warlord.rank = side.warlord.first_rank = rank
    side.warlord.save()
    envelope = mustering.muster(act, fight, side, None)
    orders = fill.house_orders(muster_of(fight, side, envelope.points), ambient.chance())
    seal(act, fight, side, envelope, orders, Side.Sealer.HOUSE)


def seal(act: Act, fight: Fight, side: Side, envelope: Envelope, orders: Orders, sealer: Side.Sealer) -> None:
    refuse_any(legality.problems(muster_of(fight, side, envelope.points).terms(orders.stance), orders))
    again = side.is_sealed
    if again:
        Ambush.objects.filter(side=side).delete()
    ambushes = [_sealed_ambush(side, number, hidden) for number, hidden in enumerate(orders.ambushes, 1)]
    Ambush.objects.bulk_create(ambushes)
    envelope.salt, envelope.sealed, envelope.draft = ambient.salt(), orders.as_json(), None
    envelope.tenure, envelope.version = side.seat.tenure, envelope.version + 1
    envelope.save()
    side.fingerprint = fingerprint(
        orders_text(envelope.salt, envelope.points, orders, [a.fingerprint for a in ambushes])
    )
    side.sealed_by, side.final = sealer, side.final or sealer not in (Side.Sealer.PLAYER, Side.Sealer.PROXY)
    side.asked_to_share = side.agreed_to_share = False
    side.sealed_at = act.now
    side.save(update_fields=["fingerprint", "sealed_at", "sealed_by", "final", "asked_to_share", "agreed_to_share"])
    act.is_public = True
    # Default orders can be guessed, so only the reveal tells them from a draft.
    label = "by the deadline" if sealer in (Side.Sealer.DRAFT, Side.Sealer.DEFAULT) else sealer.label
    how = f" ({label})" if label else ""
    text = f"{side.warlord.name} sealed {'new' if again else 'his'} orders{how}."
    act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])
    if fight.enemy(side).is_sealed:
        _reveal(act, fight)


def _sealed_ambush(side: Side, number: int, hidden: Hidden) -> Ambush:
    salt = ambient.salt()
    proof = fingerprint(ambush_text(salt, hidden))
    tenure = (side.steward or side.seat).tenure
    return Ambush(side=side, number=number, salt=salt, fingerprint=proof, tenure=tenure, **hidden._asdict())


def _reveal(act: Act, fight: Fight) -> None:
    rows, ambushes = {row.side_id: row for row in _envelopes(fight.battle.pk)}, ambush_rows(fight.battle.pk)
    for side in fight.sides:
        _open(side, rows[side.pk], [ambush.fingerprint for ambush in ambushes if ambush.side_id == side.pk])
    Envelope.objects.filter(side__in=fight.sides).delete()
    if spent := [row.levy for row in rows.values() if row.levy]:
        Levy.objects.filter(pk__in=[row.pk for row in spent]).update(spent=True)
        Levy.objects.bulk_create(Levy(warlord_id=row.warlord_id, seed=ambient.salt()) for row in spent)
    battle = fight.battle
    battle.status, battle.revealed_at, battle.overdue = Status.REVEALED, act.now, False
    battle.fate_pays_once = True
    for side in (side for side in fight.sides if side.estate != side.warlord.estate):
        battle.marks.append(f"{side.warlord.name} mustered before a correction, and fights as he was then.")
    first, second = (
        f"{own.name} chose {a(own.stance.noun)} of {fight.rules.amount(army.cost(own.domain, own.stands))}"
        for own in fight.fielded()
    )
    act.record(Kind.ORDERS, f"The seals are broken. {first}; {second}.", fight=fight)
    notices.notify(act, "revealed", fight, fight.sides)


def _open(side: Side, envelope: Envelope, ambush_fingerprints: list[str]) -> None:
    assert envelope.sealed
    orders = Orders.from_json(envelope.sealed)
    side.stance, side.points = orders.stance, envelope.points
    side.army = {"stands": orders.stands, "dismounted": orders.dismounted}
    side.opened = orders_text(envelope.salt, envelope.points, orders, ambush_fingerprints)
    side.levy = envelope.opened_levy
    side.save(update_fields=["stance", "points", "army", "opened", "levy"])


@prepared
def _envelopes(battle: int) -> Iterable[Envelope]:
    return Envelope.objects.filter(side__battle=battle).select_related("levy")
