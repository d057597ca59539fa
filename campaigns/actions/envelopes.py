"""Filling, sealing and opening envelopes, for players, the house and the clock alike. Callers check access."""

from dataclasses import asdict

from campaigns import ambient
from campaigns.actions import mail
from campaigns.actions.writing import Act, Kind
from campaigns.models import Ambush, Envelope, Levy, Side
from campaigns.models.battles import Status
from campaigns.queries.envelopes import muster_of, rules_know
from campaigns.queries.fights import Fight
from campaigns.rules import army, fill, levy
from campaigns.rules.army import Orders
from campaigns.rules.refusal import refusal, refuse_any
from campaigns.rules.seal import ambush_text, fingerprint, orders_text
from campaigns.rules.words import a, listed


def muster(act: Act, fight: Fight, side: Side, typed: str | None) -> Envelope:
    """Fix his estate and raise his levy. With `typed` None the site rolls, even where players use real dice."""
    battle, warlord, enemy = fight.battle, side.warlord, fight.enemy(side)
    if elsewhere := warlord.sides.filter(mustered=True).values_list("battle__number", flat=True):
        raise refusal("mustered", f"{warlord.name} is mustered for battle {elsewhere[0]}, which must be settled first.")
    if not battle.rulebook_id:
        battle.rulebook_id, battle.rules_number = act.campaign.rulebook_id, act.campaign.rules_number
        battle.save(update_fields=["rulebook", "rules_number"])
    rules = fight.rules
    if not rules_know(fight, side):
        message = (
            f"This battle keeps version {battle.rules_number} of the rules, which lacks the domain or motivation of "
            f"{warlord.name}. Change him back, or have the battle called off and set up again."
        )
        raise refusal("older-rules", message)
    side.mustered = True
    side.profile = asdict(warlord.estate) | {"motivation": warlord.motivation, "domain": warlord.domain}
    envelope = Envelope(side=side, points=rules.event.size if rules.event else 0)
    if not rules.event:
        _raise_levy(act, fight, envelope, typed)
    side.save()
    envelope.save()
    if enemy.seat.is_house and not enemy.mustered:
        _command_house(act, fight, enemy, warlord.rank)
    return envelope


def _raise_levy(act: Act, fight: Fight, envelope: Envelope, typed: str | None) -> None:
    rules, side = fight.rules, envelope.side
    row, dice = Levy.objects.get(warlord=side.warlord_id, spent=False), rules.rank(side.estate.rank).dice
    kept = row.faces[:dice] if rules.levy.typed_in and row.method == rules.levy.method else []
    if rules.levy.typed_in and typed is not None:
        row.method, faces = rules.levy.method, levy.read(rules.levy, typed, dice, kept)
    elif len(kept) == dice:
        faces = kept
    else:
        row.method = rules.levy.method if kept else rules.levy.method.removeprefix("table-")
        faces = [*kept, *levy.roll(rules.levy, row.seed, dice)[len(kept) :]]
    row.faces = [*faces, *row.faces[dice:]] if kept else faces
    row.save()
    envelope.levy = row
    count_levy(fight, envelope, faces)
    if row.method.startswith("table-"):
        side.levy, side.points, act.is_public = {"method": row.method, "faces": faces}, envelope.points, True
        text = f"{side.warlord.name} raised {rules.amount(envelope.points)} at the table, with {listed(faces)}."
        act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])


def levy_points(fight: Fight, side: Side, faces: list[str]) -> int:
    return fight.rules.household(side.estate.rank, side.estate.esteem) + levy.vassals(fight.rules.levy, faces)


def count_levy(fight: Fight, envelope: Envelope, faces: list[str]) -> None:
    envelope.faces, envelope.points = faces, levy_points(fight, envelope.side, faces)


def _command_house(act: Act, fight: Fight, side: Side, rank: int) -> None:
    """The house seals as its opponent musters, so before he has any orders that it could read."""
    side.warlord.rank = side.warlord.first_rank = rank
    side.warlord.save()
    envelope = muster(act, fight, side, None)
    orders = fill.house_orders(muster_of(fight, side, envelope.points), ambient.chance())
    seal(act, fight, side, envelope, orders, Side.Sealer.HOUSE)


def seal(act: Act, fight: Fight, side: Side, envelope: Envelope, orders: Orders, sealer: Side.Sealer) -> None:
    refuse_any(army.problems(muster_of(fight, side, envelope.points).terms(orders.stance), orders))
    again = side.is_sealed
    if again:
        Ambush.objects.filter(side=side).delete()
    ambushes = []
    for number, hidden in enumerate(orders.ambushes, 1):
        salt = ambient.salt()
        proof = fingerprint(ambush_text(salt, hidden))
        ambushes.append(Ambush(side=side, number=number, salt=salt, fingerprint=proof, **hidden._asdict()))
    Ambush.objects.bulk_create(ambushes)
    envelope.salt, envelope.sealed, envelope.draft = ambient.salt(), orders.as_json(), None
    envelope.tenure, envelope.version = side.seat.tenure, envelope.version + 1
    envelope.save()
    side.fingerprint = fingerprint(
        orders_text(envelope.salt, envelope.points, orders, [a.fingerprint for a in ambushes])
    )
    side.sealed_by, side.final = sealer, side.final or sealer not in (Side.Sealer.PLAYER, Side.Sealer.PROXY)
    side.asked_to_share = side.agreed_to_share = False
    side.save()
    act.is_public = True
    how = f" ({sealer.label})" if sealer.label else ""
    text = f"{side.warlord.name} sealed {'new' if again else 'his'} orders{how}."
    act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])
    if fight.enemy(side).is_sealed:
        _reveal(act, fight)


def _reveal(act: Act, fight: Fight) -> None:
    rows = {row.side_id: row for row in Envelope.objects.filter(side__in=fight.sides).select_related("levy")}
    proofs = list(Ambush.objects.filter(side__in=fight.sides).order_by("number").values_list("side", "fingerprint"))
    for side in fight.sides:
        _open(side, rows[side.pk], [proof for owner, proof in proofs if owner == side.pk])
    Envelope.objects.filter(side__in=fight.sides).delete()
    if spent := [row.levy for row in rows.values() if row.levy]:
        Levy.objects.filter(pk__in=[row.pk for row in spent]).update(spent=True)
        Levy.objects.bulk_create(Levy(warlord_id=row.warlord_id, seed=ambient.salt()) for row in spent)
    battle = fight.battle
    battle.status, battle.revealed_at, battle.overdue = Status.REVEALED, act.now, False
    first, second = (
        f"{own.name} chose {a(own.stance.noun)} of {fight.rules.amount(army.cost(own.domain, own.stands))}"
        for own in fight.fielded()
    )
    act.record(Kind.ORDERS, f"The seals are broken. {first}; {second}.", fight=fight)
    mail.notify(act, "revealed", fight, fight.sides)


def _open(side: Side, envelope: Envelope, ambush_fingerprints: list[str]) -> None:
    assert envelope.sealed
    orders = Orders.from_json(envelope.sealed)
    side.stance, side.points = orders.stance, envelope.points
    side.army = {"stands": orders.stands, "dismounted": orders.dismounted}
    side.opened = orders_text(envelope.salt, envelope.points, orders, ambush_fingerprints)
    if envelope.levy:
        side.levy = {"method": envelope.levy.method, "faces": envelope.faces, "seed": envelope.levy.seed}
    side.save()
