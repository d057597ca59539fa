"""The notices that ask a player to do something in a battle."""

from abc import abstractmethod
from datetime import datetime, timedelta
from typing import ClassVar

from campaigns import ambient
from campaigns.models import Notice
from campaigns.notifications.base import NoticeKind, NoticeWording
from campaigns.queries.battles.fights import Fight
from campaigns.queries.battles.who_must_act import PlayerTask, public_battle, who_must_act
from campaigns.rules.deadlines import on_the_clock

REMIND_AHEAD = timedelta(hours=24)


class BattleNotice(NoticeKind):
    """It matters for as long as its seat is awaited for one of its `tasks`."""

    subject: ClassVar[str]
    tasks: ClassVar[tuple[PlayerTask, ...]]

    @abstractmethod
    def text(self, fight: Fight) -> str: ...

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        battle = public_battle(fight.battle.pk) if fight else None
        return battle is not None and who_must_act(battle).asks(notice.seat_id, *self.tasks)

    def wording(self, notice: Notice, fight: Fight | None) -> NoticeWording:
        assert fight
        battle = fight.battle
        return NoticeWording(
            subject=f"{self.subject}: {fight.title} ({battle.campaign.name})",
            text=self.text(fight),
            path=battle.get_absolute_url(),
            reference=f"{battle.campaign.name}, battle {battle.number}",
        )


class OrdersDue(BattleNotice):
    key = "orders"
    subject = "Your orders are due"
    tasks = (PlayerTask.SEAL,)

    def text(self, fight: Fight) -> str:
        battle = fight.battle
        opening = f"Your orders (your stance and army) are due for {fight.title}."
        if battle.overdue:
            return f"{opening} The deadline has passed, so please seal them now."
        if battle.orders_due:
            return (
                f"{opening} Seal them by {_club_time(battle.orders_due, fight)}. "
                "If you miss that, the site seals an army for you."
            )
        if battle.play_due:
            return f"{opening} The game is due by {_club_time(battle.play_due, fight)}."
        return opening


class OrdersReminder(OrdersDue):
    key = "reminder"
    subject = "Reminder: your orders are due"

    def still_matters(self, notice: Notice, fight: Fight | None) -> bool:
        due = fight.battle.orders_due if fight else None
        is_near = due is not None and due <= ambient.now() + REMIND_AHEAD
        return is_near and super().still_matters(notice, fight)


class ArmiesRevealed(BattleNotice):
    key = "revealed"
    subject = "Revealed"
    tasks = (PlayerTask.PLAY,)

    def text(self, fight: Fight) -> str:
        text = f"Everyone has sealed their orders. You can now see the armies for {fight.title}."
        if due := fight.battle.deadline:
            text += f" Play the game and report the result by {_club_time(due, fight)}."
        return text


class ReportToConfirm(BattleNotice):
    key = "confirm"
    subject = "Please confirm the result"
    tasks = (PlayerTask.CONFIRM, PlayerTask.COMPARE_REPORTS)

    def text(self, fight: Fight) -> str:
        text = f"The result of {fight.title} has been reported. Please confirm it, or say what is wrong."
        if not fight.is_duel:
            text += " One player from the other side must confirm it. So must anyone whose warlord was killed."
        if due := fight.battle.deadline:
            text += f" If you do not answer by {_club_time(due, fight)}, the report stands."
        return text


BATTLE_NOTICES: tuple[type[BattleNotice], ...] = (OrdersDue, OrdersReminder, ArmiesRevealed, ReportToConfirm)


def _club_time(moment: datetime, fight: Fight) -> str:
    return on_the_clock(moment, fight.battle.campaign.zone)
