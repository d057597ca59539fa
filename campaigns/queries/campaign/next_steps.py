"""What a member must do next, most pressing first."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Subquery

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Bye, Campaign, Levy, Mustering, Seat, SeatRequest, Warlord
from campaigns.models.battles import UNREVEALED
from campaigns.models.prepared import prepared
from campaigns.paths import path_to
from campaigns.queries import obstacles
from campaigns.queries.battles.who_must_act import (
    Awaited,
    OrganizerTask,
    PlayerTask,
    PublicBattle,
    PublicParticipant,
    battles_played_by,
    may_need_organizer,
    public_battles,
    public_rows,
    who_must_act,
)
from campaigns.queries.ledger.events import purse_of
from campaigns.queries.orders.levies import KNOWN_TO_HOLDER, holders_musters
from campaigns.queries.seats.requests import waiting_requests
from campaigns.rules.warlords import advancement
from campaigns.rules.warlords.advancement import ITEMS, Estate
from campaigns.rules.words import listed


class Urgency(IntEnum):
    ACT = 0
    OPTIONAL = 1
    WAIT = 2


class OwnWarlord(NamedTuple):
    """A member's living warlord, with secrets that only he may see. The filters `named` and `linked` take one."""

    number: int
    name: str
    arms: str
    generation: int
    purse: int
    has_bye: bool
    has_mustered: bool
    # The key of the battle for which he is mustered.
    mustered_for: int | None
    # If he keeps a levy from a battle that was called off, the method by which it was raised.
    kept_levy: str | None
    estate: Estate


@dataclass(frozen=True)
class Step:
    urgency: Urgency
    campaign: Campaign
    headline: str
    detail: str
    button: str
    url: str
    due: datetime | None = None
    own_kicker: str = ""

    @property
    def is_his_move(self) -> bool:
        return self.urgency != Urgency.WAIT

    @property
    def kicker(self) -> str:
        """The small words above the headline."""
        if self.own_kicker:
            return self.own_kicker
        return "Your next move" if self.is_his_move else "Nothing to do yet"


@dataclass(frozen=True)
class Membership:
    """A member's place in one campaign."""

    viewer: Viewer
    warlord: OwnWarlord | None
    steps: list[Step]
    awaits_orders: bool

    @property
    def may_meet_the_house(self) -> bool:
        viewer = self.viewer
        is_free = viewer.member().status == Seat.Status.ACTIVE and not self.awaits_orders
        return viewer.campaign.solo and viewer.is_organizer and is_free and not obstacles.to_arrange(viewer.campaign)

    @property
    def stage(self) -> str:
        campaign = self.viewer.campaign
        if not campaign.is_running:
            return "Ended"
        return f"Round {campaign.round_number}" if campaign.round_number else "Not yet begun"

    @property
    def idle_heading(self) -> str:
        """What the campaign's page says when he has no steps."""
        campaign = self.viewer.campaign
        if not campaign.is_running:
            return "This campaign has ended"
        if not self.viewer.is_organizer:
            return "Nothing to do yet"
        if campaign.solo:
            return "Ready for another battle?"
        return "Nothing of yours is waiting" if campaign.round_number else "Gather your players, then open a round"

    @property
    def is_archived(self) -> bool:
        return self.viewer.campaign.state == Campaign.State.ARCHIVED

    @property
    def shows_purse(self) -> bool:
        viewer = self.viewer
        return bool(self.warlord) and not (viewer.campaign.rules.event or obstacles.to_buy(viewer, viewer.member()))


def memberships(viewers: Sequence[Viewer]) -> list[Membership]:
    """For any number of seats, in two queries and, for an organizer, a third."""
    seats = [viewer.member().pk for viewer in viewers]
    organized = [viewer.campaign for viewer in viewers if viewer.is_organizer]
    warlord_rows = _warlord_row_of(seats[0]) if len(seats) == 1 else _warlord_rows(seats)
    warlords = {row["seat"]: _own_warlord(row) for row in warlord_rows}
    battles = public_battles(_battle_rows(seats, [campaign.pk for campaign in organized]))
    requests = waiting_requests(organized, ambient.now())
    return [_membership(viewer, warlords.get(viewer.member().pk), battles, requests) for viewer in viewers]


