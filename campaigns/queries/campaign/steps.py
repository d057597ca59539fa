"""A step is one thing for a member to do. These are the steps of an organizer, a seat and a warlord."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from campaigns.models import Campaign, Seat, SeatRequest
from campaigns.paths import path_to
from campaigns.queries.battles.who_must_act import (
    OrganizerTask,
    PublicBattle,
    who_must_act,
)
from campaigns.queries.campaign.own_warlord import OwnWarlord
from campaigns.rules.warlords import advancement
from campaigns.rules.warlords.pronouns import PRONOUNS
from campaigns.rules.words import listed


class Urgency(IntEnum):
    ACT = 0
    OPTIONAL = 1
    WAIT = 2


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
    def is_your_move(self) -> bool:
        return self.urgency != Urgency.WAIT

    @property
    def kicker(self) -> str:
        """The small words above the headline."""
        if self.own_kicker:
            return self.own_kicker
        return "Your next move" if self.is_your_move else "Nothing to do yet"


class RulingWords(NamedTuple):
    headline_for_one: str
    detail_for_one: str
    headline_for_many: str
    detail_for_many: str


_RULING_WORDS = {
    OrganizerTask.RULE_ON_DEADLINE: RulingWords(
        "A late battle needs your decision",
        "Battle {numbers} is overdue.",
        "{count} late battles need your decision",
        "Battles {numbers} are overdue.",
    ),
    OrganizerTask.RULE_ON_DISPUTE: RulingWords(
        "A result needs your decision",
        "The reports of battle {numbers} differ.",
        "{count} results need your decision",
        "The reports of battles {numbers} differ.",
    ),
    OrganizerTask.STAND_IN: RulingWords(
        "A battle needs you to step in",
        "Battle {numbers} is waiting for a player who has not joined, or has left.",
        "{count} battles need you to step in",
        "Battles {numbers} are waiting for players who have not joined, or have left.",
    ),
}


def organizer_steps(campaign: Campaign, battles: list[PublicBattle]) -> Iterator[Step]:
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
        yield Step(Urgency.ACT, campaign, headline, detail, "Manage the campaign", path_to("desk", campaign.slug))


def request_steps(campaign: Campaign, requests: list[SeatRequest]) -> Iterator[Step]:
    for request in requests:
        if request.seat.campaign_id == campaign.pk:
            headline = f"{request.seat.name} asks to be let back"
            url = path_to("desk", campaign.slug)
            yield Step(Urgency.ACT, campaign, headline, "Check their code first.", "Answer the request", url)


def seat_steps(campaign: Campaign, seat: Seat, warlord: OwnWarlord | None) -> Iterator[Step]:
    if seat.status != Seat.Status.ACTIVE:
        yield _absence_step(campaign, seat)
    if seat.has_left:
        return
    if warlord:
        yield from _warlord_steps(campaign, warlord)
    elif seat.plays:
        detail = "Your warlord is your character. Choose a name, and a domain (the list of troops that you can use)."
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
    return Step(Urgency.WAIT, campaign, headline, detail, "Return to the campaign", url, own_kicker="Your details")


def _warlord_steps(campaign: Campaign, warlord: OwnWarlord) -> Iterator[Step]:
    if warlord.generation > 1 and not warlord.has_mustered:
        detail = f"Until you next roll, you can give {warlord.name} another name and motivation."
        url = path_to("edit_warlord", campaign.slug, warlord.number)
        yield Step(Urgency.OPTIONAL, campaign, "Your heir has taken over", detail, "Meet your heir", url)
    if warlord.has_bye:
        headline = f"You have a bye in round {campaign.round_number}"
        detail = "You have no battle. When the round closes, you earn its middle score in honor."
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
        title = PRONOUNS[warlord.pronoun].title(campaign.rules.rank(warlord.estate.rank + 1).name)
        detail = f"The rank of {title} is within reach."
    else:
        urgency = Urgency.OPTIONAL
        detail = "Buy esteem or a skill, or save it for a rank."
    url = path_to("advance", campaign.slug, warlord.number)
    yield Step(urgency, campaign, f"You have {warlord.purse} honor to spend", detail, "Spend honor", url)
