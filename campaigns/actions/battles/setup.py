"""Setting battles up, and settling them without a result."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied

from campaigns.access import Viewer
from campaigns.actions import notices
from campaigns.actions.battles import lineup
from campaigns.actions.battles.creating import NewBattle, create_battles
from campaigns.actions.battles.dropping_out import begin_if_accepted, drop_out
from campaigns.actions.battles.impartiality import make_final, note_access
from campaigns.actions.orders.mustering import dismiss, empty_envelope, renew_known_levies
from campaigns.actions.references import matchup, seat_ref, warlord_ref, warlord_refs
from campaigns.actions.rounds import byes
from campaigns.actions.rounds.lifecycle import add_round, close_finished_rounds, current_round, latest_open
from campaigns.actions.transaction import Act, writing
from campaigns.models import Battle, Participant, Result, Round, Seat
from campaigns.models.battles import Status
from campaigns.notifications.club_notices import BattleSettled
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.rounds.pairings import heads_by_seat
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.results.report import Outcome, other_side
from campaigns.text.events.battles import (
    BattleCalledOff,
    ChallengeAccepted,
    ChallengeDeclined,
    ChallengeWithdrawn,
    DroppedByDeclining,
    DroppedByRuling,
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
    if not second and (first_allies or second_allies):
        message = "A house warlord fights only one against one. Choose a player’s warlord, or name no allies."
        raise refusal("house-and-allies", message)
    defenders = [second, *second_allies] if second else []
    wanted = NewBattle([first, *first_allies], defenders, steward)
    [fight] = create_battles(act, round_, [wanted], heads_by_seat(act.campaign), challenge=challenge)
    return fight


def challenge(*, by: Viewer, rival: Seat, own_allies: Sequence[Seat] = (), rival_allies: Sequence[Seat] = ()) -> Battle:
    """Everyone whom he names, on either side, is asked for his own answer."""
    with writing(by) as act:
        refuse_if(obstacles.to_challenge(act.by))
        for seat in (rival, *own_allies, *rival_allies):
            if act.seat(seat).status == Seat.Status.RESTING:
                raise refusal("resting", f"{seat.name} is resting.")
        round_ = latest_open(act) or add_round(act)
        fight = set_up(
            act, round_, act.by.member(), rival, challenge=True, first_allies=own_allies, second_allies=rival_allies
        )
        return fight.battle


def answer_challenge(*, by: Viewer, battle: Battle, accept: bool, seat: Seat | None = None) -> None:
    """Each who was invited accepts or declines; the challenger can only withdraw.

    `seat` says whom an organizer answers for, where it could be one of several.
    """
    with writing(by) as act:
        fight = act.fight(battle)
        participant = _answering(act, fight, seat)
        if participant == fight.challenger and accept:
            raise PermissionDenied("This challenge is not yours to answer.")
        if fight.battle.status != Status.CHALLENGE:
            raise refusal("answered", "This challenge has been answered.")
        if accept:
            _accept(act, fight, participant)
        else:
            _decline(act, fight, participant)


def _answering(act: Act, fight: Fight, seat: Seat | None) -> Participant:
    candidates = [each for each in fight.answerable_by(act.by) if not seat or each.seat_id == seat.pk]
    if len(candidates) == 1:
        return candidates[0]
    fight.require_not_dropped(seat or act.by.member())
    raise PermissionDenied("This challenge is not yours to answer.")


def _accept(act: Act, fight: Fight, participant: Participant) -> None:
    if participant.has_accepted and fight.yet_to_accept:
        return  # The same answer again, as a second press sends it.
    participant.has_accepted = True
    participant.save(update_fields=["has_accepted"])
    begin_if_accepted(act, fight)
    act.record(ChallengeAccepted(by=act.actor, battle=matchup(fight)), fight=fight)


def _decline(act: Act, fight: Fight, participant: Participant) -> None:
    if participant.may_drop_out:
        declined = DroppedByDeclining(by=act.actor, warlord=warlord_ref(participant), seat=seat_ref(participant.seat))
        drop_out(act, fight, participant, declined)
    else:
        ended = ChallengeWithdrawn if participant == fight.challenger else ChallengeDeclined
        abandon(act, fight, ended(by=act.actor, battle=matchup(fight)))


def act_for(*, by: Viewer, participant: Participant) -> None:
    """Go on record as giving the orders of a seat that no one has claimed."""
    with writing(by, organizer=True) as act:
        fight = unsettled(act, participant.battle)
        participant = fight.reloaded(participant)
        if not participant.seat.is_unclaimed:
            raise refusal("seat-claimed", f"{participant.seat.name} gives their own orders.")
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


def drop_warlord(*, by: Viewer, participant: Participant, reason: str, version: str) -> None:
    """Take one warlord out of a battle in which he has an ally. If the rest have all sealed, it is revealed."""
    with writing(by, organizer=True) as act:
        fight = unsettled(act, participant.battle, version)
        participant = fight.reloaded(participant)
        refuse_if(obstacles.to_drop(fight))
        if not participant.may_drop_out:
            message = f"The battle cannot go on without {participant.warlord.name}. Award a forfeit, or call it off."
            raise refusal("last-of-side", message)
        dropped = DroppedByRuling(
            by=act.actor, warlord=warlord_ref(participant), seat=seat_ref(participant.seat), reason=reason
        )
        drop_out(act, fight, participant, dropped)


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
    lineup.close_gaps(fight)
    Result.objects.filter(battle=fight.battle).update(current=False)
    fight.battle.status = status
    fight.battle.settled_at = act.now
    fight.battle.overdue = False
    act.record(why, fight=fight, as_ruling=as_ruling)
    if status == Status.FORFEIT:
        notices.announce(act, BattleSettled(), fight)
    renew_known_levies(act, fight.participants)
    if status == Status.CALLED_OFF:
        for participant in fight.participants:
            byes.restore_bye(act, participant)
    close_finished_rounds(act)
