"""Setting battles up, and settling them without a result."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions import notices
from campaigns.actions.battles.impartiality import make_final, note_access
from campaigns.actions.orders.mustering import dismiss, renew_known_levies
from campaigns.actions.references import matchup, seat_ref, warlord_refs
from campaigns.actions.rounds import byes
from campaigns.actions.rounds.lifecycle import add_round, close_finished_rounds, current_round, latest_open
from campaigns.actions.transaction import Act, next_number, writing
from campaigns.actions.warlords.house import house_warlord
from campaigns.actions.warlords.succession import empty_envelope
from campaigns.models import Battle, Participant, Result, Round, Seat, Warlord
from campaigns.models.battles import UNREVEALED, Status
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, assembled
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.results.report import Outcome, other_side
from campaigns.text.events.base import HistoryEvent
from campaigns.text.events.battles import (
    BattleArranged,
    BattleCalledOff,
    ChallengeAccepted,
    ChallengeDeclined,
    ChallengeMade,
    ChallengeWithdrawn,
    ForfeitAwarded,
    ProxyDeclared,
    Unfought,
)


def arrange_battle(
    *,
    by: Viewer,
    first: Seat,
    second: Seat | None,
    steward: Seat | None = None,
    first_allies: Sequence[Seat] = (),
    second_allies: Sequence[Seat] = (),
) -> Battle:
    """Add a battle to the round in play. With no `second` it is against a house warlord, whom `steward` moves."""
    with writing(by, organizer=True) as act:
        fight = set_up(
            act, current_round(act), first, second, steward, first_allies=first_allies, second_allies=second_allies
        )
        byes.replace_byes(act, fight)
        return fight.battle


def available(act: Act, seat: Seat) -> Warlord:
    warlord = act.campaign.warlords.filter(seat=seat.pk, heads_line=True).select_related("seat").first()
    if not warlord:
        raise refusal("no-warlord", f"{seat.name} has no warlord yet.")
    if warlord.seat.has_left:
        raise refusal("has-left", f"{seat.name} has left the campaign.")
    return warlord


def set_up(
    act: Act,
    round_: Round,
    first: Seat,
    second: Seat | None,
    steward: Seat | None = None,
    *,
    challenge: bool = False,
    first_allies: Sequence[Seat] = (),
    second_allies: Sequence[Seat] = (),
) -> Fight:
    """`first` leads side 0, and `second` side 1."""
    if second and first.pk == second.pk:
        raise refusal("same-warlord", "A warlord cannot fight himself.")
    attacker = available(act, first)
    if _is_already_arranged(round_, first, second):
        raise refusal("already-arranged", f"{attacker.name} already has that battle ahead of him this round.")
    steward = None if second else _steward(act, first, steward)
    defender = available(act, second) if second else house_warlord(act, attacker)
    lineup = [(0, attacker), *((0, available(act, ally)) for ally in first_allies)]
    lineup += [(1, defender), *((1, available(act, ally)) for ally in second_allies)]
    battle = Battle.objects.create(
        campaign=act.campaign,
        round=round_,
        number=next_number(act, "battles"),
        status=Status.CHALLENGE if challenge else Status.ORDERS,
        is_challenge=challenge,
    )
    _take_deadlines(act, battle)
    participants = tuple(
        Participant.objects.create(
            battle=battle,
            index=index,
            side=side,
            seat=warlord.seat,
            warlord=warlord,
            steward=steward if warlord.seat.is_house else None,
            has_accepted=not challenge or index == 0,
        )
        for index, (side, warlord) in enumerate(lineup)
    )
    fight = assembled(participants, act.campaign)
    act.record(_announcement(fight, steward), fight=fight)
    renew_known_levies(act, fight)
    if not challenge:
        notices.notify(act, "orders", fight, fight.participants)
    return fight


def _is_already_arranged(round_: Round, first: Seat, second: Seat | None) -> bool:
    ahead = Participant.objects.filter(seat=first.pk, battle__round=round_, battle__status__in=UNREVEALED)
    if second:
        return ahead.filter(battle__participants__seat=second.pk).exists()
    return ahead.filter(battle__participants__seat__is_house=True).exists()


def _announcement(fight: Fight, steward: Seat | None) -> HistoryEvent:
    attackers, defenders = matchup(fight).root
    if fight.battle.is_challenge:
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


def challenge(*, by: Viewer, rival: Seat) -> Battle:
    with writing(by) as act:
        refuse_if(obstacles.to_challenge(act.by))
        if act.seat(rival).status == Seat.Status.RESTING:
            raise refusal("resting", f"{rival.name} is resting.")
        round_ = latest_open(act) or add_round(act)
        return set_up(act, round_, act.by.member(), rival, challenge=True).battle


def answer_challenge(*, by: Viewer, battle: Battle, accept: bool) -> None:
    """The challenged accepts or declines; the challenger can only withdraw."""
    with writing(by) as act:
        fight = act.fight(battle)
        challenged = fight.challenged
        is_challenger = act.by.holds(fight.challenger.seat_id)
        answers = act.by.holds(challenged.seat_id) or (act.by.may_manage(challenged.seat) and not is_challenger)
        withdraws = is_challenger and not accept
        if not answers and not withdraws:
            raise PermissionDenied("This challenge is not yours to answer.")
        if fight.battle.status != Status.CHALLENGE:
            raise refusal("answered", "This challenge has been answered.")
        if not accept:
            ended = ChallengeDeclined if answers else ChallengeWithdrawn
            abandon(act, fight, ended(by=act.actor, battle=matchup(fight)))
            return
        challenged.has_accepted = True
        challenged.save(update_fields=["has_accepted"])
        fight.battle.status = Status.ORDERS
        act.record(ChallengeAccepted(by=act.actor, battle=matchup(fight)), fight=fight)
        notices.notify(act, "orders", fight, fight.participants)


def act_for(*, by: Viewer, participant: Participant) -> None:
    """Go on record as giving the orders of a seat that no one has claimed."""
    with writing(by, organizer=True) as act:
        fight = unsettled(act, participant.battle)
        participant = fight.participants[participant.index]
        if not participant.seat.is_unclaimed:
            raise refusal("seat-claimed", f"{participant.seat.name} gives his own orders.")
        make_final(act, fight)
        note_access(act, fight, participant)
        participant.by_proxy = True
        participant.save()
        act.record(ProxyDeclared(by=act.actor, seat=seat_ref(participant.seat)), fight=fight)


def unsettled(act: Act, battle: Battle, version: str | None = None) -> Fight:
    fight = act.fight(battle, version)
    refuse_if(obstacles.to_settle(fight.battle))
    return fight


def call_off(*, by: Viewer, battle: Battle, reason: str, version: str) -> None:
    with writing(by, organizer=True) as act:
        fight = unsettled(act, battle, version)
        abandon(act, fight, BattleCalledOff(by=act.actor, battle=matchup(fight), reason=reason))


def award_forfeit(*, by: Viewer, battle: Battle, winner: int, reason: str, version: str) -> None:
    with writing(by, organizer=True) as act:
        fight = unsettled(act, battle, version)
        refuse_if(obstacles.to_forfeit(fight.battle))
        winners = warlord_refs(fight.on_side(winner))
        losers = warlord_refs(fight.on_side(other_side(winner)))
        forfeit(act, fight, winner, ForfeitAwarded(by=act.actor, winners=winners, losers=losers, reason=reason))


def abandon(act: Act, fight: Fight, why: Unfought, *, as_ruling: bool = False) -> None:
    _settle_unfought(act, fight, Status.CALLED_OFF, why, as_ruling=as_ruling)


def forfeit(act: Act, fight: Fight, winner: int, why: Unfought, *, as_ruling: bool = False) -> None:
    """`winner` is a side."""
    for participant in fight.participants:
        participant.outcome = Outcome.of(participant.side, winner)
    _settle_unfought(act, fight, Status.FORFEIT, why, as_ruling=as_ruling)


def _settle_unfought(act: Act, fight: Fight, status: Status, why: Unfought, *, as_ruling: bool) -> None:
    for participant in fight.participants:
        if fight.battle.is_revealed:
            participant.save()
        else:
            empty_envelope(participant)
    dismiss(fight)
    Result.objects.filter(battle=fight.battle).update(current=False)
    fight.battle.status = status
    fight.battle.settled_at = act.now
    fight.battle.overdue = False
    act.record(why, fight=fight, as_ruling=as_ruling)
    renew_known_levies(act, fight)
    if status == Status.CALLED_OFF:
        byes.restore_byes(act, fight)
    close_finished_rounds(act)
