"""Deleting a seat that was made by mistake. Its name goes too, since that may be the mistake."""

from collections.abc import Iterator

from campaigns.access import Viewer
from campaigns.actions.photos import delete_photos_of
from campaigns.actions.realm import holdings
from campaigns.actions.transaction import Act, writing
from campaigns.models import Seat
from campaigns.models.history import ChronicleQuerySet, seat_list
from campaigns.queries.seats.history import to_delete_seat
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.contacts import without_contacts
from campaigns.text.events.base import EntryKind, load
from campaigns.text.events.first_release import StoredText
from campaigns.text.events.references import Names
from campaigns.text.events.seats import SeatDeleted, SeatRenamed


def delete_seat(*, by: Viewer, seat: Seat) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        found = act.campaign.seats.filter(pk=seat.pk).first()
        if not found:
            raise refusal("no-seat", "That player has been deleted already.")
        refuse_if(to_delete_seat(found))
        _strike_from_stored_text(act, found)
        _entries_of(act, found).delete()
        act.record(SeatDeleted(by=act.actor, name=without_contacts(found.name) if found.user_id else ""))
        delete_photos_of(act, found)
        found.warlords.all().delete()
        found.delete()
        holdings.reconcile(act.campaign)


def _entries_of(act: Act, seat: Seat) -> ChronicleQuerySet:
    """Those about this seat alone go with it. Any other will call it “someone”, as will the end of a campaign."""
    return act.campaign.chronicle.filter(seats=seat_list([seat.number])).exclude(kind=EntryKind.CAMPAIGN)


def _strike_from_stored_text(act: Act, seat: Seat) -> None:
    """An invitation of several that was stored as a sentence has his name in it, which no lookup can change."""
    invitations = list(act.campaign.chronicle.of_type(StoredText).filter(kind=EntryKind.PEOPLE, seats=""))
    if not invitations:
        return
    names = {seat.name, *_former_names(act, seat)}
    others = set(act.campaign.seats.exclude(pk=seat.pk).values_list("name", flat=True))
    for entry in invitations:
        struck = StoredText(text=entry.event["text"]).without_invited(names, others).stored()
        if struck != entry.event:
            entry.event = struck
            entry.save(update_fields=["event"])


def _former_names(act: Act, seat: Seat) -> Iterator[str]:
    for entry in _entries_of(act, seat):
        event = load(entry.event, Names())
        if isinstance(event, SeatRenamed):
            yield event.old_name
        elif isinstance(event, StoredText) and (name := event.former_name()):
            yield name
