"""Putting notices in the outbox, as part of a write. The clock sends them after the commit."""

from collections.abc import Iterable

from campaigns.actions.transaction import Act
from campaigns.models import Participant
from campaigns.notifications.battle_notices import BATTLE_NOTICES
from campaigns.notifications.channels import Addressed, enqueue, enqueue_each
from campaigns.notifications.club_notices import ClubNotice
from campaigns.queries.battles.fights import Fight

_KINDS = {kind.key: kind for kind in BATTLE_NOTICES}


def notify(act: Act, kind: str, fight: Fight, participants: Iterable[Participant]) -> None:
    """Tell the players of these participants. `kind` is the key of one of the `BATTLE_NOTICES`."""
    enqueue(_KINDS[kind](), act.campaign, act.now, seats=_seats_of(participants), battle=fight.battle)


def notify_all(act: Act, kind: str, fights: Iterable[Fight]) -> None:
    """Tell everyone in each of these battles."""
    addressed = [Addressed(fight.battle, _seats_of(fight.participants)) for fight in fights]
    enqueue_each(_KINDS[kind](), act.campaign, act.now, addressed)


def _seats_of(participants: Iterable[Participant]) -> list[int]:
    return [participant.steward_id or participant.seat_id for participant in participants]


def announce(act: Act, notice: ClubNotice, fight: Fight | None = None) -> None:
    """Tell the whole club, if it has a channel for such news."""
    enqueue(notice, act.campaign, act.now, battle=fight.battle if fight else None)
