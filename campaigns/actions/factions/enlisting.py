"""Joining a faction and changing sides. A battle whose armies are revealed keeps the factions that it had."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from campaigns.access import Viewer
from campaigns.actions.references import seat_ref
from campaigns.actions.transaction import Act, writing
from campaigns.models import Enlistment, Faction, Participant, Seat
from campaigns.models.battles import UNREVEALED
from campaigns.queries.factions.named import factions_of, factions_version, placeable_seats
from campaigns.queries.factions.obstacles import to_choose_faction, to_use_factions
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.factions import FactionChosen, PlayersPlaced


def place_players(*, by: Viewer, places: Mapping[int, int | None], version: str | None = None) -> None:
    """`places` gives a faction's number, or None, by seat number. Players whom it leaves out stay where they are."""
    with writing(by, organizer=True) as act:
        refuse_if(to_use_factions(act.campaign))
        factions = factions_of(act.campaign)
        require_as_shown(act, factions, version)
        moves: dict[tuple[Faction | None, Faction | None], list[Seat]] = defaultdict(list)
        for seat in placeable_seats(act.campaign).filter(number__in=places).select_related("faction"):
            number = places[seat.number]
            faction = _numbered(factions, number) if number else None
            if faction != seat.faction:
                moves[seat.faction, faction].append(seat)
        for (former, faction), seats in moves.items():
            enlist(act, seats, faction)
            moved = [seat_ref(seat) for seat in seats]
            act.record(PlayersPlaced(by=act.actor, seats=moved, former=_name(former), faction=_name(faction)))


def choose_faction(*, by: Viewer, number: int, version: str | None = None) -> None:
    with writing(by) as act:
        seat = act.by.member()
        former = seat.faction
        if former and former.number == number:
            return
        refuse_if(to_choose_faction(act.campaign, seat))
        factions = factions_of(act.campaign)
        require_as_shown(act, factions, version)
        faction = _numbered(factions, number)
        enlist(act, [seat], faction)
        act.record(FactionChosen(seat=seat_ref(seat), former=_name(former), faction=faction.name))


def enlist(act: Act, seats: Sequence[Seat], faction: Faction | None) -> None:
    """Battles that still await their orders will be fought for the new faction."""
    campaign = act.campaign
    Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(faction=faction)
    Participant.objects.filter(seat__in=seats, battle__status__in=UNREVEALED).update(faction=faction)
    Enlistment.objects.bulk_create(
        Enlistment(campaign=campaign, seat=seat, faction=faction, round=campaign.round_number) for seat in seats
    )


def require_as_shown(act: Act, present: Sequence[Faction], version: str | None) -> None:
    if version is not None and version != factions_version(act.campaign, present):
        raise refusal("stale", "The factions have changed since you opened this page, so nothing was saved.")


def _numbered(factions: Sequence[Faction], number: int) -> Faction:
    for faction in factions:
        if faction.number == number:
            return faction
    raise refusal("no-such-faction", "That faction has been disbanded. Choose another.")


def _name(faction: Faction | None) -> str:
    return faction.name if faction else ""
