"""Amending and voiding a result."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q

from campaigns.access import Viewer
from campaigns.actions import notices
from campaigns.actions.ledger.repairs import repairing
from campaigns.actions.references import matchup
from campaigns.actions.results.reporting import Springs, revise, spring
from campaigns.actions.results.settlement import leaves_heir, sum_up
from campaigns.actions.rounds import byes
from campaigns.actions.solo.conquest import end_if_conquered
from campaigns.actions.transaction import Act, writing
from campaigns.actions.warlords import succession
from campaigns.models import Battle, Participant, Result
from campaigns.models.battles import AT_TABLE, Status
from campaigns.notifications.club_notices import ResultCorrected
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.participant_results import ParticipantResult
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.results.report import Fate, Report
from campaigns.rules.words import listed
from campaigns.text.events.ledger import MarkedAmended, MarkedVoided, ResultAmended, ResultVoided


@contextmanager
def _correcting(by: Viewer, reason: str, *, as_debt: bool) -> Iterator[Act]:
    """The land that a correction moves can win a solo campaign."""
    with writing(by, organizer=True) as act:
        with repairing(act, reason, as_debt=as_debt):
            yield act
        end_if_conquered(act)


def amend_result(
    *,
    by: Viewer,
    battle: Battle,
    report: Report,
    reason: str,
    version: str,
    as_debt: bool = False,
    springs: Springs = (),
) -> None:
    """Replace a confirmed result, or give one to a revealed battle that was set aside."""
    with _correcting(by, reason, as_debt=as_debt) as act:
        fight = act.fight(battle, version)
        refuse_if(obstacles.to_amend(fight))
        if fight.battle.moment:
            for index, number in springs:
                spring(act, fight, fight.participants[index], number, ruled=True)
        if fight.battle.status == Status.CALLED_OFF and not fight.battle.is_outside_draw:
            byes.replace_byes(act, fight)
        revise(act, fight, report, reason=reason)
        _change_fates(act, fight, [account.fate for account in report.accounts])
        result = sum_up(act, fight, report)
        fight.battle.add_mark(MarkedAmended(by=act.actor, reason=reason))
        act.record(ResultAmended(by=act.actor, reason=reason, result=result), fight=fight)
        notices.announce(act, ResultCorrected(), fight)


def void_result(*, by: Viewer, battle: Battle, reason: str, version: str, as_debt: bool = False) -> None:
    """Strike out a confirmed result or a forfeit."""
    with _correcting(by, reason, as_debt=as_debt) as act:
        fight = act.fight(battle, version)
        refuse_if(obstacles.to_void(fight.battle))
        _change_fates(act, fight, ["" for _ in fight.participants])
        Participant.objects.filter(battle=fight.battle).update(**ParticipantResult()._asdict())
        Result.objects.filter(battle=fight.battle).update(current=False)
        fight.battle.status = Status.VOID
        fight.battle.add_mark(MarkedVoided(by=act.actor, reason=reason))
        act.record(ResultVoided(by=act.actor, battle=matchup(fight), reason=reason), fight=fight)
        notices.announce(act, ResultCorrected(), fight)


def _change_fates(act: Act, fight: Fight, fates: list[str]) -> None:
    for participant, fate in zip(fight.participants, fates, strict=True):
        was_dead = leaves_heir(fight, participant, participant.fate)
        is_dead = leaves_heir(fight, participant, fate)
        if was_dead and not is_dead:
            succession.restore(act, fight, participant)
        elif is_dead and not was_dead:
            _require_no_later_battle(fight, participant)
            succession.bury(act, fight, participant)


def _require_no_later_battle(fight: Fight, participant: Participant) -> None:
    fought = participant.warlord.participants.filter(battle__status__in=[*AT_TABLE, Status.CONFIRMED])
    later = Q(battle__revealed_at__gt=fight.battle.revealed_at) | Q(fate=Fate.KILLED)
    if fight.battle.moment:  # One fought earlier but entered later would be paid to his heir.
        later |= Q(battle__moment__gt=fight.battle.moment)
    if numbers := sorted(fought.filter(later).values_list("battle__number", flat=True)):
        noun = "battle" if len(numbers) == 1 else "battles"
        since = f"{participant.warlord.pronouns.they_have} fought since, in {noun} {listed(map(str, numbers))}"
        raise refusal("fought-since", f"{participant.warlord.name} cannot have died here: {since}.")
