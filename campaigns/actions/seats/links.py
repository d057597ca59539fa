"""Secret links, and taking a seat through one."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Q, QuerySet

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.battles.impartiality import commit_first
from campaigns.actions.references import seat_ref
from campaigns.actions.seats.players import seat_player
from campaigns.actions.transaction import Act, require_running, writing, writing_unseated
from campaigns.models import Link, Participant, Seat, User
from campaigns.models.battles import AT_TABLE, Status
from campaigns.rules.refusal import refusal
from campaigns.text.events.seats import JoiningClosed, JoiningOpened, OpponentLinkMade, PlayerJoined, SeatTaken

RETRY_WITHIN = timedelta(minutes=10)


def mint(kind: Link.Kind, **fields: Any) -> str:
    """A token of 144 random bits, for the URL named `link`. Only its hash is stored."""
    token = secrets.token_urlsafe(18)
    Link.objects.create(digest=Link.digest_of(token), kind=kind, **fields)
    return token


def find(token: str) -> Link | None:
    """A link that still works."""
    return _known(token).exclude(kind=Link.Kind.SPENT).first()


def find_invitation(token: str) -> Link | None:
    """A link into a campaign, spent or not."""
    return _known(token).filter(kind__in=[Link.Kind.SEAT, Link.Kind.JOIN, Link.Kind.RETRY, Link.Kind.SPENT]).first()


def _known(token: str) -> QuerySet[Link]:
    live = Q(expires_at=None) | Q(expires_at__gt=ambient.now())
    return Link.objects.filter(live, digest=Link.digest_of(token)).select_related("campaign", "seat", "user")


def spend_links(seat: Seat) -> None:
    """End every link to a seat. Its invitations still know it, so that its player can ask to be let back."""
    seat.links.filter(kind=Link.Kind.SEAT).update(kind=Link.Kind.SPENT)
    seat.links.exclude(kind=Link.Kind.SPENT).delete()


def invite(*, by: Viewer, seats: Sequence[Seat] | None = None) -> list[tuple[Seat, str]]:
    """Mint a one-use link for each of these seats, or for every unclaimed one that he may hand out now."""
    with writing(by, organizer=True, when_ended=True) as act:
        act.is_public = False
        guarded = _mustered_against(act)
        if seats is None:
            everyone = act.campaign.seats.order_by("number")
            seats = [seat for seat in everyone if seat.is_unclaimed and seat.pk not in guarded]
        return [(seat, _invitation(act, act.seat(seat), guarded)) for seat in seats]


def _invitation(act: Act, seat: Seat, guarded: set[int]) -> str:
    if not seat.is_unclaimed:
        raise refusal("seat-claimed", f"{seat.name} has joined. For a new invitation, use “Replace the player”.")
    if seat.pk in guarded:
        commit_first(act, seat, OpponentLinkMade)
    return mint(Link.Kind.SEAT, campaign=act.campaign, seat=seat)


def _mustered_against(act: Act) -> set[int]:
    """Others in his battles with a levy, or an earlier holder's ambushes, to hide. A link would open such a seat."""
    organizer = act.by.member()
    changeable = Participant.objects.filter(seat=organizer, battle__status=Status.ORDERS, final=False).values("battle")
    rolled = Participant.objects.filter(battle__in=changeable, mustering__is_current=True).exclude(seat=organizer)
    his_battles = Participant.objects.filter(battle__participants__seat=organizer)
    at_table = his_battles.filter(battle__status__in=AT_TABLE, seat__tenure__gt=1)
    return {*rolled.values_list("seat", flat=True), *at_table.values_list("seat", flat=True)}


def open_joining(*, by: Viewer) -> str:
    with writing(by, organizer=True) as act:
        if not act.campaign.links.filter(kind=Link.Kind.JOIN).exists():
            act.record(JoiningOpened(by=act.actor))
        return mint(Link.Kind.JOIN, campaign=act.campaign)


def close_joining(*, by: Viewer) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        if act.campaign.links.filter(kind=Link.Kind.JOIN).update(kind=Link.Kind.SPENT):
            act.record(JoiningClosed(by=act.actor))


def take_seat(*, link: Link, user: User | None, name: str = "", retry: str = "") -> Seat:
    """Claim the link's seat, or join under `name`. Someone with no account gets one that has no password.

    `retry` is a secret of this link and this browser. Pressing again with it soon after gives the same seat.
    """
    assert link.campaign_id
    with writing_unseated(link.campaign_id) as act:
        if retry and (taken := find(retry)) and taken.seat:
            return taken.seat
        if not Link.objects.filter(pk=link.pk).exclude(kind=Link.Kind.SPENT).exists():
            raise refusal("link-spent", "This link has been used or cancelled. Ask the organizer for another.")
        require_unseated(act, user)
        if link.seat:
            seat = act.seat(link.seat)
            spend_links(seat)
            seat.participants.update(agreed_to_share=False)
        else:
            require_running(act.campaign)
            seat = seat_player(act, name)
        seat.user = user or guest_account()
        seat.save()
        if retry and not user:
            fields = {"campaign": act.campaign, "seat": seat, "expires_at": act.now + RETRY_WITHIN}
            Link.objects.update_or_create(digest=Link.digest_of(retry), kind=Link.Kind.RETRY, defaults=fields)
        act.by = Viewer(act.campaign, seat.user, seat)
        seated = SeatTaken if link.seat else PlayerJoined
        act.record(seated(seat=seat_ref(seat)))
    return seat


def require_unseated(act: Act, user: User | None) -> None:
    if user and (held := act.campaign.seats.filter(user=user).first()):
        raise refusal("already-seated", f"You are already in this campaign, as {held.name}.")


def guest_account() -> User:
    return User.objects.create_user(f"guest-{secrets.token_hex(8)}", is_founder=False)
