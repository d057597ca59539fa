"""Seating players, and their names and offices."""

from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.actions.ledger import posting
from campaigns.actions.transaction import Act, Kind, next_number, writing
from campaigns.models import Seat
from campaigns.models.seats import MOST_SEATS
from campaigns.queries import obstacles
from campaigns.rules.ledger import Cause, Granted
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.words import folded, listed


def add_players(*, by: Viewer, names: Sequence[str], honor: int = 0) -> list[Seat]:
    """Seat players who will claim their places by link. `honor` lets a late joiner catch up.

    The same names again, as a retry sends them, give the seats that they made.
    """
    with writing(by, organizer=True) as act:
        made = [seat for seat in act.campaign.seats.filter(name__in=names).order_by("number") if seat.is_ownerless]
        if len(made) == len(names):
            return made
        seats = [seat_player(act, name) for name in names]
        for seat in seats if honor else ():
            posting.post(act, Granted(act.next_moment(), seat.pk, Cause.GRANT, honor), note="Joined late")
        grant = f", with {honor} honor to catch up" if honor else ""
        about = [seats[0].pk] if len(seats) == 1 else []
        act.record(Kind.PEOPLE, f"{act.actor} invited {listed(names)}{grant}.", seats=about)
    return seats


def seat_player(act: Act, name: str) -> Seat:
    if act.campaign.seats.count() >= MOST_SEATS:
        raise refusal("campaign-full", f"A campaign has at most {MOST_SEATS} seats.", limit=MOST_SEATS)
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
            act.record(Kind.PEOPLE, f"{seat.name} is now called {name}.", seats=[seat.pk])
            seat.name = name
            seat.save()


def set_organizer(*, by: Viewer, seat: Seat, is_organizer: bool) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        seat = act.seat(seat)
        if seat.is_organizer == is_organizer:
            return
        refuse_if(obstacles.to_change_office(act.by, seat))
        seat.is_organizer = is_organizer
        seat.save()
        text = f"made {seat.name} an organizer" if is_organizer else f"relieved {seat.name} of organizing"
        act.record(Kind.PEOPLE, f"{act.actor} {text}.", seats=[seat.pk])


def require_another_organizer(act: Act, seat: Seat) -> None:
    refuse_if(obstacles.to_step_down(act.by, seat))
