"""A battle as a dispatch or a picture tells it."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, NamedTuple

from campaigns.models import Participant, Warlord
from campaigns.models.battles import DECIDED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import Fight
from campaigns.queries.warlords.families import Families, ListedWarlord, player_beside
from campaigns.rules.results.report import SIDES, Outcome
from campaigns.text.dispatch import Fighter, Meeting, NewsItem, ShownWarlord

_BATTLE_COLUMNS = (
    "battle__number",
    "battle__status",
    "battle__moment",
    "battle__given_name",
    "battle__name_from_spoils",
    "battle__round__number",
    "battle__round__name",
)
_PARTICIPANT_COLUMNS = ("warlord", "seat", "side", "outcome", "fate", "honor")


class ToldParticipant(NamedTuple):
    shown: ShownWarlord
    # Both are primary keys.
    warlord: int
    seat: int
    side: int
    outcome: str
    fate: str
    honor: int | None

    @property
    def has_won(self) -> bool:
        return self.outcome == Outcome.WIN


class ToldBattle(NamedTuple):
    participants: list[ToldParticipant]
    number: int
    status: str
    moment: int | None
    given_name: str
    name_from_spoils: str
    round: int
    round_name: str

    @property
    def name(self) -> str:
        return self.given_name or self.name_from_spoils

    def on_side(self, side: int) -> list[ToldParticipant]:
        return [participant for participant in self.participants if participant.side == side]


def battles_to_tell(families: Families, round_number: int) -> list[ToldBattle]:
    """Those of a round and of the next, in order."""
    shown = {key: shown_warlord(warlord, warlord.player) for key, warlord in families.warlords.items()}
    rows = _participant_rows(families.campaign.pk, round_number, round_number + 1)
    battles = []
    for battle_fields, of_battle in groupby(rows, key=lambda row: row[: len(_BATTLE_COLUMNS)]):
        lineup = [row[len(_BATTLE_COLUMNS) :] for row in of_battle]
        # A battle that has just been set up may have a warlord who is newer than `families`.
        if all(warlord in shown for warlord, *_ in lineup):
            participants = [ToldParticipant(shown[fields[0]], *fields) for fields in lineup]
            battles.append(ToldBattle(participants, *battle_fields))
    return battles


@prepared
def _participant_rows(campaign: int, round_number: int, next_round_number: int) -> Iterable[tuple[Any, ...]]:
    participants = Participant.objects.filter(
        battle__round__campaign=campaign, battle__round__number__range=(round_number, next_round_number)
    )
    return participants.order_by("battle__number", "index").values_list(*_BATTLE_COLUMNS, *_PARTICIPANT_COLUMNS)


def battle_to_tell(fight: Fight) -> ToldBattle:
    battle = fight.battle
    return ToldBattle(
        participants=[_told_participant(participant) for participant in fight.participants],
        number=battle.number,
        status=battle.status,
        moment=battle.moment,
        given_name=battle.given_name,
        name_from_spoils=battle.name_from_spoils,
        round=battle.round.number,
        round_name=battle.round.name,
    )


def _told_participant(each: Participant) -> ToldParticipant:
    shown = shown_warlord(each.warlord, each.seat.name)
    return ToldParticipant(shown, each.warlord_id, each.seat_id, each.side, each.outcome, each.fate, each.honor)


def shown_warlord(warlord: ListedWarlord | Warlord, player: str) -> ShownWarlord:
    return ShownWarlord(warlord.number, warlord.name, warlord.arms, player_beside(warlord.name, player))


def news_item(warlord: ListedWarlord, sentence: str) -> NewsItem:
    return NewsItem(shown_warlord(warlord, warlord.player), sentence)


def pairing(battle: ToldBattle) -> Meeting:
    """Who meets whom, and nothing of how it went. A name that comes from the spoils would tell that."""
    first, second = ([Fighter(each.shown) for each in battle.on_side(side)] for side in SIDES)
    return Meeting(battle.number, battle.given_name, first, second)


def meeting(battle: ToldBattle, forfeit_pay: Mapping[int, int] | None = None) -> Meeting:
    """`forfeit_pay` is by seat. A result that is not confirmed is not told."""
    if battle.status not in DECIDED:
        return pairing(battle)
    is_forfeit = battle.status == Status.FORFEIT

    def fighter(participant: ToldParticipant) -> Fighter:
        if not is_forfeit:
            return Fighter(participant.shown, participant.honor, participant.fate)
        return Fighter(participant.shown, (forfeit_pay or {}).get(participant.seat) if participant.has_won else None)

    first, second = sorted(map(battle.on_side, SIDES), key=lambda side: not side[0].has_won)
    return Meeting(
        number=battle.number,
        name=battle.name,
        first=list(map(fighter, first)),
        second=list(map(fighter, second)),
        is_settled=True,
        has_winner=first[0].has_won,
        is_forfeit=is_forfeit,
    )
