"""What follows when a result counts: outcomes, honor, ransoms and heirs. Callers check access."""

from campaigns.actions.ledger.posting import post
from campaigns.actions.orders.mustering import dismiss
from campaigns.actions.rounds.lifecycle import close_finished_rounds
from campaigns.actions.table_mode.ambush_springing import count_as_sprung
from campaigns.actions.transaction import Act, Kind
from campaigns.actions.warlords import succession
from campaigns.models import Participant, Result
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.summing_up import Summation, summations
from campaigns.rules.ledger import Cause, Combatant, Fought
from campaigns.rules.results.report import Fate, Report, other_side


def sum_up(act: Act, fight: Fight, report: Report) -> str:
    """Mark the battle as fought and note the outcome on its participants. Returns it in words."""
    count_as_sprung(act, fight, report)
    gains = []
    for participant, summation in zip(fight.participants, summations(fight, report), strict=True):
        for name, value in summation._asdict().items():
            setattr(participant, name, value)
        participant.save(update_fields=Summation._fields)
        halved = "" if summation.held else ", halved for not holding"
        gains.append(f"{participant.warlord.name} earned {summation.honor} honor{halved}")
    dismiss(fight)
    battle = fight.battle
    battle.status = Status.CONFIRMED
    battle.overdue = battle.referred = False
    battle.settled_at = battle.settled_at or act.now
    battle.moment = battle.moment or act.next_moment()
    if report.winner is None:
        outcome = f"{fight.names_on(0)} and {fight.names_on(1)} fought to a draw"
    else:
        outcome = f"{fight.names_on(report.winner)} defeated {fight.names_on(other_side(report.winner))}"
    return f"{outcome}. {'; '.join(gains)}."


def _combatant(participant: Participant) -> Combatant:
    seat = None if participant.seat.is_house else participant.seat_id
    return Combatant(seat, participant.honor or 0, Fate(participant.fate), participant.captor)


def leaves_heir(fight: Fight, participant: Participant, fate: str) -> bool:
    return fate == Fate.KILLED and not participant.seat.is_house and not fight.rules.event


def confirm(act: Act, fight: Fight, current: Result, how: str) -> None:
    """Make the current revision count. `how` ends its line in the chronicle."""
    battle = fight.battle
    act.record(Kind.RESULT, f"{sum_up(act, fight, current.report)} {how}".strip(), fight=fight)
    fought = Fought(battle.moment or 0, fight.rules, tuple(map(_combatant, fight.participants)))
    for posting in post(act, fought, battle=battle, result=current, round=battle.round.number):
        if posting.cause == Cause.RANSOM_PAID:
            captive = fight.of_seat(posting.seat)
            assert captive.captor is not None
            captor = fight.participants[captive.captor]
            text = f"{captive.warlord.name} paid {captor.warlord.name} a ransom of {-posting.spend}."
            act.record(Kind.HONOR, text, fight=fight)
        elif posting.cause == Cause.DEATH and posting.earned:
            fallen = fight.of_seat(posting.seat)
            text = f"The death of {fallen.warlord.name} cost his line {-posting.earned} honor."
            act.record(Kind.HONOR, text, fight=fight, seats=[posting.seat])
    for participant in fight.participants:
        if leaves_heir(fight, participant, participant.fate):
            succession.bury(act, fight, participant)
    if battle.round.number < act.campaign.round_number:
        close_finished_rounds(act)
