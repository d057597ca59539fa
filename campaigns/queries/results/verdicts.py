"""Reports with the honor that they give, alone and side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Participant, Result
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results import honor
from campaigns.rules.results.honor import Award
from campaigns.rules.results.report import Account, Report
from campaigns.rules.rulebooks.ruleset import Aftermath
from campaigns.rules.words import counted


class Share(NamedTuple):
    """One side's part in a verdict."""

    participant: Participant
    account: Account
    award: Award

    @property
    def fate(self) -> str:
        return self.account.fate.label

    @property
    def is_taken(self) -> bool:
        """Captured or killed, which costs him more than the battle."""
        return self.account.fate.is_taken


@dataclass(frozen=True)
class ScoredReport:
    """A report with the honor that it gives."""

    headline: str
    turns: int
    participants: list[Share]
    aftermath: Aftermath | None
    revision: Result | None = None


def verdict(fight: Fight, report: Report, revision: Result | None = None) -> ScoredReport:
    outcome = "A draw" if report.winner is None else f"{fight.names_on(report.winner)} won"
    awards = honor.awards(fight.rules, fight.fielded(), report)
    aftermath = None if fight.rules.event else fight.rules.aftermath
    participants = [Share(*parts) for parts in zip(fight.participants, report.accounts, awards, strict=True)]
    return ScoredReport(
        f"{outcome}, in {counted(report.turns, 'turn')}", report.turns, participants, aftermath, revision
    )


class ResultDifference(NamedTuple):
    """One point of a result, and what each version says of it."""

    point: str
    values: Sequence[object]


def comparison(fight: Fight, versions: Sequence[ScoredReport]) -> list[ResultDifference]:
    """Each point on which versions of a result differ."""
    points = [ResultDifference("Result", [version.headline for version in versions])]
    for participant in fight.participants:
        name = participant.warlord.name
        accounts = [version.participants[participant.index].account for version in versions]
        points.append(ResultDifference(f"{name}: fate", [account.fate.label for account in accounts]))
        points.append(ResultDifference(f"{name}: turns completed", [account.turns for account in accounts]))
        for deed in fight.rules.tallied_deeds:
            label = f"{name}: {deed.name[0].lower()}{deed.name[1:]}"
            points.append(ResultDifference(label, [account.deeds.get(deed.key, 0) for account in accounts]))
        points.append(
            ResultDifference(
                f"{name}: honor", [version.participants[participant.index].award.honor for version in versions]
            )
        )
    return [point for point in points if len(set(point.values)) > 1]


def dispute(fight: Fight, revisions: list[Result]) -> dict[str, object]:
    """The context of `results/versions.html`: each side's latest report, while the two are in dispute."""
    if fight.battle.status != Status.DISPUTED:
        return {}
    latest = {fight.reporting_side(revision): revision for revision in revisions}
    versions = [verdict(fight, revision.report, revision) for revision in latest.values()]
    return {"versions": versions, "comparison": comparison(fight, versions)}
