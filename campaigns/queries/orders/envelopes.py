"""The one way in which a levy, a draft or sealed orders reach a page."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaigns.access import Role, Viewer
from campaigns.models import Envelope, Levy, Side
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.levies import kept_faces, mustered_elsewhere, open_levy
from campaigns.rules.orders import fill, seal
from campaigns.rules.orders.army import Orders, Stands
from campaigns.rules.orders.stance import Muster
from campaigns.rules.refusal import Problem


@dataclass(frozen=True)
class OwnEnvelope:
    """`sealed` is None when he has not sealed, and when an earlier holder of the seat did."""

    muster: Muster
    roster: Stands
    # A sentence, if the roster is less than what he saved.
    roster_cut: str
    faces: tuple[str, ...] = ()
    draft: Orders | None = None
    sealed: Orders | None = None
    version: int = 0


def outdated_rules(fight: Fight, side: Side) -> Problem | None:
    """A warlord cannot muster with a domain or a motivation that is newer than the battle's rules."""
    rules = fight.rules
    if any(d.key == side.domain for d in rules.domains) and any(m.key == side.motivation for m in rules.motivations):
        return None
    message = (
        f"This battle keeps version {fight.battle.rules_number} of the rules, which lacks the domain or motivation of "
        f"{side.warlord.name}. Change him back, or have the battle called off and set up again."
    )
    return Problem("older-rules", message)


def muster_of(fight: Fight, side: Side, points: int) -> Muster:
    rules = fight.rules
    return Muster(rules, rules.domain(side.domain), points, 0 if rules.event else side.estate.rank)


def roster_of(muster: Muster, side: Side) -> Stands:
    return fill.trimmed(muster.domain, fill.roster_budget(muster.rules, side.estate), side.warlord.roster)


def _roster_cut(muster: Muster, side: Side) -> str:
    return fill.roster_cut(muster.rules, muster.domain, side.estate, side.warlord.roster)


def may_open(viewer: Viewer, fight: Fight, side: Side) -> bool:
    hidden = fight.battle.status != Status.ORDERS or side.sealed_by == Side.Sealer.SHARED
    return not hidden and fight.role(viewer, side) in (Role.OWN, Role.SHARED, Role.PROXY)


def own_envelope(viewer: Viewer, fight: Fight, side: Side) -> OwnEnvelope | None:
    """The side's envelope, for its commander alone. None before he has rolled, and for everyone else."""
    if not may_open(viewer, fight, side):
        return None
    row = next(iter(envelope_rows(side.pk)), None) if side.mustered else None
    if not row:
        event = fight.rules.event
        if not event or outdated_rules(fight, side):
            return None
        muster = muster_of(fight, side, event.size)
        return OwnEnvelope(muster, roster_of(muster, side), _roster_cut(muster, side))
    muster = muster_of(fight, side, row.points)
    draft = Orders.from_json(row.draft) if row.draft else None
    sealed = Orders.from_json(row.sealed) if row.sealed and row.tenure == side.seat.tenure else None
    cut = _roster_cut(muster, side)
    return OwnEnvelope(muster, roster_of(muster, side), cut, tuple(row.faces), draft, sealed, row.version)


@dataclass(frozen=True)
class BeforeTheRoll:
    """The dice or cards that he keeps from a battle called off, or why he cannot muster."""

    carried: tuple[str, ...] = ()
    obstacle: Problem | None = None


def before_the_roll(viewer: Viewer, fight: Fight, side: Side) -> BeforeTheRoll:
    """For the commander of a side that has not mustered.

    Someone who commands it for another sees a kept levy only if he is on record as able to see it, or if entering it
    is about to show it to everyone.
    """
    if not may_open(viewer, fight, side):
        return BeforeTheRoll()
    if outdated := outdated_rules(fight, side):
        return BeforeTheRoll(obstacle=outdated)
    found = open_levy(side)
    is_own = viewer.holds(side.seat_id)
    if found.mustered_for and (is_own or found.has_sealed):
        return BeforeTheRoll(obstacle=mustered_elsewhere(side, found.mustered_for))
    if is_own or viewer.member().pk in found.row.witnesses or fight.rules.levy.typed_in:
        return BeforeTheRoll(tuple(kept_faces(fight.rules, side, found)))
    return BeforeTheRoll()


def seed_fingerprints(fight: Fight) -> dict[int, str]:
    """By warlord, the fingerprint of the seed of his next levy. It is public, and a roll does not change it."""
    seeds = _seeds(*(side.warlord_id for side in fight.sides))
    return {warlord: seal.fingerprint(seed) for warlord, seed in seeds}


def last_army(side: Side) -> Stands:
    """His line's last revealed army."""
    armies = Side.objects.filter(seat=side.seat_id, battle__revealed_at__isnull=False).order_by("-battle__revealed_at")
    army = armies.values_list("army", flat=True).first()
    return dict(army["stands"]) if army else {}


@prepared
def envelope_rows(side: int) -> Iterable[Envelope]:
    """For actions. A page takes an envelope through `own_envelope`."""
    return Envelope.objects.filter(side=side)


@prepared
def _seeds(first: int, second: int) -> Iterable[tuple[int, str]]:
    return Levy.objects.filter(warlord__in=[first, second], spent=False).values_list("warlord", "seed")
