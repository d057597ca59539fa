"""Looking up the names with which a campaign's events are put into words."""

from campaigns.models.seats import Seat
from campaigns.rules.warlords.pronouns import PRONOUNS
from campaigns.text.events.references import Names


def names_in(campaign_id: int) -> Names:
    """In one query. An heir who was undone with a death keeps the name and the pronoun that the heir had then."""
    seats = {}
    warlords = {}
    seat_of_warlord = {}
    pronouns = {}
    columns = ("number", "name", "warlords__number", "warlords__name", "warlords__pronoun", "warlords__undone_heirs")
    rows = Seat.objects.filter(campaign=campaign_id).values_list(*columns)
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
