"""Mending a typed-in levy or a revealed list, within the rules and on the record."""

from campaigns.access import Viewer
from campaigns.actions.orders import mustering
from campaigns.actions.results.settlement import sum_up
from campaigns.actions.transaction import Kind, writing
from campaigns.models import Ambush, Envelope, Side
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, claimable_ambushes, results
from campaigns.queries.orders.envelopes import muster_of
from campaigns.rules.orders import army, legality, levy
from campaigns.rules.orders.army import Orders, Stands
from campaigns.rules.refusal import refusal, refuse_any, refuse_if
from campaigns.rules.results import bounds
from campaigns.rules.words import listed


def mend_levy(*, by: Viewer, side: Side, typed: str, reason: str, version: str) -> None:
    with writing(by, organizer=True) as act:
        fight = act.fight(side.battle, version)
        side = fight.sides[side.index]
        refuse_if(obstacles.to_mend_levy(side))
        assert side.levy
        before = side.levy["faces"]
        faces = levy.read(fight.rules.levy, typed, len(before))
        if faces == before:
            raise refusal("unchanged", "That is the levy as it stands.")
        side.levy, side.points = side.levy | {"faces": faces}, mustering.levy_points(fight, side, faces)
        if fight.battle.is_revealed:
            _require_legal(fight, side)
            side.mended = True
        else:
            _unseal(fight, side, faces)
        side.save()
        text = f"{act.actor} mended the levy of {side.warlord.name} from {listed(before)} to {listed(faces)}: {reason}"
        fight.battle.marks.append(text)
        act.record(Kind.RULING, text, fight=fight, ruling=True)


def _unseal(fight: Fight, side: Side, faces: list[str]) -> None:
    """His seal always goes back to a draft. Keeping it only where it is still legal would betray its cost."""
    envelope = Envelope.objects.get(side=side)
    assert envelope.levy
    envelope.levy.faces = faces
    envelope.levy.save()
    mustering.count_levy(fight, envelope, faces)
    own = envelope.sealed if envelope.tenure == side.seat.tenure and side.sealed_by != Side.Sealer.SHARED else None
    envelope.draft, envelope.sealed, envelope.version = envelope.draft or own, None, envelope.version + 1
    envelope.save()
    Ambush.objects.filter(side=side).delete()
    side.fingerprint, side.sealed_by, side.final = "", "", False
    side.sealed_at = None


def mend_list(*, by: Viewer, side: Side, stands: Stands, dismounted: Stands, reason: str, version: str) -> None:
    """Change a revealed army, as when its player lacks the figures. Its stance and its ambushes stay."""
    with writing(by, organizer=True) as act:
        fight = act.fight(side.battle, version)
        side = fight.sides[side.index]
        if not fight.battle.is_revealed:
            raise refusal("not-revealed", "Only a revealed list can be mended.")
        before = side.orders
        side.army, side.mended = {"stands": army.present(stands), "dismounted": army.present(dismounted)}, True
        if side.orders == before:
            raise refusal("unchanged", "That is the list as it stands.")
        _require_legal(fight, side)
        side.save()
        for current in (revision for revision in results(fight) if revision.current):
            fielded = fight.fielded(claimable_ambushes(fight, current.side))
            refuse_any(bounds.problems(fight.rules, fielded, current.report))
            if fight.battle.status == Status.CONFIRMED:
                sum_up(act, fight, current.report)
        text = f"{act.actor} mended the army of {side.warlord.name} ({_changes(fight, side, before)}): {reason}"
        fight.battle.marks.append(text)
        act.record(Kind.RULING, text, fight=fight, ruling=True)


def _require_legal(fight: Fight, side: Side) -> None:
    refuse_any(legality.problems(muster_of(fight, side, side.points or 0).terms(side.stance), side.orders))


def _changes(fight: Fight, side: Side, before: Orders) -> str:
    counts = (
        (troop.name, before.stands.get(troop.key, 0), side.orders.stands.get(troop.key, 0))
        for troop in fight.rules.domain(side.domain).troops
    )
    return ", ".join(f"{name} from {old} to {new}" for name, old, new in counts if old != new) or "who is dismounted"