def pressing(step: Step) -> tuple[int, float]:
    return step.urgency, step.due.timestamp() if step.due else float("inf")


def _membership(
    viewer: Viewer, warlord: OwnWarlord | None, battles: list[PublicBattle], requests: list[SeatRequest]
) -> Membership:
    campaign = viewer.campaign
    seat = viewer.member()
    own_battles = [battle for battle in battles if any(each.player == seat.pk for each in battle.participants)]
    steps: list[Step] = []
    if campaign.is_running:
        if viewer.is_organizer:
            steps += _organizer_steps(campaign, battles)
        steps += _seat_steps(campaign, seat, warlord)
        steps += _battle_steps(campaign, seat, warlord, own_battles)
    steps += _request_steps(campaign, requests)
    awaits_orders = any(battle.status in UNREVEALED for battle in own_battles)
    return Membership(viewer, warlord, sorted(steps, key=pressing), awaits_orders)


def _warlord_rows(seats: list[int]) -> Iterable[Any]:
    byes = Bye.objects.filter(
        seat=OuterRef("seat"), round__moment=None, round__number=OuterRef("campaign__round_number")
    )
    musterings = Mustering.objects.filter(warlord=OuterRef("pk"))
    kept = Levy.objects.filter(Exists(holders_musters(OuterRef("warlord"))), warlord=OuterRef("pk"), spent=False)
    rows: Iterable[Any] = Warlord.objects.filter(seat__in=seats, heads_line=True).values(
        "seat",
        "number",
        "name",
        "arms",
        "generation",
        *ITEMS,
        purse=purse_of(OuterRef("seat")),
        has_bye=Exists(byes),
        has_mustered=Exists(musterings.filter(KNOWN_TO_HOLDER)),
        mustered_for=Subquery(musterings.filter(is_current=True).values("participant__battle")),
        kept_levy=Subquery(kept.exclude(faces=[]).values("method")),
    )
    return rows


@prepared
def _warlord_row_of(seat: int) -> Iterable[Any]:
    return _warlord_rows([seat])


def _own_warlord(row: dict[str, Any]) -> OwnWarlord:
    columns = {name: row[name] for name in OwnWarlord._fields if name != "estate"}
    return OwnWarlord(**columns, estate=Estate(**{item: row[item] for item in ITEMS}))


def _battle_rows(seats: list[int], organized: list[int]) -> Iterable[Any]:
    """The battles that these seats play, and those that may need them in the campaigns that they organize."""
    if len(seats) > 1:
        return _battle_rows_of_many(seats, organized)
    if organized:
        return _battle_rows_of_organizer(seats[0], organized[0])
    return _battle_rows_of_player(seats[0])


def _battle_rows_of_many(seats: list[int], organized: list[int]) -> Iterable[Any]:
    battles = battles_played_by(seats)
    if organized:
        battles = battles.union(may_need_organizer().filter(campaign__in=organized).values("pk"))
    return public_rows(battle__in=battles)


@prepared
def _battle_rows_of_organizer(seat: int, campaign: int) -> Iterable[Any]:
    return _battle_rows_of_many([seat], [campaign])


@prepared
def _battle_rows_of_player(seat: int) -> Iterable[Any]:
    return _battle_rows_of_many([seat], [])


class RulingWords(NamedTuple):
    headline_for_one: str
    detail_for_one: str
    headline_for_many: str
    detail_for_many: str


