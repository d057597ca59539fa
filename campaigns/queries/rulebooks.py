"""A campaign's rules as its pages show them, and whom a change would affect. All of it is public to the campaign."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from campaigns.models import Campaign, RulesVersion, User
from campaigns.models.battles import UNSETTLED
from campaigns.queries.battles.fights import fights
from campaigns.rules.orders.domain import Domain
from campaigns.rules.orders.stance import Muster, Terms
from campaigns.rules.rulebooks import pace
from campaigns.rules.rulebooks.differences import RuleDifference, differences
from campaigns.rules.rulebooks.parts import RulesPart, domain_part, section_parts
from campaigns.rules.rulebooks.playability import ExistingWarlord
from campaigns.rules.rulebooks.ruleset import Ruleset, Stance
from campaigns.rules.rulebooks.shipped import shipped_rules


@dataclass(frozen=True)
class RulesReference:
    """Nothing is worked out until a template asks, so a page cached under `digest` costs nothing."""

    rules: Ruleset
    digest: str = ""

    @cached_property
    def sections(self) -> list[RulesPart]:
        return section_parts(self.rules)

    @cached_property
    def domains(self) -> list[tuple[RulesPart, list[Terms]]]:
        return [(domain_part(self.rules, domain), self.stances_of(domain)) for domain in self.rules.domains]

    def stances_of(self, domain: Domain) -> list[Terms]:
        return Muster(self.rules, domain, 0, 0).choices

    @property
    def budgets(self) -> list[tuple[Stance, int]]:
        """What a player may bring to a tournament in each stance. It is the same in every domain."""
        size = self.rules.event.size if self.rules.event else 0
        muster = Muster(self.rules, shipped_rules().domains[0], size, 0)
        return [(terms.stance, terms.budget) for terms in muster.choices]

    @cached_property
    def pace(self) -> list[pace.RankPace]:
        return pace.pace(self.rules)

    @property
    def assumptions(self) -> dict[str, object]:
        return {
            "deeds": [(deed.name, pace.TYPICAL[deed.counts] * 20) for deed in self.rules.deeds],
            "holds": pace.HOLDS * 20,
            "honor": [(m.name, int(pace.honor_per_battle(self.rules, m) * 20)) for m in self.rules.motivations],
        }


def versions(campaign: Campaign) -> list[RulesVersion]:
    return list(campaign.rules_versions.order_by("-number"))


def existing_warlords(campaign: Campaign) -> list[ExistingWarlord]:
    rows = campaign.warlords.select_related("seat").order_by("number")
    return [
        ExistingWarlord(w.name, w.rank, w.motivation, w.domain, fights_on=w.heads_line and not w.seat.has_left)
        for w in rows
    ]


def others_run_by(user: User | None, campaign: Campaign) -> list[Campaign]:
    run = Campaign.objects.filter(seats__user=user, seats__is_organizer=True) if user else Campaign.objects.none()
    return list(run.exclude(pk=campaign.pk).order_by("name"))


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


def changes(old: Ruleset, new: Ruleset, among: list[ExistingWarlord]) -> list[RulesChange]:
    found = []
    for _, group in groupby(differences(old, new), lambda difference: difference.part.key):
        within = list(group)
        touched = [h.name for h in among if h.fights_on and any(difference.touches(h) for difference in within)]
        domain = within[0].part.domain if within[0].part.domain in new.domains else None
        stances = RulesReference(new).stances_of(domain) if domain else []
        found.append(RulesChange(within[0].part.title, within, touched, domain, stances))
    return found


def battles_in_hand(campaign: Campaign) -> tuple[list[str], list[str]]:
    """The unsettled battles that are known to keep their rules, and the rest.

    Only a seal is public. Who has rolled or drafted is not, so a battle's own rulebook is never looked at.
    """
    sealed: dict[bool, list[str]] = {True: [], False: []}
    for fight in fights(campaign, status__in=UNSETTLED):
        sealed[any(participant.is_sealed for participant in fight.participants)].append(
            f"Battle {fight.battle.number}, {fight.title}"
        )
    return sealed[True], sealed[False]
