"""A battle as a dispatch or a picture tells it."""

from collections.abc import Iterable, Mapping

from campaigns.models import Campaign, Participant, Warlord
from campaigns.models.battles import Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight, assembled
from campaigns.queries.bulk import grouped
from campaigns.rules.results.report import SIDES
from campaigns.text.dispatch import Fighter, Meeting, ShownWarlord

_TOLD_FIELDS = (
    *("index", "side", "seat", "warlord", "outcome", "fate", "honor"),
    *("battle__number", "battle__status", "battle__moment", "battle__given_name", "battle__name_from_spoils"),
    *("battle__round__number", "battle__round__name"),
)


def fights_to_tell(campaign: Campaign, round_number: int, warlords: Mapping[int, Warlord]) -> list[Fight]:
    """Those of a round and of the next, with only the fields that a dispatch tells. `warlords` is by primary key."""
    participants = _participants(campaign.pk, round_number, round_number + 1)
    for participant in participants:
        # A battle that has just been set up may have a warlord who is newer than `warlords`.
        participant.warlord = warlords.get(participant.warlord_id) or participant.warlord
        participant.seat = participant.warlord.seat
    return [assembled(tuple(lineup), campaign) for lineup in grouped(participants, "battle_id").values()]


@prepared
def _participants(campaign: int, round_number: int, next_round_number: int) -> Iterable[Participant]:
    participants = Participant.objects.filter(
        battle__round__campaign=campaign, battle__round__number__range=(round_number, next_round_number)
    )
    return participants.select_related("battle__round").only(*_TOLD_FIELDS).order_by("battle__number", "index")


def shown_warlord(warlord: Warlord, player: str) -> ShownWarlord:
    return ShownWarlord(warlord.number, warlord.name, warlord.arms, player)


def pairing(fight: Fight) -> Meeting:
    """Who meets whom, and nothing of how it went. A name that comes from the spoils would tell that."""
    first, second = (
        [Fighter(shown_warlord(each.warlord, each.seat.name)) for each in fight.on_side(side)] for side in SIDES
    )
    return Meeting(fight.battle.number, fight.battle.given_name, first, second)


def meeting(fight: Fight, forfeit_pay: Mapping[int, int] | None = None) -> Meeting:
    """`forfeit_pay` is by seat. A result that is not confirmed is not told."""
    battle = fight.battle
    if battle.status not in (Status.CONFIRMED, Status.FORFEIT):
        return pairing(fight)
    is_forfeit = battle.status == Status.FORFEIT

    def fighter(participant: Participant) -> Fighter:
        warlord = shown_warlord(participant.warlord, participant.seat.name)
        if not is_forfeit:
            return Fighter(warlord, participant.honor, participant.fate)
        return Fighter(warlord, (forfeit_pay or {}).get(participant.seat_id) if participant.has_won else None)

    first, second = sorted(map(fight.on_side, SIDES), key=lambda side: not side[0].has_won)
    return Meeting(
        number=battle.number,
        name=battle.name,
        first=list(map(fighter, first)),
        second=list(map(fighter, second)),
        is_settled=True,
        has_winner=first[0].has_won,
        is_forfeit=is_forfeit,
    )
