"""A player who has lost his sign-in asks for his seat, an organizer answers, and the browser that asked takes it.

`browser` is a secret that only the asking browser has.
"""

import secrets
from datetime import timedelta

from campaigns.access import Viewer
from campaigns.actions.battles.impartiality import commit_first
from campaigns.actions.references import seat_ref
from campaigns.actions.seats.links import RETRY_WITHIN, guest_account, require_unseated
from campaigns.actions.seats.status import end_tenure
from campaigns.actions.transaction import Act, writing, writing_unseated
from campaigns.models import Link, Seat, SeatRequest, User
from campaigns.queries.seats.requests import askable_seats, waiting_requests
from campaigns.rules.refusal import refusal
from campaigns.rules.words import folded
from campaigns.text.events.seats import OpponentLetBack, PlayerLetBack

Status = SeatRequest.Status
WAITS_FOR = timedelta(days=7)
MOST_WAITING = 3


def ask(*, link: Link, browser: str, user: User | None, name: str = "") -> SeatRequest:
    """Ask for the link's seat, or for the one called `name`. It replaces this browser's request for any other."""
    assert link.campaign_id
    with writing_unseated(link.campaign_id) as act:
        act.is_public = False
        require_unseated(act, user)
        seat = act.seat(link.seat) if link.seat else _seat_named(act, name)
        own = SeatRequest.objects.filter(seat__campaign=act.campaign, browser=Link.digest_of(browser))
        own.filter(expires_at__lte=act.now).delete()
        own.filter(status=Status.DECLINED).delete()
        own.filter(status=Status.WAITING).exclude(seat=seat).delete()
        return own.first() or _new_request(act, seat, browser)


def _seat_named(act: Act, name: str) -> Seat:
    for seat in askable_seats(act.campaign):
        if folded(seat.name) == folded(name):
            return seat
    raise refusal("no-such-player", f"No player here is called “{name}”. Give your own name, not your warlord’s.")


def _new_request(act: Act, seat: Seat, browser: str) -> SeatRequest:
    if not act.campaign.seats.filter(is_organizer=True, user__isnull=False).exclude(pk=seat.pk).exists():
        advice = "Use your key or password, or ask whoever runs this site for a new password."
        raise refusal("no-one-to-ask", f"There is no other organizer to let {seat.name} back. {advice}")
    codes = {each.code for each in waiting_requests([act.campaign], act.now) if each.seat_id == seat.pk}
    if len(codes) >= MOST_WAITING:
        advice = "Ask the organizer to answer them, then try again."
        raise refusal("too-many-requests", f"{MOST_WAITING} requests for this player are waiting. {advice}")
    code = secrets.choice([number for number in range(1000, 10_000) if number not in codes])
    return seat.requests.create(browser=Link.digest_of(browser), code=code, expires_at=act.now + WAITS_FOR)


def after_sign_in(*, old_browser: str, new_browser: str) -> None:
    """Signing in replaces a browser's secret. Its waiting requests end, and a seat that it has yet to take follows."""
    own = SeatRequest.objects.filter(browser=Link.digest_of(old_browser))
    own.filter(status=Status.WAITING).delete()
    own.filter(status=Status.GRANTED, expires_at=None).update(browser=Link.digest_of(new_browser))


def decline(*, by: Viewer, request_id: int) -> Seat:
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        request = _waiting(act, request_id)
        request.status = Status.DECLINED
        request.save()
        return request.seat


def let_back(*, by: Viewer, request_id: int, as_organizer: bool = False) -> Seat:
    """A reissue that keeps the roster. A new account holds the seat at once, so that no organizer can run it meanwhile.

    An organizer's seat keeps its powers only `as_organizer`.
    """
    with writing(by, organizer=True, when_ended=True) as act:
        request = _waiting(act, request_id)
        seat = act.seat(request.seat)
        if by.holds(seat.pk):
            raise refusal("own-seat", "You cannot let someone in as yourself. Link another device from your account.")
        commit_first(act, seat, OpponentLetBack)
        end_tenure(seat)
        was_organizer = seat.is_organizer
        seat.is_organizer = seat.is_organizer and as_organizer
        seat.user = guest_account()
        seat.save()
        request.status = Status.GRANTED
        request.expires_at = None
        request.save()
        act.record(
            PlayerLetBack(
                by=act.actor, seat=seat_ref(seat), was_organizer=was_organizer, is_organizer=seat.is_organizer
            )
        )
        return seat


def _waiting(act: Act, request_id: int) -> SeatRequest:
    for request in waiting_requests([act.campaign], act.now):
        if request.pk == request_id:
            return request
    raise refusal("stale", "That request has already been answered or withdrawn.")


def reclaim_seat(*, request: SeatRequest, user: User | None) -> Seat:
    """Move a granted seat to the browser's account. A browser that has none signs in as the seat's new one."""
    with writing_unseated(request.seat.campaign_id) as act:
        granted = SeatRequest.objects.filter(pk=request.pk, status=Status.GRANTED)
        if not granted.exists():
            raise refusal("stale", "You have not been let back. Open your invitation to ask again.")
        seat = act.seat(request.seat)
        if user is None:
            # The answer that signs him in may be lost.
            granted.filter(expires_at=None).update(expires_at=act.now + RETRY_WITHIN)
            return seat
        require_unseated(act, user)
        granted.delete()
        User.objects.filter(seats=seat, last_login=None).delete()
        seat.user = user
        seat.save()
        return seat
