"""Mustering one side: fixing his estate and raising his levy. Callers check access."""

from dataclasses import asdict

from campaigns import ambient
from campaigns.actions.transaction import Act, Kind
from campaigns.models import Envelope, Levy, Side
from campaigns.models.battles import UNREVEALED, Status
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.orders.envelopes import outdated_rules
from campaigns.queries.orders.levies import kept_faces, mustered_elsewhere, open_levy
from campaigns.rules.orders import levy
from campaigns.rules.refusal import Refusal, refusal, refuse_if
from campaigns.rules.words import listed


def muster(act: Act, fight: Fight, side: Side, typed: str | None) -> Envelope:
    """With `typed` None the site rolls, even where players use real dice."""
    battle, warlord = fight.battle, side.warlord
    _require_free(act, fight, side)
    if not battle.rulebook_id:
        battle.rulebook_id, battle.rules_number = act.campaign.rulebook_id, act.campaign.rules_number
        battle.save(update_fields=["rulebook", "rules_number"])
    refuse_if(outdated_rules(fight, side))
    side.mustered = True
    side.muster_tenure = side.seat.tenure
    side.profile = asdict(warlord.estate) | {"motivation": warlord.motivation, "domain": warlord.domain}
    event = fight.rules.event
    envelope = Envelope(side=side, points=event.size if event else 0)
    if not event:
        _raise_levy(act, fight, envelope, typed)
    side.save(update_fields=["mustered", "muster_tenure", "profile", "levy", "points"])
    envelope.save()
    return envelope


def _require_free(act: Act, fight: Fight, side: Side) -> None:
    """He musters for one battle at a time, and never so that a ring of warlords each waits for the next."""
    warlord, enemy = side.warlord, fight.enemy(side)
    busy = Side.objects.filter(warlord__in=[warlord.pk, enemy.warlord_id], mustered=True).exclude(pk=enemy.pk)
    elsewhere = dict(busy.values_list("warlord", "battle__number"))
    if number := elsewhere.get(warlord.pk):
        raise Refusal(mustered_elsewhere(side, number))
    waits = _waits(act) if elsewhere else {}
    awaited = enemy.warlord_id
    while awaited in waits:
        awaited, number = waits.pop(awaited)
        if awaited == warlord.pk:
            raise refusal("awaited", f"This battle cannot begin until you have fought battle {number}. Go to that one.")


def _waits(act: Act) -> dict[int, tuple[int, int]]:
    """Each warlord mustered for an unrevealed battle, with his enemy and that battle's number."""
    sides = Side.objects.filter(battle__campaign=act.campaign, battle__status=Status.ORDERS).order_by("battle")
    rows = list(sides.values_list("warlord", "mustered", "battle__number"))
    return {warlord: (rows[at ^ 1][0], number) for at, (warlord, mustered, number) in enumerate(rows) if mustered}


def _raise_levy(act: Act, fight: Fight, envelope: Envelope, typed: str | None) -> None:
    rules, side = fight.rules, envelope.side
    dice = rules.rank(side.estate.rank).dice
    found = open_levy(side)
    row = found.row
    kept = kept_faces(rules, side, found)
    if rules.levy.typed_in and typed is not None:
        row.method, faces = rules.levy.method, levy.read(rules.levy, typed, dice, kept)
    else:
        row.method = rules.levy.method if kept else rules.levy.method.removeprefix("table-")
        faces = [*kept, *levy.roll(rules.levy, row.seed, dice, row.sides)[len(kept) :]]
        if row.method == "dice":
            row.sides = levy.die_sides(rules.levy, row.seed, dice, row.sides)
    row.faces = [*faces, *row.faces[dice:]] if kept else faces
    row.save()
    envelope.levy = row
    count_levy(fight, envelope, faces)
    if row.method.startswith("table-"):
        side.levy, side.points, act.is_public = {"method": row.method, "faces": faces}, envelope.points, True
        text = f"{side.warlord.name} raised {rules.amount(envelope.points)} at the table, with {listed(faces)}."
        act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])


def renew_known_levies(act: Act, fight: Fight) -> None:
    """A levy that carries over is no secret from an enemy who had its envelope in the battle that was called off.

    Call this when a battle is set up or called off, so that a new seed's fingerprint is shown before the roll.
    """
    waiting = Levy.objects.filter(warlord__in=[side.warlord_id for side in fight.sides], spent=False, envelope=None)
    for row in (row for row in waiting if row.faces and row.witnesses and not row.method.startswith("table-")):
        own = Side.objects.filter(warlord=row.warlord_id).values("battle")
        for ahead in fights(act.campaign, pk__in=own, status__in=UNREVEALED):
            side = next(side for side in ahead.sides if side.warlord_id == row.warlord_id)
            if row.faces and (witness := ahead.enemy(side).seat).pk in row.witnesses:
                row.seed = ambient.salt()
                row.faces = []
                row.sides = []
                row.save()
                text = f"{witness.name} could have seen the levy that {side.warlord.name} kept, so it has a new seed."
                ahead.battle.marks.append(text)
                act.record(Kind.ORDERS, text, fight=ahead)


def levy_points(fight: Fight, side: Side, faces: list[str]) -> int:
    return fight.rules.household(side.estate.rank, side.estate.esteem) + levy.vassals(fight.rules.levy, faces)


def count_levy(fight: Fight, envelope: Envelope, faces: list[str]) -> None:
    envelope.faces, envelope.points = faces, levy_points(fight, envelope.side, faces)
