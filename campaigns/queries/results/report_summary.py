"""What someone must know of a report before he confirms it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from campaigns.access import Viewer
from campaigns.models import Participant, Result
from campaigns.queries.battles.fights import Fight, results
from campaigns.queries.results.assent import has_a_say, yet_to_confirm
from campaigns.queries.results.scoring import ResultDifference, ScoredReport, comparison
from campaigns.queries.table_mode.ambushes import SeenAmbush, ambushes_seen, laid_by
from campaigns.queries.table_mode.board import Tallied, tallied
from campaigns.rules.results.bounds import ambushes_claimed
from campaigns.rules.results.report import Report
from campaigns.rules.table_mode.tally import completed_from


@dataclass(frozen=True)
class UnsprungClaim:
    """A report needs `owed` more of a participant's ambushes sprung, out of those still `hidden`."""

    owed: int
    hidden: list[SeenAmbush]

    @property
    def is_plain(self) -> bool:
        """The report needs all of them, so there is nothing to choose."""
        return self.owed >= len(self.hidden)


@dataclass(frozen=True)
class TallyCheck:
    """A report against the tally. Each difference has the report's value, then the tally's."""

    tallied: Tallied
    differences: list[ResultDifference]

    @property
    def is_in_doubt(self) -> bool:
        return bool(self.differences or self.tallied.questions)


@dataclass(frozen=True)
class Summary:
    """The context of `results/summary.html` and `results/assent.html`."""

    revision: Result
    verdict: ScoredReport
    # The viewer's participant if he has a say in it, and otherwise the first whose word it needs.
    confirmer: Participant
    # The values that each changed point has had, oldest first.
    changes: list[ResultDifference]
    changes_heading: str
    tally: TallyCheck | None
    claim: UnsprungClaim | None
    # The other participants to whom it gives an ambush that they have not sprung.
    other_claimants: list[Participant]

    @property
    def tally_version(self) -> str:
        return tally_version(self.tally.tallied if self.tally else None)


def report_summary(viewer: Viewer, fight: Fight, revisions: Sequence[Result] | None = None) -> Summary | None:
    """The report that awaits confirmation, if one does. Pass `revisions` if they are already loaded."""
    if revisions is None:
        revisions = results(fight)
    if not (revisions and fight.battle.is_at_table):
        return None
    current = revisions[-1]
    confirmer = _confirmer(viewer, fight, current)
    history = _since_own_version(fight, revisions, confirmer)
    verdicts = [ScoredReport(fight, revision.report, revision) for revision in history]
    changes = comparison(fight, verdicts) if len(verdicts) > 1 else []
    claims = unsprung_claims(viewer, fight, current.report)
    return Summary(
        revision=current,
        verdict=verdicts[-1],
        confirmer=confirmer,
        changes=[_without_repeats(change) for change in changes],
        changes_heading=f"Changed since {history[0].author.name}’s earlier version",
        tally=check_tally(fight, current.report, tallied(fight, viewer)),
        claim=claims.get(confirmer.index),
        other_claimants=[other for other in confirmer.others if other.index in claims],
    )


def _confirmer(viewer: Viewer, fight: Fight, current: Result) -> Participant:
    own = fight.speaks_for(viewer)
    if own and has_a_say(fight, current, own):
        return own
    other_side = [each for each in fight.participants if each.side != fight.reporting_side(current)]
    return (yet_to_confirm(fight, current) or other_side)[0]


def _since_own_version(fight: Fight, revisions: Sequence[Result], confirmer: Participant) -> Sequence[Result]:
    """His side's latest earlier version and all after it. Any of them may be the last that he read."""
    sides = [fight.reporting_side(revision) for revision in revisions[:-1]]
    own = [position for position, side in enumerate(sides) if side == confirmer.side]
    return revisions[max(own, default=0) :]


def _without_repeats(change: ResultDifference) -> ResultDifference:
    return ResultDifference(change.point, [value for value, _ in groupby(change.values)])


def tally_version(tally: Tallied | None) -> str:
    """The version that a page posts back, to say which tally it showed. It is empty if there was none."""
    return str(tally.version) if tally else ""


def check_tally(fight: Fight, report: Report, tally: Tallied | None) -> TallyCheck | None:
    """A tally does not know who won, so its honor is worked out with the report's winner."""
    if not tally:
        return None
    by_tally = completed_from(tally.report, report)
    return TallyCheck(tally, comparison(fight, [ScoredReport(fight, report), ScoredReport(fight, by_tally)]))


def unsprung_claims(viewer: Viewer, fight: Fight, report: Report) -> dict[int, UnsprungClaim]:
    """By index, the ambushes that a report claims for each participant and that he has not sprung."""
    claimed = [ambushes_claimed(fight.rules, account) for account in report.accounts]
    ambushes = ambushes_seen(viewer, fight) if any(claimed) else []
    claims = {}
    for participant in fight.participants:
        laid = laid_by(participant, ambushes)
        hidden = [ambush for ambush in laid if not ambush.sprung_at]
        sprung = len(laid) - len(hidden)
        if claimed[participant.index] > sprung:
            claims[participant.index] = UnsprungClaim(claimed[participant.index] - sprung, hidden)
    return claims


def unsprung_claim(viewer: Viewer, fight: Fight, participant: Participant, report: Report) -> UnsprungClaim | None:
    return unsprung_claims(viewer, fight, report).get(participant.index)
