"""Whether anything in a campaign's history rests on a seat."""

from django.db.models import Q

from campaigns.models import Participant, Result, Seat
from campaigns.models.history import seat_list
from campaigns.rules.ledger import Cause
from campaigns.rules.refusal import Problem


def to_delete_seat(seat: Seat) -> Problem | None:
    """Joining, raising a warlord and being given honor to start with are no history, as they touch no one else."""
    if seat.is_organizer:
        return Problem("organizer", f"{seat.name} is an organizer, and so cannot be deleted.")
    traces = (
        Participant.objects.filter(Q(seat=seat) | Q(steward=seat)),
        Result.objects.filter(author=seat),
        seat.byes.all(),
        seat.posts.all(),
        seat.ledger.exclude(cause__in=[Cause.GRANT, Cause.OPENING]),
        seat.acts.exclude(seats=seat_list([seat.number])),
    )
    if any(rows.exists() for rows in traces):
        return Problem("has-history", f"{seat.name} has a part in the campaign’s history. Remove them instead.")
    return None
