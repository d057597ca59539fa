"""The few words that describe a seat, in the list of players and on its own page."""

from campaigns.models import Seat, Warlord


def list_caption(seat: Seat, warlord: Warlord | None) -> str:
    """Such as "Sir Hugh · organizer · seat not claimed"."""
    if warlord:
        parts = [warlord.name]
    elif seat.plays:
        parts = ["No warlord yet"]
    else:
        parts = ["Not playing"]
    parts += _role_and_status(seat)
    if seat.is_unclaimed:
        parts.append("seat not claimed")
    return " · ".join(parts)


def page_caption(seat: Seat, *, is_own: bool) -> str:
    """Such as "Your seat · resting"."""
    whose = "Your seat" if is_own else "A seat"
    return " · ".join([whose, *_role_and_status(seat)])


def _role_and_status(seat: Seat) -> list[str]:
    parts = []
    if seat.is_organizer:
        parts.append("organizer")
    if seat.status != Seat.Status.ACTIVE:
        parts.append(seat.status)
    return parts
