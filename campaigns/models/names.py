"""Looking up the names with which a campaign's events are put into words."""

from campaigns.models.seats import Seat
from campaigns.text.events.references import Names


def names_in(campaign_id: int) -> Names:
    """In one query. An heir whose father's death was undone keeps the name that he had then."""
    seats = {}
    warlords = {}
    seat_of_warlord = {}
    columns = ("number", "name", "warlords__number", "warlords__name", "warlords__undone_heirs")
    rows = Seat.objects.filter(campaign=campaign_id).values_list(*columns)
    for seat, seat_name, warlord, warlord_name, undone_heirs in rows:
        seats[seat] = seat_name
        if warlord is None:
            continue
        line = {warlord: warlord_name} | {heir["number"]: heir["name"] for heir in undone_heirs}
        warlords.update(line)
        seat_of_warlord.update(dict.fromkeys(line, seat))
    return Names(seats, warlords, seat_of_warlord)
