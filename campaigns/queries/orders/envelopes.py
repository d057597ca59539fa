"""The one way in which a levy, a draft or sealed orders reach a page."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaigns.access import Role, Viewer
from campaigns.models import Envelope, Levy, Participant, Warlord
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.orders.levies import kept_faces, mustered_elsewhere, open_levy
from campaigns.rules.orders import fill, seal
from campaigns.rules.orders.army import Orders, Stands
from campaigns.rules.orders.muster_profile import Profile
from campaigns.rules.orders.stance import Muster
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Ruleset


@dataclass(frozen=True)
class OwnEnvelope:
    """`sealed` is None when he has not sealed, and when an earlier holder of the seat did."""

    profile: Profile
    muster: Muster
    roster: Stands
    # A sentence that says what was cut from his saved roster to fit, if anything was.
    roster_cut: str
    faces: tuple[str, ...] = ()
    draft: Orders | None = None
    sealed: Orders | None = None
    version: int = 0
    # False in a tournament until he first saves or seals.
    is_mustered: bool = False


def outdated_rules(fight: Fight, participant: Participant) -> Problem | None:
    """A warlord cannot muster with a domain or a motivation that is newer than the battle's rules."""
    rules = fight.rules
    has_domain = any(domain.key == participant.domain for domain in rules.domains)
    has_motivation = any(motivation.key == participant.motivation for motivation in rules.motivations)
    if has_domain and has_motivation:
        return None
    message = (
        f"This battle keeps version {fight.battle.rules_number} of the rules, which lacks the domain or motivation of "
        f"{participant.warlord.name}. Change it back, or ask an organizer to set the battle up again."
    )
    return Problem("older-rules", message)


def muster_of(fight: Fight, raised: Envelope | Participant) -> Muster:
    """What a warlord has to build an army with: from his envelope or, after the reveal, from the participant."""
    return _muster(fight.rules, raised.profile, raised.points or 0)


def _muster(rules: Ruleset, profile: Profile, points: int) -> Muster:
    rank = 0 if rules.event else profile.estate.rank
    return Muster(rules, rules.domain(profile.domain), points, rank)


def roster_of(muster: Muster, profile: Profile, warlord: Warlord) -> Stands:
    return fill.trimmed(muster.domain, fill.roster_budget(muster.rules, profile.estate), warlord.roster)


def may_open(viewer: Viewer, fight: Fight, participant: Participant) -> bool:
    """Whether the viewer may see his envelope. Once it is sealed on a shared phone, no one may."""
    hidden = fight.battle.status != Status.ORDERS or participant.sealed_by == Participant.Sealer.SHARED
    return not hidden and fight.role(viewer, participant) in (Role.OWN, Role.SHARED, Role.PROXY)


def own_envelope(viewer: Viewer, fight: Fight, participant: Participant) -> OwnEnvelope | None:
    """The envelope, for its commander alone. None before he has rolled, and for everyone else."""
    if not may_open(viewer, fight, participant):
        return None
    if row := envelope_of(participant):
        is_readable = row.tenure == participant.seat.tenure
        return replace(
            _empty(fight.rules, row.profile, row.points, participant.warlord),
            faces=tuple(row.faces),
            draft=Orders.from_json(row.draft) if row.draft else None,
            sealed=Orders.from_json(row.sealed) if row.sealed and is_readable else None,
            version=row.version,
            is_mustered=True,
        )
    event = fight.rules.event
    if not event or outdated_rules(fight, participant):
        return None
    return _empty(fight.rules, participant.profile, event.size, participant.warlord)


def _empty(rules: Ruleset, profile: Profile, points: int, warlord: Warlord) -> OwnEnvelope:
    muster = _muster(rules, profile, points)
    cut = fill.roster_cut(rules, muster.domain, profile.estate, warlord.roster)
    return OwnEnvelope(profile, muster, roster_of(muster, profile, warlord), cut)


@dataclass(frozen=True)
class BeforeTheRoll:
    """The dice or cards that he keeps from a battle called off, or why he cannot muster."""

    carried: tuple[str, ...] = ()
    obstacle: Problem | None = None


def before_the_roll(viewer: Viewer, fight: Fight, participant: Participant) -> BeforeTheRoll:
    """For the commander of a participant who has not mustered.

    A viewer who does not hold the seat sees a kept levy only if he is one of its witnesses, or if the levy is typed in
    and so is about to be shown to everyone.
    """
    if not may_open(viewer, fight, participant):
        return BeforeTheRoll()
    if outdated := outdated_rules(fight, participant):
        return BeforeTheRoll(obstacle=outdated)
    next_levy = open_levy(participant)
    is_own = viewer.holds(participant.seat_id)
    if next_levy.mustered_for and (is_own or next_levy.has_sealed):
        return BeforeTheRoll(obstacle=mustered_elsewhere(participant, next_levy.mustered_for))
    if is_own or viewer.member().pk in next_levy.row.witnesses or fight.rules.levy.typed_in:
        return BeforeTheRoll(tuple(kept_faces(fight.rules, participant, next_levy)))
    return BeforeTheRoll()


def seed_fingerprints(fight: Fight) -> dict[int, str]:
    """By warlord, the fingerprint of the seed of his next levy. It is public, and a roll does not change it."""
    seeds = _seeds(fight.battle.pk)
    return {warlord: seal.fingerprint(seed) for warlord, seed in seeds}


def last_army(participant: Participant) -> Stands:
    """His line's last revealed army."""
    revealed = Participant.objects.filter(seat=participant.seat_id, army__isnull=False)
    army = revealed.order_by("-battle__revealed_at").values_list("army", flat=True).first()
    return dict(army["stands"]) if army else {}


def envelope_of(participant: Participant) -> Envelope | None:
    """For actions. A page takes an envelope through `own_envelope`."""
    return next(iter(_envelopes(participant.pk)), None)


@prepared
def _envelopes(participant: int) -> Iterable[Envelope]:
    return Envelope.objects.filter(participant=participant)


@prepared
def _seeds(battle: int) -> Iterable[tuple[int, str]]:
    return Levy.objects.filter(warlord__participants__battle=battle, spent=False).values_list("warlord", "seed")
