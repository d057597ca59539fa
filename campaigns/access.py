"""Who may see and do what."""

from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import PermissionDenied

from campaigns.models import Campaign, Participant, Seat, User


@dataclass(frozen=True)
class Viewer:
    """Someone looking at one campaign.

    While his device `is_lent`, he has none of his own powers, and `guest_side` is the side of whoever has borrowed it.
    """

    campaign: Campaign
    user: User | None = None
    seat: Seat | None = None
    is_lent: bool = False
    guest_side: int | None = None

    @property
    def is_organizer(self) -> bool:
        return self.seat is not None and self.seat.is_organizer and not self.is_lent

    @property
    def may_read(self) -> bool:
        return self.campaign.public or self.seat is not None

    def holds(self, seat_id: int | None) -> bool:
        return self.seat is not None and self.seat.pk == seat_id

    def member(self) -> Seat:
        if self.seat is None:
            raise PermissionDenied("Only members of the campaign can do that.")
        return self.seat

    def organizer(self) -> Seat:
        if not self.is_organizer:
            raise PermissionDenied("Only an organizer can do that.")
        return self.member()

    def may_manage(self, seat: Seat) -> bool:
        """A seat's warlord is run by its holder, or by an organizer while no one has claimed it."""
        return self.holds(seat.pk) or (self.is_organizer and seat.is_unclaimed)


class Role(StrEnum):
    OWN = "own"
    SHARED = "shared"
    PROXY = "proxy"
    STEWARD = "steward"


def role_in(viewer: Viewer, participant: Participant) -> Role | None:
    """In what capacity the viewer commands a participant. Without one, not even an organizer sees his secrets."""
    if viewer.seat is None:
        return None
    if viewer.is_lent:
        is_guest = viewer.guest_side == participant.pk and participant.agreed_to_share
        host_is_bound = any(viewer.holds(enemy.seat_id) and enemy.final for enemy in participant.enemies)
        return Role.SHARED if is_guest and host_is_bound else None
    if viewer.holds(participant.seat_id):
        return Role.OWN
    if participant.battle.is_revealed and viewer.holds(participant.steward_id):
        return Role.STEWARD
    # No one sees a second envelope of a battle while he can still change his own.
    if any(viewer.holds(other.seat_id) and not other.final for other in participant.others):
        return None
    if viewer.is_organizer and participant.by_proxy and participant.seat.is_unclaimed:
        return Role.PROXY
    return None
