"""A player's step in each of his battles: `who_must_act`, put into words for him."""

from collections.abc import Iterator
from typing import NamedTuple

from campaigns.models import Campaign, Seat
from campaigns.models.battles import UNREVEALED
from campaigns.paths import path_to
from campaigns.queries.battles.who_must_act import (
    Awaited,
    OrganizerTask,
    PlayerTask,
    PublicBattle,
    PublicParticipant,
    who_must_act,
)
from campaigns.queries.campaign.own_warlord import OwnWarlord
from campaigns.queries.campaign.steps import Step, Urgency
from campaigns.rules.words import listed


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
    PlayerTask.ANSWER_CHALLENGE: Prompt(Urgency.WAIT, "Your challenge is waiting for an answer"),
    PlayerTask.SEAL: Prompt(Urgency.WAIT, "Your orders are sealed"),
    PlayerTask.CONFIRM: Prompt(Urgency.WAIT, "Your report is waiting to be confirmed"),
    PlayerTask.COMPARE_REPORTS: Prompt(Urgency.WAIT, "The two reports differ", "Compare them"),
}
# With allies, a challenge or a report need not be his own, and a dispute can have more than two reports.
_HEADLINES_WITH_ALLIES = {
    "Your challenge is waiting for an answer": "The challenge is waiting for an answer",
    "Your report is waiting to be confirmed": "The report is waiting to be confirmed",
    "The two reports differ": "The reports differ",
}


def battle_steps(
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
        if len(battle.participants) > 2:
            prompt = _with_allies(prompt, awaited, seat)
        url = path_to("battle", campaign.slug, battle.number)
        yield Step(prompt.urgency, campaign, prompt.headline, _detail(battle, own), prompt.button, url, awaited.due)


def _own_participant(battle: PublicBattle, seat: Seat) -> PublicParticipant:
    """A solo player is the house's steward too, but his own warlord comes first."""
    answered_for = [each for each in battle.participants if each.player == seat.pk]
    return min(answered_for, key=lambda each: each.is_house)


def _detail(battle: PublicBattle, own: PublicParticipant) -> str:
    enemies = listed(each.warlord for each in battle.participants if each.side != own.side)
    allies = listed(each.warlord for each in battle.participants if each.side == own.side and each is not own)
    beside = f"with {allies} " if allies else ""
    detail = f"Battle {battle.number}, {beside}against {enemies}."
    return f"{detail} You move the figures for {own.warlord}." if own.is_house else detail


def _prompt(awaited: Awaited, seat: Seat) -> Prompt:
    if seat.pk in awaited.seats:
        return _WHEN_AWAITED[awaited.task]
    if awaited.seats and awaited.task in _WHEN_OTHERS_ARE_AWAITED:
        return _WHEN_OTHERS_ARE_AWAITED[awaited.task]
    if awaited.organizer_task is OrganizerTask.RULE_ON_DISPUTE:
        return Prompt(Urgency.WAIT, "The organizer will decide the result")
    return Prompt(Urgency.WAIT, "The organizer will decide what happens")


def _with_allies(prompt: Prompt, awaited: Awaited, seat: Seat) -> Prompt:
    if awaited.task is PlayerTask.CONFIRM and seat.pk in awaited.slain:
        return prompt._replace(headline="Confirm your warlord’s death, or dispute it")
    return prompt._replace(headline=_HEADLINES_WITH_ALLIES.get(prompt.headline, prompt.headline))


def _prompt_before_mustering(campaign: Campaign, warlord: OwnWarlord | None) -> Prompt:
    if warlord and warlord.mustered_for:
        return Prompt(Urgency.WAIT, "Another battle lies ahead")
    to_seal = _WHEN_AWAITED[PlayerTask.SEAL]
    if campaign.rules.event:
        return to_seal
    if warlord and warlord.kept_levy == campaign.rules.levy.method:
        return to_seal._replace(headline="Choose your army with the levy that you kept")
    return to_seal._replace(headline="Roll your levy")
