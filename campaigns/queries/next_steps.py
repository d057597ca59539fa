"""What a member must do next, most pressing first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, Q, Subquery

from campaigns.access import Viewer
from campaigns.models import Campaign, Result, Side, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.queries.books import purse_of
from campaigns.rules import advancement

ACT, SPEND, WAIT = range(3)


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
    warlord: Warlord | None
    purse: int
    steps: list[Step]


def places(viewers: Sequence[Viewer]) -> list[Place]:
    """For any number of seats, in two queries."""
    seats = [viewer.member().pk for viewer in viewers]
    heads = Warlord.objects.filter(seat__in=seats, heads_line=True).annotate(purse=purse_of(OuterRef("seat")))
    warlords, engagements = {warlord.seat_id: warlord for warlord in heads}, _engagements(seats)
    found = []
    for seat, viewer in zip(seats, viewers, strict=True):
        warlord = warlords.get(seat)
        purse = warlord.purse if warlord else 0
        own = [engagement for engagement in engagements if seat in (engagement.seat, engagement.steward)]
        steps = list(_steps(viewer, warlord, purse, own)) if viewer.campaign.is_running else []
        found.append(Place(viewer, warlord, purse, sorted(steps, key=pressing)))
    return found


def pressing(step: Step) -> tuple[int, float]:
    return step.urgency, step.due.timestamp() if step.due else float("inf")


def _engagements(seats: list[int]) -> list[Engagement]:
    enemy = Side.objects.filter(battle=OuterRef("battle")).exclude(pk=OuterRef("pk")).values("warlord__name")
    reporter = Result.objects.filter(battle=OuterRef("battle"), current=True).values("side")
    rows = Side.objects.filter(Q(seat__in=seats) | Q(steward__in=seats), battle__status__in=UNSETTLED).values_list(
        *("seat", "steward", "index", "mustered", "fingerprint"),
        *("battle__number", "battle__status", "battle__wake_at"),
        Subquery(enemy),
        Subquery(reporter),
    )
    return sorted(
        (Engagement(*row) for row in rows), key=lambda engagement: (not engagement.mustered, engagement.number)
    )


def _steps(viewer: Viewer, warlord: Warlord | None, purse: int, engagements: list[Engagement]) -> Iterator[Step]:
    campaign, seat = viewer.campaign, viewer.member()
    if not warlord and seat.plays and not seat.has_left:
        detail = "Give him a name, a motivation and a domain."
        yield Step(ACT, campaign, "Create your warlord", detail, "Create my warlord", f"p/{seat.number}/warlord/")
    own = [engagement for engagement in engagements if engagement.seat == seat.pk]
    mustered = any(engagement.mustered for engagement in own)
    if warlord and not mustered:
        offers = [offer for offer in advancement.offers(campaign.rules, warlord.estate) if offer.price <= purse]
        if offers:
            rises = offers[0].item == "rank"
            detail = f"{offers[0].name} is within reach." if rises else "Buy esteem or a skill, or save it for a rank."
            headline, path = f"You have {purse} honor to spend", f"w/{warlord.number}/advance/"
            yield Step(ACT if rises else SPEND, campaign, headline, detail, "Spend honor", path)
    for engagement in engagements:
        to_confirm = engagement.reporter not in (None, engagement.index)
        if engagement.seat == seat.pk or to_confirm:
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
