"""Putting notices in the outbox, as part of a write. The clock sends them after the commit."""

from collections.abc import Iterable

from campaigns.actions.transaction import Act
from campaigns.models import Participant
from campaigns.notifications.battle_notices import BATTLE_NOTICES
from campaigns.notifications.channels import enqueue
from campaigns.notifications.club_notices import ClubNotice
from campaigns.queries.battles.fights import Fight

_KINDS = {kind.key: kind for kind in BATTLE_NOTICES}


def notify(act: Act, kind: str, fight: Fight, participants: Iterable[Participant]) -> None:
    """Tell the players of these participants. `kind` is the key of one of the `BATTLE_NOTICES`."""
    seats = [participant.steward_id or participant.seat_id for participant in participants]
    enqueue(_KINDS[kind](), act.campaign, act.now, seats=seats, battle=fight.battle)


def announce(act: Act, notice: ClubNotice, fight: Fight | None = None) -> None:
    """Tell the whole club, if it has a channel for such news."""
    enqueue(notice, act.campaign, act.now, battle=fight.battle if fight else None)
