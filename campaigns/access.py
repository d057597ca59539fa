"""Who may see and do what."""

from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import PermissionDenied

from campaigns.models import Campaign, Participant, Seat, User


@dataclass(frozen=True)
class Viewer:
    """Someone looking at one campaign.

    While his device `is_lent`, he has none of his own powers. `guest_participant` is then the primary key of the
    participant who has borrowed it, once that guest has shown who he is.
    """

    campaign: Campaign
    user: User | None = None
    seat: Seat | None = None
    is_lent: bool = False
    guest_participant: int | None = None

    @property
    def is_organizer(self) -> bool:
        return self.seat is not None and self.seat.is_organizer and not self.is_lent

    @property
    def may_read(self) -> bool:
        return self.campaign.public or self.seat is not None

    def holds(self, seat_id: int | None) -> bool:
        return self.seat is not None and self.seat.pk == seat_id

    def member(self) -> Seat:
        """His seat. Raises PermissionDenied if he has none."""
        if self.seat is None:
            raise PermissionDenied("Only members of the campaign can do that.")
        return self.seat

    def organizer(self) -> Seat:
        """His seat. Raises PermissionDenied unless he is an organizer."""
        if not self.is_organizer:
            raise PermissionDenied("Only an organizer can do that.")
        return self.member()

    def may_manage(self, seat: Seat) -> bool:
        """A seat's warlord is run by its holder, or by an organizer while no one has claimed it."""
        return self.holds(seat.pk) or (self.is_organizer and seat.is_unclaimed)


class Role(StrEnum):
    """Why a viewer may act for a participant."""

    OWN = "own"  # He holds the seat.
    SHARED = "shared"  # The seat's player has borrowed this phone.
    PROXY = "proxy"  # He is an organizer, acting for an unclaimed seat.
    STEWARD = "steward"  # He moves this house warlord's figures.


def role_in(viewer: Viewer, participant: Participant) -> Role | None:
    """In what capacity the viewer commands a participant. Without one, not even an organizer sees his secrets."""
    if viewer.seat is None:
        return None
    if viewer.is_lent:
        is_guest = viewer.guest_participant == participant.pk and participant.agreed_to_share
        host_has_final_orders = any(viewer.holds(enemy.seat_id) and enemy.final for enemy in participant.enemies)
        return Role.SHARED if is_guest and host_has_final_orders else None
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
