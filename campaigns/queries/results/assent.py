"""Who has still to confirm a report, and which versions a player can confirm."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.models import Participant, Result
from campaigns.queries.battles.fights import Fight, latest_report_of
from campaigns.rules.results.assent import WantedAssent, wanted_assent
from campaigns.rules.results.report import Report


class _FightingParty(NamedTuple):
    side: int
    player: int
    is_house: bool


def _parties(fight: Fight) -> list[_FightingParty]:
    return [
        _FightingParty(each.side, each.steward_id or each.seat_id, each.seat.is_house) for each in fight.participants
    ]


def wanted_of(fight: Fight, revision: Result) -> WantedAssent:
    """A ruling needs no one's word."""
    if revision.reporter is None:
        return WantedAssent([], [])
    return wanted_assent(_parties(fight), revision.report, revision.reporter, revision.assents)


def yet_to_confirm(fight: Fight, revision: Result) -> list[Participant]:
    return [fight.participants[index] for index in wanted_of(fight, revision).everyone]


def is_asked_to_confirm(fight: Fight, revision: Result, participant: Participant) -> bool:
    """His player's word is still wanted, for him or for a house warlord whom he moves."""
    return _plays_one_of(fight, participant, wanted_of(fight, revision).everyone)


def has_a_say(fight: Fight, revision: Result, participant: Participant) -> bool:
    """His player's word on this version was wanted when it was sent, whoever has confirmed it since."""
    if revision.reporter is None:
        return False
    wanted = wanted_assent(_parties(fight), revision.report, revision.reporter, assents=())
    return _plays_one_of(fight, participant, wanted.everyone)


def _plays_one_of(fight: Fight, participant: Participant, indexes: Sequence[int]) -> bool:
    parties = _parties(fight)
    return any(parties[index].player == parties[participant.index].player for index in indexes)


def counts_at_once(fight: Fight, report: Report, reporter: Participant) -> bool:
    """He moves every enemy, and the report kills no other player's warlord."""
    return not wanted_assent(_parties(fight), report, reporter.index, assents=()).everyone


def version_confirmed_by(
    fight: Fight, revisions: Sequence[Result], participant: Participant, report: Report
) -> Result | None:
    """The version that he would confirm by sending these figures: the current one, or the other side's latest."""
    if revisions and has_a_say(fight, revisions[-1], participant) and report.is_same_as(revisions[-1].report):
        return revisions[-1]
    theirs = latest_report_of(fight, revisions, participant.enemy_side)
    return theirs if theirs and report.is_same_as(theirs.report) else None