_RULING_WORDS = {
    OrganizerTask.RULE_ON_DEADLINE: RulingWords(
        "A deadline awaits your ruling",
        "Battle {numbers} is overdue.",
        "{count} deadlines await your ruling",
        "Battles {numbers} are overdue.",
    ),
    OrganizerTask.RULE_ON_DISPUTE: RulingWords(
        "A dispute awaits your ruling",
        "The reports of battle {numbers} differ.",
        "{count} disputes await your ruling",
        "The reports of battles {numbers} differ.",
    ),
    OrganizerTask.STAND_IN: RulingWords(
        "A battle needs you to step in",
        "Battle {numbers} waits on a seat that no one holds.",
        "{count} battles need you to step in",
        "Battles {numbers} wait on seats that no one holds.",
    ),
}


def _organizer_steps(campaign: Campaign, battles: list[PublicBattle]) -> Iterator[Step]:
    tasks = {each.number: who_must_act(each).organizer_task for each in battles if each.campaign == campaign.pk}
    for task, words in _RULING_WORDS.items():
        numbers = [str(number) for number in tasks if tasks[number] is task]
        if not numbers:
            continue
        if len(numbers) == 1:
            headline = words.headline_for_one
            detail = words.detail_for_one.format(numbers=listed(numbers))
        else:
            headline = words.headline_for_many.format(count=len(numbers))
            detail = words.detail_for_many.format(numbers=listed(numbers))
        yield Step(Urgency.ACT, campaign, headline, detail, "Go to the desk", path_to("desk", campaign.slug))


def _request_steps(campaign: Campaign, requests: list[SeatRequest]) -> Iterator[Step]:
    for request in requests:
        if request.seat.campaign_id == campaign.pk:
            headline = f"{request.seat.name} asks to be let back"
            url = path_to("desk", campaign.slug)
            yield Step(Urgency.ACT, campaign, headline, "Check his code first.", "Answer him", url)


def _seat_steps(campaign: Campaign, seat: Seat, warlord: OwnWarlord | None) -> Iterator[Step]:
    if seat.status != Seat.Status.ACTIVE:
        yield _absence_step(campaign, seat)
    if seat.has_left:
        return
    if warlord:
        yield from _warlord_steps(campaign, warlord)
    elif seat.plays:
        detail = "Give him a name, a motivation and a domain."
        url = path_to("create_warlord", campaign.slug, seat.number)
        yield Step(Urgency.ACT, campaign, "Create your warlord", detail, "Create my warlord", url)


def _absence_step(campaign: Campaign, seat: Seat) -> Step:
    if seat.has_left:
        headline = "You are retired"
        detail = "You get no new battles and can spend no honor. Your history stays, and you can return at any time."
    else:
        headline = "You are resting"
        detail = "You are left out of pairings and challenges until you return."
    url = path_to("seat_status", campaign.slug, seat.number)
    return Step(Urgency.WAIT, campaign, headline, detail, "Return to the campaign", url, own_kicker="Your seat")


def _warlord_steps(campaign: Campaign, warlord: OwnWarlord) -> Iterator[Step]:
    if warlord.generation > 1 and not warlord.has_mustered:
        detail = f"Until he first rolls, you can give {warlord.name} another name and motivation."
        url = path_to("edit_warlord", campaign.slug, warlord.number)
        yield Step(Urgency.OPTIONAL, campaign, "Your heir has taken over", detail, "Meet your heir", url)
    if warlord.has_bye:
        headline = f"You have a bye in round {campaign.round_number}"
        detail = "When the round closes, you earn the median honor of its battles."
        yield Step(Urgency.WAIT, campaign, headline, detail, "See the round", path_to("battles", campaign.slug))
    if not warlord.mustered_for:
        yield from _spending_steps(campaign, warlord)


def _spending_steps(campaign: Campaign, warlord: OwnWarlord) -> Iterator[Step]:
    offers = advancement.offers(campaign.rules, warlord.estate)
    best = next((offer for offer in offers if offer.price <= warlord.purse), None)
    if not best:
        return
    if best.item == "rank":
        urgency = Urgency.ACT
        detail = f"{best.name} is within reach."
    else:
        urgency = Urgency.OPTIONAL
        detail = "Buy esteem or a skill, or save it for a rank."
    url = path_to("advance", campaign.slug, warlord.number)
    yield Step(urgency, campaign, f"You have {warlord.purse} honor to spend", detail, "Spend honor", url)


