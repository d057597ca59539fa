"""What follows when a result counts: outcomes, honor, ransoms and heirs. Callers check access."""

from collections.abc import Callable

from campaigns.actions import notices
from campaigns.actions.ledger.posting import post
from campaigns.actions.orders.mustering import dismiss
from campaigns.actions.realm import holdings
from campaigns.actions.references import warlord_ref
from campaigns.actions.rounds.lifecycle import close_finished_rounds
from campaigns.actions.solo.conquest import end_if_conquered
from campaigns.actions.table_mode.ambush_springing import count_as_sprung
from campaigns.actions.transaction import Act
from campaigns.actions.warlords import succession
from campaigns.models import Participant, Result
from campaigns.models.battles import Status
from campaigns.notifications.club_notices import BattleSettled
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.participant_results import ParticipantResult, participant_results
from campaigns.rules.ledger import Cause, Combatant, Fought
from campaigns.rules.results.report import Fate, Report
from campaigns.text.events.results import BattleFought, Earnings, HonorLostByDeath, RansomPaid, ResultInBrief

# Makes the event that tells of a result, given its `result`.
Confirmation = Callable[..., BattleFought]


def sum_up(act: Act, fight: Fight, report: Report) -> ResultInBrief:
    """Mark the battle as fought and note the outcome on its participants."""
    count_as_sprung(act, fight, report)
    for participant, summary in zip(fight.participants, participant_results(fight, report), strict=True):
        for name, value in summary._asdict().items():
            setattr(participant, name, value)
        participant.save(update_fields=ParticipantResult._fields)
    dismiss(fight)
    battle = fight.battle
    battle.status = Status.CONFIRMED
    battle.overdue = False
    battle.referred = False
    battle.settled_at = battle.settled_at or act.now
    battle.moment = battle.moment or act.next_moment()
    return ResultInBrief(winner=report.winner, earnings=[_earnings(each) for each in fight.participants])


def _earnings(participant: Participant) -> Earnings:
    return Earnings(
        warlord=warlord_ref(participant),
        side=participant.side,
        fate=Fate(participant.fate),
        honor=participant.honor or 0,
        held=bool(participant.held),
    )


def _combatant(participant: Participant) -> Combatant:
    seat = None if participant.seat.is_house else participant.seat_id
    return Combatant(seat, participant.honor or 0, Fate(participant.fate), participant.captor)


def leaves_heir(fight: Fight, participant: Participant, fate: str) -> bool:
    return fate == Fate.KILLED and not participant.seat.is_house and not fight.rules.event


def confirm(act: Act, fight: Fight, current: Result, how: Confirmation = BattleFought) -> None:
    """Make the current revision count."""
    battle = fight.battle
    result = sum_up(act, fight, current.report)
    holdings.after_battle(act, fight)
    act.record(how(result=result), fight=fight)
    fought = Fought(battle.moment or 0, fight.rules, tuple(map(_combatant, fight.participants)))
    for posting in post(act, fought, battle=battle, result=current, round=battle.round.number):
        if posting.cause == Cause.RANSOM_PAID:
            captive = fight.of_seat(posting.seat)
            assert captive.captor is not None
            captor = fight.participants[captive.captor]
            paid = RansomPaid(captive=warlord_ref(captive), captor=warlord_ref(captor), ransom=-posting.spend)
            act.record(paid, fight=fight)
        elif posting.cause == Cause.DEATH and posting.earned:
            fallen = fight.of_seat(posting.seat)
            act.record(HonorLostByDeath(warlord=warlord_ref(fallen), honor=-posting.earned), fight=fight)
    for participant in fight.participants:
        if leaves_heir(fight, participant, participant.fate):
            succession.bury(act, fight, participant)
    notices.announce(act, BattleSettled(), fight)
    if battle.round.number < act.campaign.round_number:
        close_finished_rounds(act)
    end_if_conquered(act)
