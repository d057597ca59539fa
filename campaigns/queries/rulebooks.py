"""A campaign's rules as its pages show them, and whom a change would affect. All of it is public to the campaign."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from campaigns.models import Campaign, RulesVersion, Seat, Warlord
from campaigns.models.prepared import prepared
from campaigns.queries.battles.fights import unsettled_fights
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster, Terms
from campaigns.rules.rulebooks import pace
from campaigns.rules.rulebooks.differences import RuleDifference
from campaigns.rules.rulebooks.newer_values import nothing_newer
from campaigns.rules.rulebooks.parts import RulesPart, domain_part, section_parts
from campaigns.rules.rulebooks.playability import ExistingWarlord
from campaigns.rules.rulebooks.ruleset import Ruleset, Stance
from campaigns.rules.rulebooks.shipped import shipped_rules

# What stands for the shipped rules' digest, since they are not stored.
SHIPPED_DIGEST = "shipped"


@dataclass(frozen=True)
class PaceAssumptions:
    """What the estimate of the pace takes a warlord to do, over enough battles to give whole numbers."""

    battles: int
    holds: int
    # By the deed's name, how often he does it.
    deeds: list[tuple[str, int]]
    # By the motivation's name, the honor that this earns.
    honor: list[tuple[str, int]]
    motivation_gap: Fraction


@dataclass(frozen=True)
class StanceYields:
    rows: list[pace.StancePace]
    gap: Fraction
    usual_hold: int = pace.USUAL_HOLD


@dataclass(frozen=True)
class RulesReference:
    """Nothing is worked out until a template asks, so a page cached under `digest` costs nothing."""

    rules: Ruleset
    digest: str = ""

    @property
    def is_shipped(self) -> bool:
        return self.digest == SHIPPED_DIGEST

    @cached_property
    def sections(self) -> list[RulesPart]:
        return section_parts(self.rules)

    @cached_property
    def domains(self) -> list[tuple[RulesPart, list[Terms]]]:
        return [(domain_part(self.rules, domain), self.stances_of(domain)) for domain in self.rules.domains]

    def stances_of(self, domain: Domain) -> list[Terms]:
        return Muster(self.rules, domain, points=0, rank=0).choices

    @property
    def budgets(self) -> list[tuple[Stance, int]]:
        """What a player may bring to a tournament in each stance. It is the same in every domain."""
        size = self.rules.event.size if self.rules.event else 0
        any_domain = shipped_rules().domains[0]
        muster = Muster(self.rules, any_domain, points=size, rank=0)
        return [(terms.stance, terms.budget) for terms in muster.choices]

    @cached_property
    def pace(self) -> list[pace.RankPace]:
        return pace.pace(self.rules)

    @property
    def assumptions(self) -> PaceAssumptions:
        battles = 20
        deeds = [(deed.name, int(pace.TYPICAL[deed.counts] * battles)) for deed in self.rules.deeds]
        honor = [
            (motivation.name, int(pace.honor_per_battle(self.rules, motivation) * battles))
            for motivation in self.rules.motivations
        ]
        return PaceAssumptions(
            battles=battles,
            holds=int(pace.HOLDS * battles),
            deeds=deeds,
            honor=honor,
            motivation_gap=pace.motivation_gap(self.rules),
        )

    @property
    def yields(self) -> StanceYields:
        rows = [pace.stance_pace(self.rules, stance) for stance in self.rules.stances]
        return StanceYields(rows, pace.stance_gap(self.rules))

    @property
    def can_take_newer_values(self) -> bool:
        return not nothing_newer(self.rules)


def versions(campaign: Campaign) -> list[RulesVersion]:
    return list(campaign.rules_versions.order_by("-number"))


def existing_warlords(campaign: Campaign) -> list[ExistingWarlord]:
    return [
        ExistingWarlord(name, rank, motivation, domain, fights_on=heads_line and status not in Seat.LEFT)
        for name, rank, motivation, domain, heads_line, status in _warlord_rows(campaign.pk)
    ]


@prepared
def _warlord_rows(campaign: int) -> Iterable[tuple[str, int, str, str, bool, str]]:
    warlords = Warlord.objects.filter(campaign=campaign).order_by("number")
    return warlords.values_list("name", "rank", "motivation", "domain", "heads_line", "seat__status")


@dataclass(frozen=True)
class RulesChange:
    """The differences in one section or domain, and the living warlords whom they touch.

    `domain` is the list as it would stand, with what each stance would need of it.
    """

    title: str
    differences: list[RuleDifference]
    warlords: list[str]
    domain: Domain | None
    stances: list[Terms]


def changes(found: list[RuleDifference], new: Ruleset, among: list[ExistingWarlord]) -> list[RulesChange]:
    """`found` are the differences that lead to the `new` rules."""
    by_part = groupby(found, lambda difference: difference.part.key)
    return [_change(new, list(in_one_part), among) for _, in_one_part in by_part]


def _change(new: Ruleset, in_one_part: list[RuleDifference], among: list[ExistingWarlord]) -> RulesChange:
    part = in_one_part[0].part
    touched = [
        warlord.name
        for warlord in among
        if warlord.fights_on and any(difference.touches(warlord) for difference in in_one_part)
    ]
    domain = part.domain if part.domain in new.domains else None
    stances = RulesReference(new).stances_of(domain) if domain else []
    return RulesChange(part.title, in_one_part, touched, domain, stances)


@dataclass(frozen=True)
class UnsettledBattles:
    """By title: those in which someone has sealed, and so are known to keep their rules, and the rest."""

    sealed: list[str]
    unsealed: list[str]


def unsettled_battles(campaign: Campaign) -> UnsettledBattles:
    """Only a seal is public. Who has rolled or drafted is not, so a battle's own rulebook is never looked at."""
    sealed = []
    unsealed = []
    for fight in unsettled_fights(campaign):
        title = f"Battle {fight.battle.number}, {fight.title}"
        if any(participant.is_sealed for participant in fight.participants):
            sealed.append(title)
        else:
            unsealed.append(title)
    return UnsettledBattles(sealed, unsealed)
