"""Pickup games, which two players start with “We’re playing now”: who may, and with whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.utils.crypto import constant_time_compare, salted_hmac

from campaigns.access import Viewer
from campaigns.models import Battle, Seat, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, unsettled_fights_of
from campaigns.queries.standings import heads
from campaigns.rules.refusal import Problem
from campaigns.rules.words import folded

# A code works in the period in which it is shown, and in the next.
_CODE_PERIOD = timedelta(minutes=15)
_CODE_LENGTH = 24


def obstacle_to_playing(viewer: Viewer, *, has_warlord: bool) -> Problem | None:
    """This takes no query."""
    seat = viewer.member()
    if ended := obstacles.to_play(viewer.campaign):
        return ended
    if not viewer.campaign.pickup_games:
        return Problem("no-pickup-games", "“We’re playing now” is off in this campaign. An organizer can turn it on.")
    if seat.status != Seat.Status.ACTIVE:
        return Problem("away", f"You are {seat.status}. To play, first return to the campaign, under Your details.")
    if not has_warlord:
        return Problem("no-warlord", "Create your warlord before you play.")
    return None


def obstacle_to_playing_with(viewer: Viewer, rival: Seat) -> Problem | None:
    own = viewer.member()
    if problem := obstacle_to_playing(viewer, has_warlord=own.warlords.exists()):
        return problem
    if rival.pk == own.pk:
        return Problem("same-warlord", "That is your own code. Show it to your opponent.")
    if not rival.warlords.exists():
        return Problem("no-warlord", f"{rival.name} has no warlord yet.")
    return _absence(rival)


def _absence(rival: Seat) -> Problem | None:
    if rival.status != Seat.Status.ACTIVE:
        return Problem("away", f"{rival.name} is {rival.status}, and must first return to the campaign.")
    if rival.is_rival:
        return Problem("played-by-site", "The site plays this rival. Use Next battle.")
    if rival.is_unclaimed:
        return Problem("unclaimed", f"{rival.name} has not joined yet. An organizer can set up the battle.")
    return None


@dataclass(frozen=True)
class Opponent:
    """Someone whom a player can pick."""

    warlord: Warlord
    # The unsettled battle that the two already have.
    ahead: Fight | None

    @property
    def is_asking(self) -> bool:
        """He has challenged the player to a duel, which picking him accepts."""
        fight = self.ahead
        if not (fight and fight.is_duel and fight.battle.status == Status.CHALLENGE):
            return False
        return fight.challenger.seat_id == self.warlord.seat_id

    @property
    def button(self) -> str:
        if self.is_asking:
            return "Accept"
        return f"Battle {self.ahead.battle.number}" if self.ahead else "Play"


def opponents(viewer: Viewer) -> list[Opponent]:
    """By player's name, but first those who are asking, and then those whom he is already to meet."""
    own = viewer.member()
    unsettled = unsettled_fights_of(viewer.campaign, own.pk)
    present = [each for each in heads(viewer.campaign) if each.seat_id != own.pk and not _absence(each.seat)]
    found = [Opponent(warlord, _first_with(warlord.seat_id, unsettled)) for warlord in present]
    return sorted(found, key=lambda each: (not each.is_asking, not each.ahead, folded(each.warlord.seat.name)))


def opponent_in(viewer: Viewer, rival: Seat) -> Opponent:
    """The one in this seat, against whom there is no obstacle."""
    return next(each for each in opponents(viewer) if each.warlord.seat_id == rival.pk)


def _first_with(seat_id: int, unsettled: list[Fight]) -> Fight | None:
    """The battle that must be played first: one on the table, or else one that is agreed, or else a challenge."""
    shared = [fight for fight in unsettled if seat_id in fight.seat_ids and _comes_first(fight)]
    shared.sort(key=lambda fight: (not fight.battle.is_at_table, fight.battle.status == Status.CHALLENGE))
    return next(iter(shared), None)


def _comes_first(fight: Fight) -> bool:
    """A battle with allies may wait long for the others, and a recorded game has been played already."""
    return not fight.battle.is_recorded and (fight.is_duel or fight.battle.is_at_table)


def last_pickup(seat: Seat) -> int:
    """The battle number of his latest pickup game, or 0."""
    return max((number for number, _status, _played_on in _pickups(seat.pk)), default=0)


def last_pickup_in_play(seat: Seat) -> int:
    """Likewise, of those that are not over. A recorded game is over, even while it awaits confirmation."""
    pickups = _pickups(seat.pk)
    return max((number for number, status, played_on in pickups if status in UNSETTLED and not played_on), default=0)


@prepared
def _pickups(seat: int) -> Iterable[tuple[int, str, date | None]]:
    battles = Battle.objects.filter(participants__seat=seat, pickup__isnull=False)
    return battles.values_list("number", "status", "played_on")


def code_of(seat: Seat, now: datetime) -> str:
    """What his QR code carries, to show that he is willing. His next pickup game spends it."""
    period = now.timestamp() // _CODE_PERIOD.total_seconds()
    facts = (seat.pk, seat.tenure, last_pickup(seat), period)
    return salted_hmac("pickup-game", repr(facts), algorithm="sha256").hexdigest()[:_CODE_LENGTH]


def is_code_of(seat: Seat, code: str, now: datetime) -> bool:
    return bool(code) and any(constant_time_compare(code, code_of(seat, shown)) for shown in (now, now - _CODE_PERIOD))
