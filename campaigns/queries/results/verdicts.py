"""Reports with the honor that they give, alone and side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaigns.models import Result, Side
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results import honor
from campaigns.rules.results.honor import Award
from campaigns.rules.results.report import Account, Fate, Report
from campaigns.rules.rulebooks.ruleset import Aftermath
from campaigns.rules.words import counted


class Share(NamedTuple):
    """One side's part in a verdict."""

    side: Side
    account: Account
    award: Award

    @property
    def fate(self) -> str:
        return self.account.fate.label

    @property
    def is_taken(self) -> bool:
        """Captured or killed, which costs him more than the battle."""
        return self.account.fate in (Fate.CAPTURED, Fate.KILLED)


@dataclass(frozen=True)
class ScoredReport:
    """A report with the honor that it gives."""

    headline: str
    turns: int
    sides: list[Share]
    aftermath: Aftermath | None
    revision: Result | None = None


def verdict(fight: Fight, report: Report, revision: Result | None = None) -> ScoredReport:
    outcome = "A draw" if report.winner is None else f"{fight.sides[report.winner].warlord.name} won"
    awards = honor.awards(fight.rules, fight.fielded(), report)
    aftermath = None if fight.rules.event else fight.rules.aftermath
    sides = [Share(*parts) for parts in zip(fight.sides, report.accounts, awards, strict=True)]
    return ScoredReport(f"{outcome}, in {counted(report.turns, 'turn')}", report.turns, sides, aftermath, revision)


class ResultDifference(NamedTuple):
    """One point of a result, and what each version says of it."""

    point: str
    values: Sequence[object]


def comparison(fight: Fight, versions: Sequence[ScoredReport]) -> list[ResultDifference]:
    """Each point on which versions of a result differ."""
    points = [ResultDifference("Result", [version.headline for version in versions])]
    for side in fight.sides:
        name = side.warlord.name
        accounts = [version.sides[side.index].account for version in versions]
        points.append(ResultDifference(f"{name}: fate", [account.fate.label for account in accounts]))
        points.append(ResultDifference(f"{name}: turns completed", [account.turns for account in accounts]))
        for deed in fight.rules.tallied_deeds:
            label = f"{name}: {deed.name[0].lower()}{deed.name[1:]}"
            points.append(ResultDifference(label, [account.deeds.get(deed.key, 0) for account in accounts]))
        points.append(
            ResultDifference(f"{name}: honor", [version.sides[side.index].award.honor for version in versions])
        )
    return [point for point in points if len(set(point.values)) > 1]


def dispute(fight: Fight, revisions: list[Result]) -> dict[str, object]:
    """The context of `results/versions.html`: each side's latest report, while the two are in dispute."""
    if fight.battle.status != Status.DISPUTED:
        return {}
    latest = {revision.side: revision for revision in revisions}
    versions = [verdict(fight, revision.report, revision) for revision in latest.values()]
    return {"versions": versions, "comparison": comparison(fight, versions)}
