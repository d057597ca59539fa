"""What a battle's result comes to for each participant. Settling stores it, and the audit works it out again."""

from typing import NamedTuple

from campaigns.queries.battles.fights import Fight
from campaigns.rules.results import honor
from campaigns.rules.results.report import Outcome, Report


class ParticipantResult(NamedTuple):
    """The fields of a `Participant` that follow from a result. The defaults are for a battle that has none."""

    outcome: str = ""
    fate: str = ""
    captor: int | None = None
    held: bool | None = None
    honor: int | None = None
    underdog: bool = False


def participant_results(fight: Fight, report: Report) -> list[ParticipantResult]:
    """One for each participant, by index."""
    armies = fight.fielded()
    awards = honor.awards(fight.rules, armies, report)
    return [
        ParticipantResult(
            outcome=Outcome.of(army.side, report.winner).value,
            fate=report.accounts[index].fate.value,
            captor=report.captor_of(index),
            held=awards[index].held,
            honor=awards[index].honor,
            underdog=army.is_outnumbered_in(armies),
        )
        for index, army in enumerate(armies)
    ]
