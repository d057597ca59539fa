"""Deadlines that the clock has left to the organizer, and what applying one would do. Nothing here reads a secret."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from campaigns.access import Viewer
from campaigns.models import Participant, Result
from campaigns.models.battles import DEADLINE_NAMES, Status
from campaigns.queries.battles.fights import Fight
from campaigns.rules.deadlines import on_the_clock
from campaigns.rules.words import listed


@dataclass(frozen=True)
class OverdueBattle:
    """`words` say what `button` will do. With no button, they say why the deadline cannot be applied."""

    fight: Fight
    words: str
    button: str = ""

    @property
    def date(self) -> str:
        """The first deadline that it missed, such as `Orders due Fri 8 Jan 2027, 19:00 GMT`."""
        battle = self.fight.battle
        for field, due in battle.unmet_deadlines.items():
            return f"{DEADLINE_NAMES[field]} {on_the_clock(due, battle.campaign.zone)}"
        return ""


def overdue_battles(viewer: Viewer, unsettled: Sequence[Fight], now: datetime) -> list[OverdueBattle]:
    """`unsettled` are all the campaign's battles in play."""
    overdue = [fight for fight in unsettled if fight.battle.overdue]
    reported = [fight.battle.pk for fight in overdue if fight.battle.status == Status.REPORTED]
    current = Result.objects.filter(battle__in=reported, current=True).select_related("author")
    reports = {result.battle_id: result for result in current} if reported else {}
    sealed_for = {
        participant.warlord_id: fight.battle.number
        for fight in unsettled
        for participant in fight.participants
        if participant.is_sealed
    }
    return [_overdue_battle(viewer, fight, now, reports, sealed_for) for fight in overdue]


def _overdue_battle(
    viewer: Viewer, fight: Fight, now: datetime, reports: dict[int, Result], sealed_for: dict[int, int]
) -> OverdueBattle:
    battle = fight.battle
    if battle.deadline and battle.deadline > now:
        words = "This date is still ahead, so the site’s clock was wrong. The deadline can stay as it was."
        return OverdueBattle(fight, words, "Let the deadline run")
    if battle.status == Status.REPORTED:
        return OverdueBattle(fight, _confirming_words(viewer, fight, reports[battle.pk]), "Confirm the report")
    if battle.status == Status.CHALLENGE:
        return OverdueBattle(fight, "The challenge has not been answered. Give it more time, or call it off.")
    if battle.status == Status.ORDERS and battle.orders_due:
        return _overdue_orders(viewer, fight, now, sealed_for)
    return OverdueBattle(fight, "The game has not been reported. Give it more time, award a forfeit or call it off.")


def _confirming_words(viewer: Viewer, fight: Fight, current: Result) -> str:
    report = current.report
    facts = ["a draw" if report.winner is None else f"{fight.names_on(report.winner)} won"]
    for participant, account in zip(fight.participants, report.accounts, strict=True):
        if account.fate.is_taken:
            facts.append(f"{participant.warlord.name} was {account.fate}")
    words = f"This confirms the report by {current.author.name} ({listed(facts)}), and pays the honor."
    if fight.is_fought_by(viewer):
        words += " You fight in this battle, so everyone will see that you did this."
    return words


def _overdue_orders(viewer: Viewer, fight: Fight, now: datetime, sealed_for: dict[int, int]) -> OverdueBattle:
    """`sealed_for` gives, by warlord, the number of the battle in play for which he has sealed, which is public."""
    late = [each for each in fight.participants if not (each.is_sealed or each.seat.is_played_by_site)]
    for participant in late:
        if number := sealed_for.get(participant.warlord_id):
            words = f"No orders can be sealed until {participant.warlord.name} has finished battle {number}."
            return OverdueBattle(fight, words)
    if any(viewer.holds(participant.seat_id) for participant in late):
        return OverdueBattle(fight, "You fight in this battle, so seal your own orders first.")
    return OverdueBattle(fight, _sealing_words(viewer, fight, late, now), "Seal and reveal")


def _sealing_words(viewer: Viewer, fight: Fight, late: list[Participant], now: datetime) -> str:
    names = listed(participant.warlord.name for participant in late)
    armies = "both armies" if fight.is_duel else "all the armies"
    words = f"This seals the saved army, or a standard one, for {names}. It reveals {armies} for good."
    if fight.is_fought_by(viewer):
        words += " Your own orders become final, and everyone will see that you did this."
    if fight.battle.play_due and fight.battle.play_due <= now:
        words += " The date of the game has passed too, so the battle then comes back to you."
    return words
