"""The few words that describe a seat, in the list of players and on its own page."""

from campaigns.models import Seat, Warlord


def list_caption(seat: Seat, warlord: Warlord | None) -> str:
    """Such as "Sir Hugh · organizer · has not joined yet"."""
    if warlord:
        parts = [warlord.name]
    elif seat.plays:
        parts = ["No warlord yet"]
    else:
        parts = ["Not playing"]
    parts += _role_and_status(seat)
    if seat.is_unclaimed:
        parts.append("has not joined yet")
    return " · ".join(parts)


def page_caption(seat: Seat, *, is_own: bool) -> str:
    """Such as "Your details · resting"."""
    whose = "Your details" if is_own else "Player"
    return " · ".join([whose, *_role_and_status(seat)])


def _role_and_status(seat: Seat) -> list[str]:
    parts = []
    if seat.is_organizer:
        parts.append("organizer")
    if seat.status != Seat.Status.ACTIVE:
        parts.append(seat.status)
    return parts
