"""Games that were played without the site: who may record one, and which battles it could be."""

from collections.abc import Sequence
from datetime import date

from django.db.models import QuerySet

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Battle, Campaign, Warlord
from campaigns.models.battles import Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, fight_numbered, fights, lined_up, unsettled_fights_of
from campaigns.rules.refusal import Problem

# The warlords of side 0, and those of side 1.
Sides = Sequence[Sequence[Warlord]]
_STANDING = (Status.REPORTED, Status.DISPUTED, Status.CONFIRMED)


def today(campaign: Campaign) -> date:
    return ambient.now().astimezone(campaign.zone).date()


def may_record_any(viewer: Viewer) -> bool:
    """Whether he can record a game that no one arranged. Players can where they may start their own battles."""
    campaign = viewer.campaign
    is_playing = viewer.seat is not None and not viewer.seat.has_left
    return campaign.is_running and (viewer.is_organizer or (is_playing and campaign.pickup_games))


def obstacle_to_recording(viewer: Viewer, fight: Fight, *, is_arranged: bool) -> Problem | None:
    if ended := obstacles.to_play(viewer.campaign):
        return ended
    if not (viewer.is_organizer or fight.speaks_for(viewer)):
        return Problem("not-his-game", "Only its players, or an organizer, can record a game.")
    if is_arranged:
        return None
    if not may_record_any(viewer):
        return Problem("not-arranged", "In this campaign only an organizer can record a game that was not arranged.")
    for warlord in (participant.warlord for participant in fight.participants):
        if warlord.seat.is_house:
            return Problem("house-warlord", f"{warlord.name} is a house warlord, made for one battle only.")
        if not warlord.heads_line:
            return Problem("died-since", f"{warlord.name} has died. An organizer can give honor for that game.")
        if warlord.seat.has_left:
            return Problem("has-left", f"{warlord.seat.name} has left the campaign.")
    return None


def draft_game(campaign: Campaign, sides: Sides) -> Fight:
    """A recorded game that is not stored yet."""
    draft = lined_up(Battle(campaign=campaign), sides)
    make_recorded(draft, today(campaign))
    return draft


def make_recorded(fight: Fight, played_on: date) -> None:
    """Nothing is saved. The stances only hold places for those that the report gives."""
    fight.battle.played_on = played_on
    fight.battle.fate_pays_once = True
    for participant in fight.participants:
        participant.stance = fight.rules.stances[0].key


def battle_between(draft: Fight, number: int) -> Fight | None:
    """The battle of that number between the same sides, even if a first press has settled it already."""
    fight = fight_numbered(draft.battle.campaign, number)
    return fight if fight and has_sides(fight, draft.warlords_by_side) else None


def has_sides(fight: Fight, sides: Sides) -> bool:
    """In any order."""
    return set(map(frozenset, fight.warlords_by_side)) == set(map(frozenset, sides))


def unsettled_between(campaign: Campaign, sides: Sides) -> list[Fight]:
    return [fight for fight in unsettled_fights_of(campaign, sides[0][0].seat_id) if has_sides(fight, sides)]


def awaiting_orders(between: Sequence[Fight]) -> list[Fight]:
    """Those that a recorded game can settle."""
    return [fight for fight in between if fight.battle.status == Status.ORDERS]


def awaiting_result(between: Sequence[Fight]) -> Problem | None:
    """A game between the same warlords that has yet to count may be this very one, which must not count twice."""
    for fight in between:
        number = fight.battle.number
        if fight.battle.is_recorded:
            message = f"A game between these warlords is recorded already, as battle {number}. Finish that one first."
            return Problem("recorded-already", message, {"battle": number})
        if fight.battle.is_revealed:
            message = f"These warlords are on the table in battle {number}. Report and confirm its result first."
            return Problem("on-the-table", message, {"battle": number})
    return None


def recorded_on(campaign: Campaign, sides: Sides, played_on: date) -> list[Fight]:
    """Those that count, or may yet."""
    return [fight for fight in fights(campaign, played_on=played_on, status__in=_STANDING) if has_sides(fight, sides)]


def recorded_games_of(warlord: Warlord) -> QuerySet[Battle]:
    """Those that count, or may yet."""
    return Battle.objects.filter(participants__warlord=warlord, status__in=_STANDING).exclude(played_on=None)


def lineup_code(sides: Sides) -> str:
    """The warlords' numbers, for an address: `2-5v3`."""
    return "v".join("-".join(str(warlord.number) for warlord in side) for side in sides)


def sides_numbered(campaign: Campaign, numbers: Sequence[Sequence[int]]) -> Sides | None:
    found = campaign.warlords.filter(number__in=[each for side in numbers for each in side]).select_related("seat")
    by_number = {warlord.number: warlord for warlord in found}
    if any(number not in by_number for side in numbers for number in side):
        return None
    return [[by_number[number] for number in side] for side in numbers]
