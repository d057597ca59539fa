"""Creating battles. One and a whole round's take the same path, and the same number of queries."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from campaigns.actions import notices
from campaigns.actions.battles import lineup
from campaigns.actions.orders.mustering import renew_known_levies
from campaigns.actions.realm.drawing import draw_after_commit
from campaigns.actions.references import matchup, seat_ref
from campaigns.actions.scenarios.staging import take_round_scenario
from campaigns.actions.transaction import Act, next_numbers
from campaigns.actions.warlords.house import house_warlord
from campaigns.models import Battle, ChronicleEntry, Participant, Round, Seat, Warlord
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight, lined_up
from campaigns.rules.refusal import refusal
from campaigns.text.events.base import HistoryEvent
from campaigns.text.events.battles import BattleArranged, ChallengeMade


class NewBattle(NamedTuple):
    """Who is to fight, leaders first. With no `defenders` it is against a house warlord, whom `steward` moves."""

    attackers: Sequence[Seat]
    defenders: Sequence[Seat] = ()
    steward: Seat | None = None
    # Whether the attacker fights it in place of a bye.
    replaces_bye: bool = False


class _Sides(NamedTuple):
    attackers: list[Warlord]
    defenders: list[Warlord]
    steward: Seat | None
    replaces_bye: bool


def create_battles(
    act: Act, round_: Round, planned: Sequence[NewBattle], living: Mapping[int, Warlord], *, challenge: bool = False
) -> list[Fight]:
    """No seat may be in two of the `planned` battles. `living` is the campaign's `heads_by_seat`."""
    if not planned:
        return []
    ahead = lineup.lineups_ahead(round_)
    checked = [_checked(act, wanted, living, ahead) for wanted in planned]
    numbers = next_numbers(act, "battles", len(checked))
    created = [
        _unsaved_fight(act, round_, number, sides, challenge=challenge)
        for number, sides in zip(numbers, checked, strict=True)
    ]
    take_round_scenario(round_, created)
    entries = [
        act.entry(_announcement(fight, sides.steward), fight=fight)
        for fight, sides in zip(created, checked, strict=True)
    ]
    participants = [participant for fight in created for participant in fight.participants]
    Battle.objects.bulk_create(fight.battle for fight in created)
    Participant.objects.bulk_create(participants)
    ChronicleEntry.objects.bulk_create(entries)
    renew_known_levies(act, participants)
    draw_after_commit(act)
    if not challenge:
        notices.notify_all(act, "orders", created)
    return created


def available(seat: Seat, living: Mapping[int, Warlord]) -> Warlord:
    """The seat's warlord from among the `living`, if he can be given a battle or a bye."""
    warlord = living.get(seat.pk)
    if not warlord:
        raise refusal("no-warlord", f"{seat.name} has no warlord yet.")
    if warlord.seat.has_left:
        raise refusal("has-left", f"{seat.name} has left the campaign.")
    return warlord


def _checked(act: Act, wanted: NewBattle, living: Mapping[int, Warlord], ahead: set[lineup.Lineup]) -> _Sides:
    attackers = [available(seat, living) for seat in wanted.attackers]
    defenders = [available(seat, living) for seat in wanted.defenders]
    lineup.require_sound(attackers, defenders)
    lineup.require_rival_in_duel(attackers, defenders)
    lineup.require_no_twin(ahead, attackers, defenders)
    steward = None if defenders else _steward(act, attackers[0].seat, wanted.steward)
    return _Sides(attackers, defenders, steward, wanted.replaces_bye)


def _unsaved_fight(act: Act, round_: Round, number: int, sides: _Sides, *, challenge: bool) -> Fight:
    battle = Battle(
        campaign=act.campaign,
        round=round_,
        number=number,
        status=Status.CHALLENGE if challenge else Status.ORDERS,
        is_outside_draw=challenge,
    )
    _take_deadlines(act, battle)
    leader = sides.attackers[0]
    fight = lined_up(battle, (sides.attackers, sides.defenders or [house_warlord(act, leader)]))
    for participant in fight.participants:
        participant.steward = _mover(participant.seat, leader.seat, sides.steward)
        participant.has_accepted = not challenge or participant.index == 0
    fight.participants[0].replaces_bye = sides.replaces_bye
    return fight


def _mover(seat: Seat, first: Seat, steward: Seat | None) -> Seat | None:
    """Who moves the figures of a warlord whom the site plays. A rival's are moved by the player who meets him."""
    if seat.is_rival:
        return first
    return steward if seat.is_house else None


def _announcement(fight: Fight, steward: Seat | None) -> HistoryEvent:
    attackers, defenders = matchup(fight).root
    if fight.battle.status == Status.CHALLENGE:
        return ChallengeMade(challengers=attackers, challenged=defenders)
    return BattleArranged(attackers=attackers, defenders=defenders, steward=seat_ref(steward) if steward else None)


def _steward(act: Act, player: Seat, steward: Seat | None) -> Seat:
    """Someone else answers for the house, unless the player is alone in his campaign."""
    if not act.campaign.seats.filter(is_house=False).exclude(pk=player.pk).exists():
        return player
    if steward and steward.pk != player.pk:
        steward = act.seat(steward)
        if steward.status != Seat.Status.REMOVED:
            return steward
    raise refusal("needs-steward", "Name another player to move the house warlord’s figures and confirm the result.")


def _take_deadlines(act: Act, battle: Battle) -> None:
    """A battle takes those deadlines of its round that are still ahead, once the round has been published."""
    round_ = battle.round
    if not round_.is_paired:
        return
    battle.orders_due = round_.orders_due if round_.orders_due and round_.orders_due > act.now else None
    battle.play_due = round_.play_due if round_.play_due and round_.play_due > act.now else None
    battle.confirm_days = round_.confirm_days
