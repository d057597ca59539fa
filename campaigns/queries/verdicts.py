"""Reports with the honor that they give, alone and side by side."""

from dataclasses import dataclass

from campaigns.models import Result, Side
from campaigns.models.battles import Status
from campaigns.queries.fights import Fight
from campaigns.rules import honor
from campaigns.rules.honor import Award
from campaigns.rules.result import Account, Report
from campaigns.rules.ruleset import Aftermath
from campaigns.rules.words import counted


@dataclass(frozen=True)
class Verdict:
    """A report with the honor that it gives."""

    headline: str
    turns: int
    sides: list[tuple[Side, Account, Award]]
    aftermath: Aftermath | None
    revision: Result | None = None


def verdict(fight: Fight, report: Report, revision: Result | None = None) -> Verdict:
    outcome = "A draw" if report.winner is None else f"{fight.sides[report.winner].warlord.name} won"
    awards = honor.awards(fight.rules, fight.fielded(), report)
    aftermath = None if fight.rules.event else fight.rules.aftermath
    sides = list(zip(fight.sides, report.accounts, awards, strict=True))
    return Verdict(f"{outcome}, in {counted(report.turns, 'turn')}", report.turns, sides, aftermath, revision)


def comparison(fight: Fight, versions: list[Verdict]) -> list[tuple[str, list[object]]]:
    """Each point on which rival reports differ, and what they say."""
    points: list[tuple[str, list[object]]] = [("Result", [version.headline for version in versions])]
    for side in fight.sides:
        name, accounts = side.warlord.name, [version.sides[side.index][1] for version in versions]
        points.append((f"{name}: fate", [account.fate.label for account in accounts]))
        points.append((f"{name}: turns completed", [account.turns for account in accounts]))
        for deed in fight.rules.tallied_deeds:
            label = f"{name}: {deed.name[0].lower()}{deed.name[1:]}"
            points.append((label, [account.deeds.get(deed.key, 0) for account in accounts]))
        points.append((f"{name}: honor", [version.sides[side.index][2].honor for version in versions]))
    return [(point, values) for point, values in points if len(set(values)) > 1]


def dispute(fight: Fight, revisions: list[Result]) -> dict[str, object]:
    """The context of `results/versions.html`: each side's latest report, while the two are in dispute."""
    if fight.battle.status != Status.DISPUTED:
        return {}
    latest = {revision.side: revision for revision in revisions}
    versions = [verdict(fight, revision.report, revision) for revision in latest.values()]
    return {"versions": versions, "comparison": comparison(fight, versions)}
