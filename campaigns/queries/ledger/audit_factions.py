"""The audit of who belongs to which faction."""

from collections.abc import Iterator

from campaigns.models import Campaign


def faction_mismatches(campaign: Campaign) -> Iterator[str]:
    names = dict[int | None, str](campaign.factions.values_list("pk", "name"))
    if campaign.has_factions != campaign.factions.filter(is_disbanded=False).exists():
        yield "Whether the campaign is said to have factions does not fit those that it has."
    latest = dict(campaign.enlistments.order_by("pk").values_list("seat", "faction"))
    for seat in campaign.seats.order_by("number"):
        if seat.faction_id != latest.get(seat.pk):
            stored, wanted = (names.get(key, "no faction") for key in (seat.faction_id, latest.get(seat.pk)))
            yield f"{seat.name} is in {stored}, but the record of changes of side gives {wanted}."
