"""An account's password, key and devices, and its end."""

from datetime import timedelta

from allauth.account.adapter import get_adapter
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.actions.references import seat_ref
from campaigns.actions.seats.links import mint
from campaigns.actions.seats.status import vacate
from campaigns.actions.transaction import writing
from campaigns.models import Link, SeatRequest, User
from campaigns.queries.accounts import run_alone
from campaigns.rules.personal_keys import key_digest, new_key
from campaigns.rules.refusal import refusal
from campaigns.rules.words import listed
from campaigns.text.events.accounts import AccountDeleted

DEVICE_MINUTES = 10


def set_first_password(*, user: User, username: str, password: str) -> None:
    """Django signs out every device when a password changes. A first password leaves them signed in."""
    sessions = _sessions_of(user)
    unusable = user.password
    user.username = username
    user.set_password(password)
    try:
        with transaction.atomic():
            unchanged = User.objects.filter(pk=user.pk, password=unusable)
            if not unchanged.update(username=username, password=user.password):
                raise refusal("stale", "This account has just been given a password.")
            for session in sessions:
                data = session.get_decoded() | {HASH_SESSION_KEY: user.get_session_auth_hash()}
                Session.objects.filter(pk=session.pk).update(session_data=SessionStore().encode(data))
    except IntegrityError as error:
        raise refusal("twin-username", "Someone has just taken that username. Choose another.") from error
    _forget_wrong_passwords(user)


def after_new_password(user: User) -> None:
    """Lift any lock on signing in, and withdraw his key and his links for other devices."""
    _forget_wrong_passwords(user)
    _withdraw_device_links(user)
    _withdraw_key(user)


def _forget_wrong_passwords(user: User) -> None:
    """allauth does this for email addresses only, and people sign in here by username."""
    get_adapter()._delete_login_attempts_cached_email(None, username=user.username)


def replace_key(*, user: User) -> str:
    """Only its hash is stored, so this is the one chance to show it."""
    key = new_key()
    User.objects.filter(pk=user.pk).update(key_digest=key_digest(key))
    return key


def owner_of_key(key: str) -> User:
    if user := User.objects.filter(key_digest=key_digest(key), is_active=True).first():
        return user
    raise refusal("wrong-key", "That key is not right. Check the order of its words. Only your newest key works.")


def _withdraw_key(user: User) -> None:
    User.objects.filter(pk=user.pk).update(key_digest=None)


def _sessions_of(user: User) -> list[Session]:
    """Sessions are not indexed by account, so this reads them all."""
    own = {SESSION_KEY: str(user.pk), HASH_SESSION_KEY: user.get_session_auth_hash()}.items()
    return [session for session in Session.objects.iterator() if own <= session.get_decoded().items()]


def sign_out_others(*, user: User, own_session: str | None) -> int:
    """Also end whatever those devices may hold: his key, and links to his account and his calendars."""
    others = [session.pk for session in _sessions_of(user) if session.pk != own_session]
    with transaction.atomic():
        _withdraw_device_links(user)
        _withdraw_key(user)
        Link.objects.filter(seat__user=user, kind__in=[Link.Kind.CALENDAR, Link.Kind.RETRY]).delete()
        SeatRequest.objects.filter(seat__user=user, status=SeatRequest.Status.GRANTED).delete()
        signed_out, _ = Session.objects.filter(pk__in=others).delete()
    return signed_out


def offer_device(*, user: User) -> str:
    """Mint a link that signs in one more device, in place of any earlier one."""
    with transaction.atomic():
        _withdraw_device_links(user)
        return mint(Link.Kind.DEVICE, user=user, expires_at=ambient.now() + timedelta(minutes=DEVICE_MINUTES))


def _withdraw_device_links(user: User) -> None:
    user.links.filter(kind=Link.Kind.DEVICE).delete()


def spend_device_link(*, link: Link) -> User:
    deleted, _ = Link.objects.filter(pk=link.pk, user__isnull=False).delete()
    if not deleted or not link.user:
        raise refusal("link-spent", "This link has been used. Make another from your account page.")
    return link.user


def delete_account(*, user: User) -> None:
    """His seats are left unclaimed, with their history. No campaign is left without an organizer."""
    with transaction.atomic():
        list(User.objects.select_for_update().filter(pk=user.pk))
        for held in user.seats.select_related("campaign").order_by("campaign"):
            with writing(Viewer(held.campaign, user, held), when_ended=True) as act:
                if alone := [campaign.name for campaign in run_alone(user)]:
                    advice = "Make another player an organizer, or delete the campaign, first."
                    raise refusal("last-organizer", f"You are the only organizer of {listed(alone)}. {advice}")
                seat = act.seat(held)
                vacate(seat)
                seat.save()
                act.record(AccountDeleted(seat=seat_ref(seat)))
        User.objects.filter(pk=user.pk).delete()
