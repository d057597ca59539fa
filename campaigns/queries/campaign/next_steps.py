"""What a member must do next, most pressing first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, Subquery

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Bye, Campaign, Levy, Mustering, Participant, Result, Seat, SeatRequest, Warlord
from campaigns.models.battles import UNREVEALED, UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import purse_of
from campaigns.queries.orders.levies import KNOWN_TO_HOLDER, holders_musters
from campaigns.queries.seats.requests import waiting_requests
from campaigns.rules.warlords import advancement
from campaigns.rules.warlords.advancement import ITEMS, Estate
from campaigns.rules.words import listed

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
    # How the levy was raised that he keeps from a battle called off, if he keeps one.
    kept_levy: str | None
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
    # Heads it in place of the usual words.
    kicker: str = ""

    @property
    def url(self) -> str:
        return f"/c/{self.campaign.slug}/{self.path}"

    @property
    def is_his_move(self) -> bool:
        return self.urgency != WAIT


@dataclass(frozen=True)
class Engagement:
    """A side of an unsettled battle that he fights in or has to rule on."""

    seat: int
    steward: int | None
    index: int
    mustered: bool
    fingerprint: str
    number: int
    status: str
    due: datetime | None
    referred: bool
    overdue: bool
    campaign: int
    enemy: str
    reporter: int | None


@dataclass(frozen=True)
class Membership:
    """A member's place in one campaign."""

    viewer: Viewer
    warlord: Head | None
    steps: list[Step]
    awaits_orders: bool

    @property
    def may_meet_the_house(self) -> bool:
        viewer = self.viewer
        is_free = viewer.member().status == Seat.Status.ACTIVE and not self.awaits_orders
        return viewer.campaign.solo and viewer.is_organizer and is_free and not obstacles.to_arrange(viewer.campaign)


def memberships(viewers: Sequence[Viewer]) -> list[Membership]:
    """For any number of seats, in two queries and, for an organizer, a third."""
    if len(viewers) == 1:
        heads, rows = _head_of(viewers[0].member().pk), _engagements_of(viewers[0].member().pk)
    else:
        seats = [viewer.member().pk for viewer in viewers]
        heads, rows = list(_heads(seats)), list(_engagements(seats))
    warlords = {row[0]: Head._make((*row[: -len(ITEMS)], Estate(*row[-len(ITEMS) :]))) for row in heads}
    engagements = sorted((Engagement(*row) for row in rows), key=lambda each: (not each.mustered, each.number))
    requests = waiting_requests([viewer.campaign for viewer in viewers if viewer.is_organizer], ambient.now())
    found = []
    for viewer in viewers:
        seat = viewer.member().pk
        warlord, own = warlords.get(seat), [each for each in engagements if seat in (each.seat, each.steward)]
        steps = []
        if viewer.campaign.is_running:
            steps = [
                *_overdue_steps(viewer, engagements),
                *_own_steps(viewer, warlord, own),
                *_battle_steps(viewer, warlord, own),
            ]
        steps += _request_steps(viewer.campaign, requests)
        awaits_orders = any(engagement.status in UNREVEALED for engagement in own)
        found.append(Membership(viewer, warlord, sorted(steps, key=pressing), awaits_orders))
    return found


def pressing(step: Step) -> tuple[int, float]:
    return step.urgency, step.due.timestamp() if step.due else float("inf")


def _heads(seats: list[int]) -> Iterable[tuple[Any, ...]]:
    byes = Bye.objects.filter(
        seat=OuterRef("seat"), round__moment=None, round__number=OuterRef("campaign__round_number")
    )
    musters = Mustering.objects.filter(KNOWN_TO_HOLDER, warlord=OuterRef("pk"))
    kept = Levy.objects.filter(Exists(holders_musters(OuterRef("warlord"))), warlord=OuterRef("pk"), spent=False)
    heads = Warlord.objects.filter(seat__in=seats, heads_line=True)
    return heads.values_list(
        *Head._fields[:5],
        purse_of(OuterRef("seat")),
        Exists(byes),
        Exists(musters),
        Subquery(kept.exclude(faces=[]).values("method")),
        *ITEMS,
    )


