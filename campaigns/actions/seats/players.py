"""Seating players, and their names and offices."""

from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import Act, next_number, writing
from campaigns.models import Seat
from campaigns.models.seats import MOST_SEATS
from campaigns.queries import obstacles
from campaigns.rules.ledger import Cause, Granted
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.words import folded
from campaigns.text.events.ledger import JoinedLateNote
from campaigns.text.events.seats import OrganizerAppointed, OrganizerRelieved, PlayersInvited, SeatRenamed


def add_players(*, by: Viewer, names: Sequence[str], honor: int = 0) -> list[Seat]:
    """Seat players who will claim their places by link. `honor` lets a late joiner catch up.

    The same names again, as a retry sends them, give the seats that they made.
    """
    with writing(by, organizer=True) as act:
        made = [seat for seat in act.campaign.seats.filter(name__in=names).order_by("number") if seat.is_ownerless]
        if len(made) == len(names):
            return made
        seats = [seat_player(act, name) for name in names]
        if honor:
            grants = [Granted(act.next_moment(), seat.pk, Cause.GRANT, honor) for seat in seats]
            posting.post(act, *grants, note=JoinedLateNote())
        act.record(PlayersInvited(by=act.actor, seats=[seat_ref(seat) for seat in seats], honor=honor))
    return seats


def seat_player(act: Act, name: str) -> Seat:
    if act.campaign.seats.count() >= MOST_SEATS:
        raise refusal("campaign-full", f"A campaign has at most {MOST_SEATS} players.", limit=MOST_SEATS)
    _require_free(act, name)
    return Seat.objects.create(campaign=act.campaign, number=next_number(act, "seats"), name=name)


def _require_free(act: Act, name: str, own: int = 0) -> None:
    if not folded(name):
        raise refusal("blank-name", "A player needs a name.")
    if folded(name) in map(folded, act.campaign.seats.exclude(pk=own).values_list("name", flat=True)):
        raise refusal("twin-name", f"There is already a player called “{name}”. Add a surname or an initial.")


def rename_seat(*, by: Viewer, seat: Seat, name: str) -> None:
    with writing(by, organizer=not by.holds(seat.pk), when_ended=True) as act:
        seat = act.seat(seat)
        if name != seat.name:
            _require_free(act, name, seat.pk)
            act.record(SeatRenamed(seat=seat_ref(seat), old_name=seat.name, new_name=name))
            seat.name = name
            seat.save()


def set_organizer(*, by: Viewer, seat: Seat, is_organizer: bool) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        seat = act.seat(seat)
        if seat.is_organizer == is_organizer:
            return
        refuse_if(obstacles.to_set_organizer(act.by, seat))
        seat.is_organizer = is_organizer
        seat.save()
        changed = OrganizerAppointed if is_organizer else OrganizerRelieved
        act.record(changed(by=act.actor, seat=seat_ref(seat)))
