"""A levy before it is raised: what carries over from a battle called off, and who may know of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, Q, QuerySet, Subquery

from campaigns.access import Viewer
from campaigns.models import Levy, Side, Warlord
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.rules.orders import levy
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Ruleset

# Which musters someone may know of. Until a side seals, its roll is a secret, unless it was made at the table.
_KNOWN_TO_ALL = ~Q(fingerprint="") | Q(levy__isnull=False)
_BY_HOLDER = Q(muster_tenure=F("seat__tenure"))
KNOWN_TO_HOLDER = _KNOWN_TO_ALL | _BY_HOLDER | Q(mustered=True)


@dataclass(frozen=True)
class OpenLevy:
    """A warlord's next levy. It is secret: a page takes it through `envelopes.before_the_roll`."""

    row: Levy
    # Whoever holds the seat now has mustered with it, so it is not an earlier holder's secret.
    is_holders: bool
    # The battle for which he is mustered, and whether all can see that he is.
    mustered_for: int | None
    has_sealed: bool


def holders_musters(warlord: Any) -> QuerySet[Side]:
    """A warlord's musters since his seat last changed hands. `warlord` is his key, or an `OuterRef` to it."""
    return Side.objects.filter(_BY_HOLDER, warlord=warlord, profile__isnull=False)


def open_levy(side: Side) -> OpenLevy:
    row = _open_levies(side.warlord_id)[0]
    return OpenLevy(row, row.is_holders, row.mustered_for, row.has_sealed)


@prepared
def _open_levies(warlord: int) -> Iterable[Any]:
    mustered = Side.objects.filter(warlord=warlord, mustered=True)
    return Levy.objects.filter(warlord=warlord, spent=False).annotate(
        is_holders=Exists(holders_musters(warlord)),
        mustered_for=Subquery(mustered.values("battle__number")),
        has_sealed=Exists(mustered.exclude(fingerprint="")),
    )


def kept_faces(rules: Ruleset, side: Side, found: OpenLevy) -> list[str]:
    """The faces that he is known to keep. A new holder gets secret ones only by rolling the same seed."""
    row = found.row
    is_public = row.method.startswith("table-")
    if found.mustered_for or not (is_public or found.is_holders):
        return []
    dice = rules.rank(side.estate.rank).dice
    return levy.carried(rules.levy, row.method, row.seed, row.faces, dice, row.sides)


def mustered_elsewhere(side: Side, number: int) -> Problem:
    return Problem("mustered", f"{side.warlord.name} is mustered for battle {number}, which must be settled first.")


def known_musters(viewer: Viewer, warlord: Warlord) -> QuerySet[Side]:
    """His musters, past and present, that the viewer may know of."""
    known = KNOWN_TO_HOLDER if viewer.holds(warlord.seat_id) else _KNOWN_TO_ALL
    if viewer.is_organizer and warlord.seat.is_unclaimed:
        own_battles = viewer.member().sides.filter(final=False).values("battle")
        known |= Q(by_proxy=True, mustered=True, battle__status=Status.ORDERS) & ~Q(battle__in=own_battles)
    return warlord.sides.filter(known, profile__isnull=False)