def _engagements(seats: list[int]) -> Iterable[tuple[Any, ...]]:
    enemy = (
        Participant.objects.filter(battle=OuterRef("battle")).exclude(side=OuterRef("side")).values("warlord__name")[:1]
    )
    mustering = Mustering.objects.filter(participant=OuterRef("pk"), is_current=True)
    reporter = Result.objects.filter(battle=OuterRef("battle"), current=True).values("reporter")
    columns = (
        *("seat", "steward", "index", Exists(mustering), "fingerprint"),
        *("battle__number", "battle__status", "battle__wake_at", "battle__referred"),
        *("battle__overdue", "battle__campaign"),
        Subquery(enemy),
        Subquery(reporter),
    )
    own = Participant.objects.filter(Q(seat__in=seats) | Q(steward__in=seats), battle__status__in=UNSETTLED)
    organized = Seat.objects.filter(pk__in=seats, is_organizer=True).values("campaign")
    overdue = Participant.objects.filter(battle__campaign__in=organized, battle__overdue=True, index=0)
    return own.values_list(*columns).union(overdue.values_list(*columns))


@prepared
def _head_of(seat: int) -> Iterable[tuple[Any, ...]]:
    return _heads([seat])


@prepared
def _engagements_of(seat: int) -> Iterable[tuple[Any, ...]]:
    return _engagements([seat])


def _overdue_steps(viewer: Viewer, engagements: list[Engagement]) -> Iterator[Step]:
    campaign = viewer.campaign
    numbers = sorted({each.number for each in engagements if each.overdue and each.campaign == campaign.pk})
    if not (viewer.is_organizer and numbers):
        return
    if len(numbers) == 1:
        headline = "A deadline awaits your ruling"
        detail = f"Battle {numbers[0]} is overdue."
    else:
        headline = f"{len(numbers)} deadlines await your ruling"
        detail = f"Battles {listed(map(str, numbers))} are overdue."
    yield Step(ACT, campaign, headline, detail, "Go to the desk", "desk/")


def _request_steps(campaign: Campaign, requests: list[SeatRequest]) -> Iterator[Step]:
    for request in requests:
        if request.seat.campaign_id == campaign.pk:
            headline = f"{request.seat.name} asks to be let back"
            yield Step(ACT, campaign, headline, "Check his code first.", "Answer him", "desk/")


def _absence(campaign: Campaign, seat: Seat) -> Step:
    if seat.has_left:
        headline = "You are retired"
        detail = "You get no new battles and can spend no honor. Your history stays, and you can return at any time."
    else:
        headline = "You are resting"
        detail = "You are left out of pairings and challenges until you return."
    return Step(
        WAIT, campaign, headline, detail, "Return to the campaign", f"p/{seat.number}/status/", kicker="Your seat"
    )


def _own_steps(viewer: Viewer, warlord: Head | None, engagements: list[Engagement]) -> Iterator[Step]:
    campaign, seat = viewer.campaign, viewer.member()
    if seat.status != Seat.Status.ACTIVE:
        yield _absence(campaign, seat)
    if seat.has_left:
        return
    if not warlord:
        if seat.plays:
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


def _battle_steps(viewer: Viewer, warlord: Head | None, engagements: list[Engagement]) -> Iterator[Step]:
    campaign, mustered = viewer.campaign, _is_mustered(viewer, engagements)
    first_task = _first_task(campaign, warlord)
    for engagement in engagements:
        to_confirm = engagement.reporter not in (None, engagement.index)
        if viewer.holds(engagement.seat) or to_confirm:
            urgency, headline, button = _battle_step(engagement, mustered, first_task)
            detail = f"Battle {engagement.number}, against {engagement.enemy}."
            yield Step(urgency, campaign, headline, detail, button, f"b/{engagement.number}/", engagement.due)


def _first_task(campaign: Campaign, warlord: Head | None) -> str:
    """How a battle begins for him."""
    if campaign.rules.event:
        return "Seal your orders"
    keeps_levy = warlord and warlord.kept_levy == campaign.rules.levy.method
    return "Muster with the levy that you kept" if keeps_levy else "Roll your levy"


def _battle_step(battle: Engagement, mustered: bool, first_task: str) -> tuple[int, str, str]:
    waiting = "See the battle"
    if battle.status == Status.CHALLENGE:
        return (
            (ACT, "Answer a challenge", "Answer")
            if battle.index
            else (WAIT, "Your challenge awaits an answer", waiting)
        )
    if battle.status == Status.REVEALED:
        return ACT, "Fight the battle, then report it", "See both armies"
    if battle.referred:
        return WAIT, "The dispute is with the organizer", waiting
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
    return ACT, "Seal your orders" if battle.mustered else first_task, "Go to the battle"
