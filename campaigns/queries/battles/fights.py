"""A battle together with its two sides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from campaigns.access import Role, Viewer, role_in
from campaigns.models import Ambush, Battle, Campaign, Result, Side
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.rules.results.report import Fielded
from campaigns.rules.rulebooks.ruleset import Ruleset


@dataclass(frozen=True)
class Fight:
    battle: Battle
    sides: tuple[Side, Side]

    @property
    def rules(self) -> Ruleset:
        return self.battle.rules

    @property
    def title(self) -> str:
        return f"{self.sides[0].warlord.name} against {self.sides[1].warlord.name}"

    @property
    def seat_ids(self) -> list[int]:
        return [side.seat_id for side in self.sides]

    def enemy(self, side: Side) -> Side:
        return self.sides[1 - side.index]

    def role(self, viewer: Viewer, side: Side) -> Role | None:
        return role_in(viewer, side, self.enemy(side))

    def commanded(self, viewer: Viewer) -> list[Side]:
        return [side for side in self.sides if self.role(viewer, side)]

    def speaks_for(self, viewer: Viewer) -> Side | None:
        """The side for which the viewer reports and confirms: his own, or else the house's as its steward."""
        if viewer.is_lent:
            return None
        own = [side for side in self.sides if viewer.holds(side.seat_id)]
        return next(iter(own or [side for side in self.sides if viewer.holds(side.steward_id)]), None)

    def may_claim_unsprung(self, side: Side, reporter: int | None) -> bool:
        """Others cannot spring his ambushes, so until a result first counts they may claim any that he laid."""
        return side.index != reporter and self.battle.moment is None

    def fielded(self, sprung: Sequence[int] = (0, 0)) -> list[Fielded]:
        """The revealed armies, for the rules. `sprung` matters only to a report's bounds."""
        return [
            Fielded(
                side.warlord.name,
                side.motivation,
                self.rules.stance(side.stance),
                self.rules.domain(side.domain),
                side.orders.stands,
                sprung[side.index],
                self.battle.fate_pays_once,
            )
            for side in self.sides
        ]


def fights(campaign: Campaign, **battle_filters: Any) -> list[Fight]:
    """The campaign's battles that match, in order, in one query: `fights(campaign, status__in=UNSETTLED)`."""
    filters = {f"battle__{name}": value for name, value in battle_filters.items()}
    return paired(_sides(campaign.pk, **filters), {campaign.pk: campaign})


def round_fights(campaign: Campaign, number: int) -> list[Fight]:
    """Those that were called off come last, so that withdrawn pairings do not hide the ones that replaced them."""
    return sorted(fights(campaign, round__number=number), key=lambda fight: fight.battle.status == Status.CALLED_OFF)


def fight_numbered(campaign: Campaign, number: int) -> Fight | None:
    return next(iter(paired(_sides_of(campaign.pk, number), {campaign.pk: campaign})), None)


def unsettled_fights(campaign: Campaign) -> list[Fight]:
    return paired(_unsettled_sides(campaign.pk), {campaign.pk: campaign})


@prepared
def _unsettled_sides(campaign: int) -> Iterable[Side]:
    return _sides(campaign, battle__status__in=UNSETTLED)


def _sides(campaign: int, **filters: Any) -> Iterable[Side]:
    return Side.objects.filter(battle__campaign=campaign, **filters).select_related("battle__round", "warlord", "seat")


@prepared
def _sides_of(campaign: int, number: int) -> Iterable[Side]:
    return _sides(campaign, battle__number=number)


def paired(rows: Iterable[Side], campaigns: dict[int, Campaign]) -> list[Fight]:
    sides = sorted(rows, key=lambda side: (side.battle.campaign_id, side.battle.number, side.index))
    found = []
    for first, second in zip(sides[::2], sides[1::2], strict=True):
        second.battle = battle = first.battle
        battle.campaign = first.warlord.campaign = second.warlord.campaign = campaigns[battle.campaign_id]
        found.append(Fight(battle, (first, second)))
    return found


def claimable_ambushes(fight: Fight, reporter: int | None, rows: Iterable[Ambush] | None = None) -> list[int]:
    """How many ambushes a report can claim for each side. `reporter` is the side that made it, or None for a ruling."""
    laid = ambush_rows(fight.battle.pk) if rows is None else list(rows)
    counts = []
    for side in fight.sides:
        own = [row for row in laid if row.side_id == side.pk]
        sprung = [row for row in own if row.sprung_at]
        counts.append(len(own if fight.may_claim_unsprung(side, reporter) else sprung))
    return counts


def results(fight: Fight) -> list[Result]:
    """Every revision of the result, oldest first. The last is the current one, unless the battle was set aside."""
    return _results(fight.battle.pk) if fight.battle.is_revealed else []


def version_of(revisions: Sequence[Result], side: Side) -> Result | None:
    """The report that a side stands by: its latest."""
    return next((revision for revision in reversed(revisions) if revision.side == side.index), None)


@prepared
def _results(battle: int) -> Iterable[Result]:
    return Result.objects.filter(battle=battle).select_related("author").order_by("revision")


@prepared
def ambush_rows(battle: int) -> Iterable[Ambush]:
    """With their secrets. A page takes them through `ambushes.ambushes_seen`."""
    return Ambush.objects.filter(side__battle=battle).order_by("number")
