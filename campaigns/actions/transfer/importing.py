"""Bringing an exported campaign into this site: all of it, or none, as far as anyone can see."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.cache import cache
from django.db import transaction

from campaigns.actions.accounts import quota
from campaigns.actions.campaign import hidden
from campaigns.actions.campaign.hidden import Arrival
from campaigns.actions.campaign.lifecycle import save_with_free_slug
from campaigns.actions.pictures import store_picture
from campaigns.actions.seats.links import mint
from campaigns.actions.transaction import lock_account
from campaigns.actions.transfer.import_rows import load_rows, values_of
from campaigns.actions.transfer.import_trace import record_import
from campaigns.models import Campaign, Link, Rulebook, RulesVersion, Seat, User
from campaigns.queries.ledger.audit import audit
from campaigns.queries.transfer import format as fmt
from campaigns.queries.transfer.export_file import Pictures
from campaigns.queries.transfer.reading import TABLES, refuse_inconsistent
from campaigns.rules.refusal import refusal
from campaigns.rules.rulebooks.shipped import shipped_rules
from campaigns.rules.words import folded, listed

_SECOND_PRESS_SECONDS = 60


def import_for_host(export: fmt.Export, pictures: Pictures = ()) -> list[tuple[Seat, str]]:
    """Import with every seat unclaimed. Returns each organizer's seat, with the token of a link to it."""
    with _stored(export, pictures) as campaign:
        _show(campaign, export, reserved=False)
        organizers = campaign.seats.filter(is_organizer=True).order_by("number")
        return [(seat, mint(Link.Kind.SEAT, campaign=campaign, seat=seat)) for seat in organizers]


def import_for_account(export: fmt.Export, pictures: Pictures = (), *, user: User, name: str = "") -> Seat:
    """Import, and give him the seat of the organizer with this name, or else the first's. Pressing twice makes one."""
    own = _organizer_called(export, name)
    digest, size = _measured(export)
    press = f"import:{user.pk}:{digest}"
    if seat := _seat_from(press, user):
        return seat
    with _stored(export, pictures, user, max(size, quota.FOUNDING_BYTES)) as campaign:
        lock_account(user)
        if seat := _seat_from(press, user):
            return seat
        _show(campaign, export, reserved=True)
        seat = campaign.seats.get(number=own.number)
        seat.user = user
        seat.save()
        cache.set(press, campaign.slug, _SECOND_PRESS_SECONDS)
    return seat


def _organizer_called(export: fmt.Export, name: str) -> fmt.SeatRow:
    organizers = [seat for seat in export.seats if seat.is_organizer]
    for seat in organizers:
        if folded(name) in ("", folded(seat.name)):
            return seat
    names = listed(seat.name for seat in organizers)
    raise refusal("no-organizer", f"No organizer in this file is called “{name}”. It has {names}.")


def _measured(export: fmt.Export) -> tuple[str, int]:
    """Its fingerprint, and its size in bytes. Pictures are left out of that, since they have quotas of their own."""
    digest = hashlib.sha256()
    size = 0
    rows = (row for table in TABLES for row in getattr(export, table))
    for row in filter(None, (export.campaign, export.realm, *rows)):
        data = row.model_dump_json().encode()
        digest.update(data)
        size += len(data)
    return digest.hexdigest(), size


def _seat_from(press: str, user: User) -> Seat | None:
    return user.seats.filter(campaign__slug=cache.get(press, "")).first()


@contextmanager
def _stored(export: fmt.Export, pictures: Pictures, user: User | None = None, size: int = 0) -> Iterator[Campaign]:
    """Store and audit it out of sight, then open the last transaction. Unless that shows it, it is deleted."""
    had_shipped = Rulebook.objects.filter(pk=Rulebook.digest_of(shipped_rules())).exists()
    arrival = _begun(export, user, size)
    campaign = arrival.campaign
    try:
        for key, copies in pictures:
            with arrival.step():
                store_picture(campaign, copies, key=key)
        load_rows(export, arrival)
        refuse_inconsistent(audit(campaign))
        with arrival.step():
            yield campaign
    finally:
        if not Campaign.objects.filter(pk=campaign.pk).exists():
            hidden.discard(campaign.pk)
            hidden.clear(campaign.pk, spare_shipped=had_shipped)


def _begun(export: fmt.Export, user: User | None, size: int) -> Arrival:
    """The campaign's own row, and the rules in force."""
    latest = export.rules_versions[-1]
    with transaction.atomic():
        if user:
            lock_account(user)
        campaign = Campaign(
            **values_of(export.campaign),
            rulebook=Rulebook.holding(latest.rules),
            rules_number=latest.number,
            round_number=len(export.rounds),
            has_factions=any(not row.is_disbanded for row in export.factions),
            has_photos=bool(export.photos),
        )
        campaign.last_numbers = export.last_numbers()
        arrival = Arrival(campaign)
        quota.charge(user, campaign, size)
        RulesVersion.objects.create(campaign=campaign, rulebook=campaign.rulebook, **values_of(latest, "rules"))
    return arrival


def _show(campaign: Campaign, export: fmt.Export, *, reserved: bool) -> None:
    campaign.hidden_until = None
    save_with_free_slug(campaign, export.campaign.slug, reserved=reserved)
    record_import(campaign)
