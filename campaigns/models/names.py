"""Looking up the names with which a campaign's events are put into words."""

from collections.abc import Iterable
from typing import Any

from campaigns.models.prepared import prepared
from campaigns.models.seats import Seat
from campaigns.rules.warlords.pronouns import PRONOUNS
from campaigns.text.events.references import Names


def names_in(campaign_id: int) -> Names:
    """In one query."""
    return names_from(_name_rows(campaign_id))


@prepared
def _name_rows(campaign: int) -> Iterable[tuple[Any, ...]]:
    columns = ("number", "name", "warlords__number", "warlords__name", "warlords__pronoun", "warlords__undone_heirs")
    return Seat.objects.filter(campaign=campaign).values_list(*columns)


def names_from(rows: Iterable[tuple[Any, ...]]) -> Names:
    """Rows like `_name_rows`. An heir who was undone with a death keeps the name and the pronoun of that time."""
    seats = {}
    warlords = {}
    seat_of_warlord = {}
    pronouns = {}
    for seat, seat_name, warlord, warlord_name, pronoun, undone_heirs in rows:
        seats[seat] = seat_name
        if warlord is None:
            continue
        for each in [{"number": warlord, "name": warlord_name, "pronoun": pronoun}, *undone_heirs]:
            number = each["number"]
            warlords[number] = each["name"]
            seat_of_warlord[number] = seat
            pronouns[number] = PRONOUNS[each.get("pronoun", "he")]
    return Names(seats, warlords, seat_of_warlord, pronouns)
