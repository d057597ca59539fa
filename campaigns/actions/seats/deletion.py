"""Deleting a seat that was made by mistake. Its name goes too, since that may be the mistake."""

import re

from campaigns.access import Viewer
from campaigns.actions.transaction import Act, Kind, writing
from campaigns.models import Seat
from campaigns.queries.seats.history import to_delete_seat
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.contacts import without_contacts

_RENAMED = " is now called "


def delete_seat(*, by: Viewer, seat: Seat) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        found = act.campaign.seats.filter(pk=seat.pk).first()
        if not found:
            raise refusal("no-seat", "That seat has been deleted already.")
        refuse_if(to_delete_seat(found))
        _strike_from_invitations(act, found)
        name = without_contacts(found.name) if found.user_id else ""
        which = f"the seat of {name}" if name else "a seat"
        act.record(Kind.PEOPLE, f"{act.actor} deleted {which}, which had no history.")
        found.warlords.all().delete()
        found.delete()


def _strike_from_invitations(act: Act, seat: Seat) -> None:
    """Entries about the seat alone go with it. One that invited several keeps the others."""
    entries = act.campaign.chronicle.filter(kind=Kind.PEOPLE)
    renamings = entries.filter(seat=seat, text__contains=_RENAMED).values_list("text", flat=True)
    names = {seat.name, *(text.partition(_RENAMED)[0] for text in renamings)}
    others = set(act.campaign.seats.exclude(pk=seat.pk).values_list("name", flat=True))
    # The longest first, so that “Hugh” is not found in “Hugh, Earl of Chester”.
    anyone = "|".join(map(re.escape, sorted(names | others, key=len, reverse=True)))
    mention = re.compile(rf"( invited |, | and )({anyone})(?=, | and |\.$)")
    for entry in entries.filter(seat=None, text__contains=" invited "):
        struck = mention.sub(lambda found: found[0] if found[2] in others else f"{found[1]}someone", entry.text)
        if struck != entry.text:
            entry.text = struck
            entry.save(update_fields=["text"])
