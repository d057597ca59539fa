"""What follows when a result counts: outcomes, honor, ransoms and heirs. Callers check access."""

from campaigns.actions.ledger.posting import post
from campaigns.actions.rounds.lifecycle import close_finished_rounds
from campaigns.actions.table_mode.ambush_springing import count_as_sprung
from campaigns.actions.transaction import Act, Kind
from campaigns.actions.warlords import succession
from campaigns.models import Result, Side
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.ledger import Cause, Combatant, Fought
from campaigns.rules.orders import army
from campaigns.rules.results import honor
from campaigns.rules.results.report import Fate, Report


def sum_up(act: Act, fight: Fight, report: Report) -> str:
    """Mark the battle as fought and note the outcome on its sides. Returns it in words."""
    count_as_sprung(act, fight, report)
    fielded, battle = fight.fielded(), fight.battle
    sizes = [army.cost(own.domain, own.stands) for own in fielded]
    gains = []
    for side, award in zip(fight.sides, honor.awards(fight.rules, fielded, report), strict=True):
        side.outcome, side.fate = report.outcome(side.index), report.accounts[side.index].fate
        side.held, side.honor, side.underdog = award.held, award.honor, sizes[side.index] < sizes[1 - side.index]
        side.mustered = False
        side.save(update_fields=["outcome", "fate", "held", "honor", "underdog", "mustered"])
        gains.append(
            f"{side.warlord.name} earned {award.honor} honor{'' if award.held else ', halved for not holding'}"
        )
    battle.status = Status.CONFIRMED
    battle.overdue = battle.referred = False
    battle.settled_at, battle.moment = battle.settled_at or act.now, battle.moment or act.next_moment()
    first, second = (own.name for own in (fielded[::-1] if report.winner == 1 else fielded))
    outcome = f"{first} and {second} fought to a draw" if report.winner is None else f"{first} defeated {second}"
    return f"{outcome}. {'; '.join(gains)}."


def leaves_heir(fight: Fight, side: Side, fate: str) -> bool:
    return fate == Fate.KILLED and not side.seat.is_house and not fight.rules.event


def confirm(act: Act, fight: Fight, current: Result, how: str) -> None:
    """Make the current revision count. `how` ends its line in the chronicle."""
    battle = fight.battle
    act.record(Kind.RESULT, f"{sum_up(act, fight, current.report)} {how}".strip(), fight=fight)
    sides = tuple(Combatant(None if s.seat.is_house else s.seat_id, s.honor or 0, Fate(s.fate)) for s in fight.sides)
    fought = Fought(battle.moment or 0, fight.rules, sides)
    for posting in post(act, fought, battle=battle, result=current, round=battle.round.number):
        if posting.cause == Cause.RANSOM_PAID:
            captive = fight.sides[fight.seat_ids.index(posting.seat)]
            text = f"{captive.warlord.name} paid {fight.enemy(captive).warlord.name} a ransom of {-posting.spend}."
            act.record(Kind.HONOR, text, fight=fight)
        elif posting.cause == Cause.DEATH and posting.earned:
            fallen = fight.sides[fight.seat_ids.index(posting.seat)]
            text = f"The death of {fallen.warlord.name} cost his line {-posting.earned} honor."
            act.record(Kind.HONOR, text, fight=fight, seats=[posting.seat])
    for side in fight.sides:
        if leaves_heir(fight, side, side.fate):
            succession.bury(act, fight, side)
    if battle.round.number < act.campaign.round_number:
        close_finished_rounds(act)
