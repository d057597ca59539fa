"""The notices that are for the whole club. Each is worded as it is sent, from what every member can see."""

import logging
from datetime import datetime
from subprocess import SubprocessError
from typing import ClassVar, NamedTuple

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Campaign, Notice, Participant, Round, Warlord
from campaigns.models.battles import DECIDED, Status
from campaigns.models.discord import Topic
from campaigns.notifications.base import NoticeKind, NoticeWording
from campaigns.paths import path_to
from campaigns.pictures.cards.png import card_png
from campaigns.queries.battles.fights import Fight
from campaigns.queries.campaign.desk import desk
from campaigns.queries.dispatch.cards import dispatch_card
from campaigns.queries.dispatch.rounds import round_dispatch
from campaigns.queries.rounds.pairings import published_pairings
from campaigns.rules.deadlines import on_the_clock
from campaigns.rules.results.report import SIDES, Fate, other_side
from campaigns.rules.words import listed
from campaigns.text.dispatch import chat_text

log = logging.getLogger(__name__)
_FATE_WORDS: dict[str, str] = {Fate.CAPTURED: " and was captured", Fate.KILLED: " and was killed"}


class Attachment(NamedTuple):
    name: str
    data: bytes
    # For those who cannot see it.
    description: str


class ClubNotice(NoticeKind):
    # What the organizer must have chosen for it to be posted. With none, it is always posted.
    topic: ClassVar[Topic | None] = None

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return True

    def attachment(self, notice: Notice) -> Attachment | None:
        return None


class RoundNotice(ClubNotice):
    round: int

    def round_of(self, campaign: Campaign) -> Round:
        return campaign.rounds.get(number=self.round)

    def about_round(self, campaign: Campaign, lines: list[str]) -> NoticeWording:
        subject = f"{campaign.name} · {self.round_of(campaign).title}"
        return NoticeWording(subject, "\n".join(lines), path_to("round", campaign.slug, self.round), campaign.name)


class RoundPaired(RoundNotice):
    key = "pairings"
    topic = Topic.PAIRINGS

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        round_ = self.round_of(notice.campaign)
        return round_.is_paired and round_.is_open

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        campaign = notice.campaign
        round_ = self.round_of(campaign)
        published = published_pairings(campaign, round_)
        lines = [f"• {_pairing(each)}" for each in published.fights]
        lines += [f"• {_with_player(warlord)} has no battle this round" for warlord in published.byes]
        if round_.orders_due:
            lines.append(f"Seal your orders by {on_the_clock(round_.orders_due, campaign.zone)}.")
        if round_.play_due:
            lines.append(f"Play your game by {on_the_clock(round_.play_due, campaign.zone)}.")
        return self.about_round(campaign, lines)


class RoundWithdrawn(RoundNotice):
    key = "withdrawn"
    topic = Topic.PAIRINGS

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        return self.about_round(notice.campaign, ["The organizer has taken back these pairings."])


class RoundDispatch(RoundNotice):
    key = "dispatch"
    topic = Topic.DISPATCH

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return self.round_of(notice.campaign).battles.filter(status__in=DECIDED).exists()

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        campaign = notice.campaign
        dispatch = round_dispatch(campaign, self.round)
        return NoticeWording(dispatch.title, chat_text(dispatch), self.path(campaign), campaign.name)

    def path(self, campaign: Campaign) -> str:
        return path_to("dispatch", campaign.slug, self.round)

    def attachment(self, notice: Notice) -> Attachment | None:
        try:
            picture = card_png(dispatch_card(notice.campaign, self.round))
        except (SubprocessError, OSError):
            log.exception("A dispatch could not be drawn, so it is posted without its picture")
            return None
        return Attachment(f"round-{self.round}.png", picture, f"The dispatch of round {self.round}")


class DeadlineNear(ClubNotice):
    key = "deadline"
    topic = Topic.REMINDERS
    deadline: datetime

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return self.deadline > ambient.now() and bool(self._pleas(notice.campaign))

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        campaign = notice.campaign
        text = "\n".join(f"• {plea}" for plea in self._pleas(campaign))
        return NoticeWording(f"{campaign.name} · A reminder", text, path_to("campaign", campaign.slug), campaign.name)

    def _pleas(self, campaign: Campaign) -> list[str]:
        waiting = desk(Viewer(campaign), ambient.now()).waiting
        return [battle.plea for battle in waiting if battle.players and battle.awaited.due == self.deadline]


class BattleSettled(ClubNotice):
    key = "result"
    topic = Topic.RESULTS

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return fight is not None and fight.battle.status in DECIDED

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        assert fight
        battle = fight.battle
        campaign = battle.campaign
        subject = f"{campaign.name} · {battle.name or f'Battle {battle.number}'}"
        return NoticeWording(subject, "\n".join(self.lines(fight)), battle.get_absolute_url(), campaign.name)

    def lines(self, fight: Fight) -> list[str]:
        if fight.battle.status == Status.FORFEIT:
            return [_forfeit(fight)]
        return [_verdict(fight), *(f"• {_earnings(participant)}" for participant in fight.participants)]


class ResultCorrected(BattleSettled):
    key = "corrected"

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        return fight is not None and fight.battle.is_settled

    def lines(self, fight: Fight) -> list[str]:
        if fight.battle.status == Status.VOID:
            return [f"The organizer has struck out the result of {fight.title}. It no longer counts."]
        return ["The organizer has corrected this result.", *super().lines(fight)]


CLUB_NOTICES: tuple[type[ClubNotice], ...] = (
    RoundPaired,
    RoundWithdrawn,
    RoundDispatch,
    DeadlineNear,
    BattleSettled,
    ResultCorrected,
)


def _with_player(warlord: Warlord) -> str:
    seat = warlord.seat
    return warlord.name if seat.is_played_by_site else f"{warlord.name} ({seat.name})"


def _pairing(fight: Fight) -> str:
    return " against ".join(listed(map(_with_player, side)) for side in fight.warlords_by_side)


def _winning_side(fight: Fight) -> int | None:
    return next((each.side for each in fight.participants if each.has_won), None)


def _verdict(fight: Fight) -> str:
    winner = _winning_side(fight)
    if winner is None:
        first, second = (fight.names_on(side) for side in SIDES)
        return f"{first} fought {second} to a draw."
    return f"{fight.names_on(winner)} defeated {fight.names_on(other_side(winner))}."


def _forfeit(fight: Fight) -> str:
    winner = _winning_side(fight)
    assert winner is not None
    return f"{fight.title} was not played. The win goes to {fight.names_on(winner)}."


def _earnings(participant: Participant) -> str:
    fate = _FATE_WORDS.get(participant.fate, "")
    return f"{_with_player(participant.warlord)} earned {participant.honor} honor{fate}."
