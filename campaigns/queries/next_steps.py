"""What a member must do next, most pressing first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns.access import Viewer
from campaigns.models import Bye, Campaign, Result, Side, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries.books import purse_of
from campaigns.rules import advancement
from campaigns.rules.advancement import ITEMS, Estate

ACT, SPEND, WAIT = range(3)


class Head(NamedTuple):
    """His living warlord. The filters `named` and `linked` take one."""

    seat: int
    number: int
    name: str
    arms: str
    generation: int
    purse: int
    has_bye: bool
    has_mustered: bool
    estate: Estate


@dataclass(frozen=True)
class Step:
    urgency: int
    campaign: Campaign
    headline: str
    detail: str
    button: str
    path: str
    due: datetime | None = None

    @property
    def url(self) -> str:
        return f"/c/{self.campaign.slug}/{self.path}"

    @property
    def is_his_move(self) -> bool:
        return self.urgency != WAIT


@dataclass(frozen=True)
class Engagement:
    """One of his unsettled battles, as far as he may know it."""

    seat: int
    steward: int | None
    index: int
    mustered: bool
    fingerprint: str
    number: int
    status: str
    due: datetime | None
    enemy: str
    reporter: int | None


@dataclass(frozen=True)
class Place:
    """A member's place in one campaign."""

    viewer: Viewer
    warlord: Head | None
    steps: list[Step]


def places(viewers: Sequence[Viewer]) -> list[Place]:
    """For any number of seats, in two queries."""
    if len(viewers) == 1:
        heads, rows = _head_of(viewers[0].member().pk), _engagements_of(viewers[0].member().pk)
    else:
        seats = [viewer.member().pk for viewer in viewers]
        heads, rows = list(_heads(seats)), list(_engagements(seats))
    warlords = {row[0]: Head._make((*row[:8], Estate(*row[8:]))) for row in heads}
    engagements = sorted((Engagement(*row) for row in rows), key=lambda each: (not each.mustered, each.number))
    found = []
    for viewer in viewers:
        seat = viewer.member().pk
        warlord, own = warlords.get(seat), [each for each in engagements if seat in (each.seat, each.steward)]
        steps = [*_own_steps(viewer, warlord, own), *_battle_steps(viewer, own)] if viewer.campaign.is_running else []
        found.append(Place(viewer, warlord, sorted(steps, key=pressing)))
    return found


def pressing(step: Step) -> tuple[int, float]:
    return step.urgency, step.due.timestamp() if step.due else float("inf")


def _heads(seats: list[int]) -> Iterable[tuple[Any, ...]]:
    byes = Bye.objects.filter(
        seat=OuterRef("seat"), round__moment=None, round__number=OuterRef("campaign__round_number")
    )
    musters = Side.objects.filter(warlord=OuterRef("pk"), profile__isnull=False)
    heads = Warlord.objects.filter(seat__in=seats, heads_line=True)
    return heads.values_list(*Head._fields[:5], purse_of(OuterRef("seat")), Exists(byes), Exists(musters), *ITEMS)


def _engagements(seats: list[int]) -> Iterable[tuple[Any, ...]]:
    enemy = Side.objects.filter(battle=OuterRef("battle")).exclude(pk=OuterRef("pk")).values("warlord__name")
    reporter = Result.objects.filter(battle=OuterRef("battle"), current=True).values("side")
    return Side.objects.filter(Q(seat__in=seats) | Q(steward__in=seats), battle__status__in=UNSETTLED).values_list(
        *("seat", "steward", "index", "mustered", "fingerprint"),
        *("battle__number", "battle__status", "battle__wake_at"),
        Subquery(enemy),
        Subquery(reporter),
    )


@prepared
def _head_of(seat: int) -> Iterable[tuple[Any, ...]]:
    return _heads([seat])


@prepared
def _engagements_of(seat: int) -> Iterable[tuple[Any, ...]]:
    return _engagements([seat])


def _own_steps(viewer: Viewer, warlord: Head | None, engagements: list[Engagement]) -> Iterator[Step]:
    campaign, seat = viewer.campaign, viewer.member()
    if not warlord:
        if seat.plays and not seat.has_left:
            detail = "Give him a name, a motivation and a domain."
            yield Step(ACT, campaign, "Create your warlord", detail, "Create my warlord", f"p/{seat.number}/warlord/")
        return
    if warlord.generation > 1 and not warlord.has_mustered:
        detail = f"Until he first rolls, you can give {warlord.name} another name and motivation."
        yield Step(SPEND, campaign, "Your heir has taken over", detail, "Meet your heir", f"w/{warlord.number}/edit/")
    if warlord.has_bye:
        detail = "When the round closes, you earn the median honor of its battles."
        yield Step(
            WAIT, campaign, f"You have a bye in round {campaign.round_number}", detail, "See the round", "battles/"
        )
    offers = [offer for offer in advancement.offers(campaign.rules, warlord.estate) if offer.price <= warlord.purse]
    if offers and not _is_mustered(viewer, engagements):
        rises = offers[0].item == "rank"
        detail = f"{offers[0].name} is within reach." if rises else "Buy esteem or a skill, or save it for a rank."
        headline, path = f"You have {warlord.purse} honor to spend", f"w/{warlord.number}/advance/"
        yield Step(ACT if rises else SPEND, campaign, headline, detail, "Spend honor", path)


def _is_mustered(viewer: Viewer, engagements: list[Engagement]) -> bool:
    return any(engagement.mustered and viewer.holds(engagement.seat) for engagement in engagements)


def _battle_steps(viewer: Viewer, engagements: list[Engagement]) -> Iterator[Step]:
    campaign, mustered = viewer.campaign, _is_mustered(viewer, engagements)
    for engagement in engagements:
        to_confirm = engagement.reporter not in (None, engagement.index)
        if viewer.holds(engagement.seat) or to_confirm:
            urgency, headline, button = _battle_step(engagement, mustered, bool(campaign.rules.event))
            detail = f"Battle {engagement.number}, against {engagement.enemy}."
            yield Step(urgency, campaign, headline, detail, button, f"b/{engagement.number}/", engagement.due)


def _battle_step(battle: Engagement, mustered: bool, event: bool) -> tuple[int, str, str]:
    waiting = "See the battle"
    if battle.status == Status.CHALLENGE:
        return (
            (ACT, "Answer a challenge", "Answer")
            if battle.index
            else (WAIT, "Your challenge awaits an answer", waiting)
        )
    if battle.status == Status.REVEALED:
        return ACT, "Fight the battle, then report it", "See both armies"
    if battle.status == Status.DISPUTED:
        mine = battle.reporter == battle.index
        return WAIT if mine else ACT, "The two reports differ", "Compare them"
    if battle.status != Status.ORDERS:
        mine = battle.reporter == battle.index
        return (
            (WAIT, "Your report awaits confirmation", waiting)
            if mine
            else (ACT, "Confirm the result", "See the report")
        )
    if battle.fingerprint:
        return WAIT, "Your orders are sealed", waiting
    if mustered and not battle.mustered:
        return WAIT, "Another battle lies ahead", waiting
    return ACT, "Seal your orders" if battle.mustered or event else "Roll your levy", "Go to the battle"
