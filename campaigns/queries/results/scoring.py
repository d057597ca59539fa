"""Reports with the honor that they give, and the points on which two reports differ."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaigns.models import Participant, Result
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.results import honor
from campaigns.rules.results.honor import Award
from campaigns.rules.results.report import Account, Fate, Report
from campaigns.rules.rulebooks.ruleset import Aftermath, Ruleset
from campaigns.rules.words import counted

# A dispute among allies can have a version from each. No more than these fit side by side on a phone.
MOST_VERSIONS = 3


class ScoredAccount(NamedTuple):
    """What a report says of one participant, and the honor that it gives him."""

    participant: Participant
    account: Account
    award: Award

    @property
    def fate(self) -> str:
        return self.account.fate.label

    @property
    def recorded_army(self) -> str:
        """`Raid, 20 AP`. Only a recorded game's report has one."""
        if not (army := self.account.army):
            return ""
        rules = self.participant.battle.rules
        stance = rules.stance(army.stance).name
        return stance if army.points is None else f"{stance}, {rules.amount(army.points)}"

    @property
    def captor(self) -> Participant | None:
        """Who is credited with his capture or death. In a duel it goes without saying, and this is None."""
        index = self.account.captor
        return next((enemy for enemy in self.participant.enemies if enemy.index == index and self._names_captor), None)

    @property
    def credit(self) -> str:
        """`Credited to Amaury`, or nothing if there is no need to say."""
        if not self._names_captor:
            return ""
        return f"Credited to {self.captor.warlord.name if self.captor else 'no one'}"

    @property
    def pays_ransom(self) -> bool:
        return self.account.fate == Fate.CAPTURED and (self.captor is not None or not self._names_captor)

    @property
    def _names_captor(self) -> bool:
        return self.is_taken and len(self.participant.others) > 1

    @property
    def is_taken(self) -> bool:
        """Captured or killed, which costs him more than the battle."""
        return self.account.fate.is_taken


@dataclass(frozen=True)
class ScoredReport:
    """A report with the honor that it gives. That is worked out only when read, as a page may have it cached."""

    fight: Fight
    report: Report
    revision: Result | None = None

    @property
    def headline(self) -> str:
        winner = self.report.winner
        outcome = "A draw" if winner is None else f"{self.fight.names_on(winner)} won"
        return f"{outcome}, in {counted(self.turns, 'turn')}"

    @property
    def turns(self) -> int:
        return self.report.turns

    @cached_property
    def participants(self) -> list[ScoredAccount]:
        """By index."""
        awards = honor.awards(self.fight.rules, self.fight.fielded(), self.report)
        return [
            ScoredAccount(participant, account, award)
            for participant, account, award in zip(self.fight.participants, self.report.accounts, awards, strict=True)
        ]

    @property
    def aftermath(self) -> Aftermath | None:
        """What a capture or a death costs. In a tournament it costs nothing."""
        rules = self.fight.rules
        return None if rules.event else rules.aftermath


class ResultDifference(NamedTuple):
    """One point of a result, and what each version says of it."""

    point: str
    values: Sequence[object]


def comparison(fight: Fight, versions: Sequence[ScoredReport]) -> list[ResultDifference]:
    """Each point on which versions of a result differ."""
    points = [ResultDifference("Result", [version.headline for version in versions])]
    for participant in fight.participants:
        scored = [version.participants[participant.index] for version in versions]
        points += _points_about(participant.warlord.name, fight.rules, scored)
    return [point for point in points if len(set(point.values)) > 1]


def _points_about(name: str, rules: Ruleset, versions: Sequence[ScoredAccount]) -> Iterator[ResultDifference]:
    yield ResultDifference(f"{name}: stance and army", [version.recorded_army for version in versions])
    yield ResultDifference(f"{name}: fate", [version.fate for version in versions])
    yield ResultDifference(f"{name}: capture or death", [version.credit or "–" for version in versions])
    yield ResultDifference(f"{name}: turns completed", [version.account.turns for version in versions])
    for deed in rules.tallied_deeds:
        deed_name = deed.name[0].lower() + deed.name[1:]
        counts = [version.account.deeds.get(deed.key, 0) for version in versions]
        yield ResultDifference(f"{name}: {deed_name}", counts)
    yield ResultDifference(f"{name}: honor", [version.award.honor for version in versions])


def dispute_context(fight: Fight, revisions: list[Result]) -> dict[str, object]:
    """The context of `results/versions.html`: each player's latest report, while they are in dispute."""
    if fight.battle.status != Status.DISPUTED:
        return {}
    latest = {revision.reporter: revision for revision in revisions}.values()
    newest = sorted(revision.revision for revision in latest)[-MOST_VERSIONS:]
    versions = [ScoredReport(fight, revision.report, revision) for revision in latest if revision.revision in newest]
    heading = "Where the two versions differ" if len(versions) == 2 else "Where the versions differ"
    return {"versions": versions, "versions_heading": heading, "comparison": comparison(fight, versions)}
