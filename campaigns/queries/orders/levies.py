"""A levy before it is raised: what carries over from a battle called off, and who may know of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, Q, QuerySet, Subquery

from campaigns.access import Viewer
from campaigns.models import Levy, Mustering, Participant, Warlord
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.rules.orders import levy
from campaigns.rules.orders.levy_methods import is_typed_in
from campaigns.rules.refusal import Problem
from campaigns.rules.rulebooks.ruleset import Ruleset

# Which musterings someone may know of. Until a participant seals, his roll is secret, unless it was made at the table.
_KNOWN_TO_ALL = Q(participant__fingerprint__gt="") | Q(participant__levy__isnull=False)
_BY_HOLDER = Q(tenure=F("warlord__seat__tenure"))
KNOWN_TO_HOLDER = _KNOWN_TO_ALL | _BY_HOLDER | Q(is_current=True)


@dataclass(frozen=True)
class OpenLevy:
    """A warlord's next levy. It is secret: a page takes it through `envelopes.before_the_roll`."""

    row: Levy
    # Whoever holds the seat now has mustered with it, so it is not an earlier holder's secret.
    is_holders: bool
    # The battle for which he is mustered, and whether all can see that he is.
    mustered_for: int | None
    has_sealed: bool


def holders_musters(warlord: Any) -> QuerySet[Mustering]:
    """A warlord's musters since his seat last changed hands. `warlord` is his key, or an `OuterRef` to it."""
    return Mustering.objects.filter(_BY_HOLDER, warlord=warlord)


def open_levy(participant: Participant) -> OpenLevy:
    [row] = _open_levies(participant.warlord_id)
    return OpenLevy(row, row.is_holders, row.mustered_for, row.has_sealed)


@prepared
def _open_levies(warlord: int) -> Iterable[Any]:
    mustered = Mustering.objects.filter(warlord=warlord, is_current=True)
    return Levy.objects.filter(warlord=warlord, spent=False).annotate(
        is_holders=Exists(holders_musters(warlord)),
        mustered_for=Subquery(mustered.values("participant__battle__number")),
        has_sealed=Exists(mustered.exclude(participant__fingerprint="")),
    )


def kept_faces(rules: Ruleset, participant: Participant, next_levy: OpenLevy) -> list[str]:
    """The faces that carry over, as far as the seat's holder may know them.

    A new holder is not shown what an earlier one rolled in secret, though rolling the same seed gives him those faces.
    """
    row = next_levy.row
    is_public = is_typed_in(row.method)
    if next_levy.mustered_for or not (is_public or next_levy.is_holders):
        return []
    dice = rules.rank(participant.estate.rank).dice
    return levy.carried(rules.levy, row.method, row.seed, row.faces, dice, row.sides)


def mustered_elsewhere(participant: Participant, number: int) -> Problem:
    message = f"{participant.warlord.name} has rolled for battle {number}. Finish that battle first."
    return Problem("mustered", message)


def known_musters(viewer: Viewer, warlord: Warlord) -> QuerySet[Mustering]:
    """His musters, past and present, that the viewer may know of."""
    known = KNOWN_TO_HOLDER if viewer.holds(warlord.seat_id) else _KNOWN_TO_ALL
    if viewer.is_organizer and warlord.seat.is_unclaimed:
        # A proxy knows of the muster, unless he is in that battle himself and can still change his orders.
        own_battles = viewer.member().participants.filter(final=False).values("battle")
        by_proxy = Q(is_current=True, participant__by_proxy=True, participant__battle__status=Status.ORDERS)
        known |= by_proxy & ~Q(participant__battle__in=own_battles)
    return warlord.musterings.filter(known)