class Prompt(NamedTuple):
    urgency: Urgency
    headline: str
    button: str = "See the battle"


_WHEN_AWAITED = {
    PlayerTask.ANSWER_CHALLENGE: Prompt(Urgency.ACT, "Answer a challenge", "Answer"),
    PlayerTask.SEAL: Prompt(Urgency.ACT, "Seal your orders", "Go to the battle"),
    PlayerTask.PLAY: Prompt(Urgency.ACT, "Fight the battle, then report it", "See both armies"),
    PlayerTask.CONFIRM: Prompt(Urgency.ACT, "Confirm the result", "See the report"),
    PlayerTask.COMPARE_REPORTS: Prompt(Urgency.ACT, "The two reports differ", "Compare them"),
}
# PLAY is missing because it awaits every player.
_WHEN_OTHERS_ARE_AWAITED = {
    PlayerTask.ANSWER_CHALLENGE: Prompt(Urgency.WAIT, "Your challenge awaits an answer"),
    PlayerTask.SEAL: Prompt(Urgency.WAIT, "Your orders are sealed"),
    PlayerTask.CONFIRM: Prompt(Urgency.WAIT, "Your report awaits confirmation"),
    PlayerTask.COMPARE_REPORTS: Prompt(Urgency.WAIT, "The two reports differ", "Compare them"),
}


def _battle_steps(
    campaign: Campaign, seat: Seat, warlord: OwnWarlord | None, battles: list[PublicBattle]
) -> Iterator[Step]:
    mustered_for = warlord.mustered_for if warlord else None
    for battle in sorted(battles, key=lambda battle: battle.pk != mustered_for):
        own = _own_participant(battle, seat)
        if own.is_house and battle.status in UNREVEALED:
            continue
        awaited = who_must_act(battle)
        prompt = _prompt(awaited, seat)
        if awaited.asks(seat.pk, PlayerTask.SEAL) and battle.pk != mustered_for:
            prompt = _prompt_before_mustering(campaign, warlord)
        url = path_to("battle", campaign.slug, battle.number)
        yield Step(prompt.urgency, campaign, prompt.headline, _detail(battle, own), prompt.button, url, awaited.due)


def _own_participant(battle: PublicBattle, seat: Seat) -> PublicParticipant:
    """A solo player is the house's steward too, but his own warlord comes first."""
    answered_for = [each for each in battle.participants if each.player == seat.pk]
    return min(answered_for, key=lambda each: each.is_house)


def _detail(battle: PublicBattle, own: PublicParticipant) -> str:
    enemies = listed(each.warlord for each in battle.participants if each.side != own.side)
    detail = f"Battle {battle.number}, against {enemies}."
    return f"{detail} You move the house warlord, {own.warlord}." if own.is_house else detail


def _prompt(awaited: Awaited, seat: Seat) -> Prompt:
    if seat.pk in awaited.seats:
        return _WHEN_AWAITED[awaited.task]
    if awaited.seats and awaited.task in _WHEN_OTHERS_ARE_AWAITED:
        return _WHEN_OTHERS_ARE_AWAITED[awaited.task]
    if awaited.organizer_task is OrganizerTask.RULE_ON_DISPUTE:
        return Prompt(Urgency.WAIT, "The dispute is with the organizer")
    return Prompt(Urgency.WAIT, "The battle is with the organizer")


def _prompt_before_mustering(campaign: Campaign, warlord: OwnWarlord | None) -> Prompt:
    if warlord and warlord.mustered_for:
        return Prompt(Urgency.WAIT, "Another battle lies ahead")
    to_seal = _WHEN_AWAITED[PlayerTask.SEAL]
    if campaign.rules.event:
        return to_seal
    if warlord and warlord.kept_levy == campaign.rules.levy.method:
        return to_seal._replace(headline="Muster with the levy that you kept")
    return to_seal._replace(headline="Roll your levy")
