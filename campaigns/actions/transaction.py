"""The frame around every write.

Writes to one campaign take turns on its row. A campaign is a club, so the wait is short, and with one lock there is
no order of locks to get wrong.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaigns import ambient
from campaigns.access import Viewer
from campaigns.models import Battle, Campaign, ChronicleEntry, Seat, User, Warlord
from campaigns.models.campaigns import new_stamp
from campaigns.models.history import seat_list
from campaigns.models.prepared import prepared
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, fight_numbered
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.text.events.base import EntryKind, HistoryEvent
from campaigns.text.events.battles import RuledInOwnBattle
from campaigns.text.events.references import ActorRef

# The columns of a battle that `restamp` can change.
RESTAMPED = ("mark_events", "stamp", "wake_at")


@dataclass
class Act:
    """One write in progress. `by` and `campaign` were loaded under the lock; the clock acts with no seat."""

    by: Viewer
    now: datetime = field(default_factory=ambient.now)
    is_public: bool = True

    @property
    def campaign(self) -> Campaign:
        return self.by.campaign

    @property
    def actor(self) -> ActorRef:
        seat = self.by.member()
        return ActorRef(seat.number, seat.name)

    def actor_unless(self, seat: Seat) -> ActorRef | None:
        """The actor, if he is acting for a seat that is not his own."""
        return None if self.by.holds(seat.pk) else self.actor

    def fight(self, battle: Battle, version: str | None = None) -> Fight:
        """Reload a battle. With `version`, refuse if it has changed since the form was drawn."""
        fight = fight_numbered(self.campaign, battle.number)
        if not fight or fight.battle.pk != battle.pk:
            raise PermissionDenied("That battle belongs to another campaign.")
        if version is not None and version != fight.battle.stamp:
            raise refusal(
                "stale",
                "This battle has changed since you opened the page, so nothing was done. Look at it again first.",
            )
        return fight

    def seat(self, seat: Seat) -> Seat:
        """Reload a player's seat."""
        for found in _players_seats(self.campaign.pk, seat.pk):
            return found
        raise refusal("no-seat", f"{seat.name} is no longer in the campaign, so nothing was done.")

    def warlord(self, warlord: Warlord) -> Warlord | None:
        """Reload a warlord, with his seat. None if he has ceased to be, as an heir does when a death is undone."""
        return next(iter(_warlords(self.campaign.pk, warlord.pk)), None)

    def next_moment(self) -> int:
        self.campaign.moments += 1
        return self.campaign.moments

    def record(
        self,
        event: HistoryEvent,
        *,
        fight: Fight | None = None,
        as_ruling: bool = False,
        round_number: int | None = None,
    ) -> None:
        """Write the chronicle. With `fight`, also save its battle and tell its pages."""
        entry = self.entry(event, fight=fight, as_ruling=as_ruling, round_number=round_number)
        entry.save()
        if fight:
            fight.battle.save()

    def record_all(self, events: Iterable[HistoryEvent], *, round_number: int) -> None:
        """Write several entries of one round, and of no battle, in one query."""
        ChronicleEntry.objects.bulk_create(self.entry(event, round_number=round_number) for event in events)

    def entry(
        self,
        event: HistoryEvent,
        *,
        fight: Fight | None = None,
        as_ruling: bool = False,
        round_number: int | None = None,
    ) -> ChronicleEntry:
        """What `record` writes, for a caller who saves many entries and their battles at once.

        A ruling is an organizer's use of his powers. If it concerns himself, it is marked for all to see. `as_ruling`
        is for an event that is a ruling only when an organizer brings it about.
        The entry is filed under its battle's round, or else `round_number`, or else the latest.
        """
        kind = EntryKind.RULING if as_ruling else event.kind
        assert kind, f"{event.key} is not an event of the chronicle"
        is_ruling = kind == EntryKind.RULING
        seats = _seats_concerned(event, fight, is_ruling=is_ruling)
        interested = is_ruling and self.actor.number in seats
        if fight:
            restamp(fight.battle, mark=RuledInOwnBattle(ruling=event) if interested else None)
        return ChronicleEntry(
            campaign=self.campaign,
            kind=kind.value,
            event=event.stored(),
            round=fight.battle.round.number if fight else round_number or self.campaign.round_number,
            battle=fight.battle if fight else None,
            actor=self.by.seat,
            seats=seat_list(seats),
            interested=interested,
            at=self.now,
        )


def _seats_concerned(event: HistoryEvent, fight: Fight | None, *, is_ruling: bool) -> list[int]:
    """Those that the event names, with a battle's own first. A ruling on a battle concerns all who fight in it."""
    named = event.seat_numbers()
    fighting = [participant.seat.number for participant in fight.participants] if fight else []
    others = [number for number in named if number not in fighting]
    return [number for number in fighting if is_ruling or number in named] + others


def touch(battle: Battle, mark: HistoryEvent | None = None) -> None:
    """Save a public change to a battle: open pages reload, and the clock learns when to look at it next."""
    restamp(battle, mark)
    battle.save()


def restamp(battle: Battle, mark: HistoryEvent | None = None) -> None:
    """Like `touch`, but the caller saves the `RESTAMPED` columns."""
    if mark and not battle.has_mark(mark):
        battle.add_mark(mark)
    battle.stamp = new_stamp()
    battle.wake_at = None if battle.overdue else battle.deadline


def mark_if_overdue(battle: Battle, now: datetime) -> None:
    """For a battle that comes into being late. A deadline that has passed goes to the organizer, not to the clock."""
    battle.overdue = battle.deadline is not None and battle.deadline <= now


def lock(campaign_id: int) -> Campaign:
    campaign = next(iter(_locked(campaign_id)), None)
    if not campaign:
        raise refusal("campaign-deleted", "This campaign has been deleted.")
    return campaign


def lock_account(user: User) -> None:
    """For a write that has no campaign to lock yet."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk))


@contextmanager
def _acting(viewer: Viewer) -> Iterator[Act]:
    act = Act(viewer)
    before = {column.attname: getattr(viewer.campaign, column.attname) for column in Campaign._meta.fields}
    yield act
    if act.is_public:
        viewer.campaign.stamp = new_stamp()
        changed = [name for name, value in before.items() if getattr(viewer.campaign, name) != value]
        viewer.campaign.save(update_fields=changed)


@contextmanager
def writing(by: Viewer, *, organizer: bool = False, when_ended: bool = False) -> Iterator[Act]:
    """Write as a member. Changes to `act.campaign` are saved; set `act.is_public = False` for a secret write."""
    with transaction.atomic():
        campaign = lock(by.campaign.pk)
        held = by.member()
        seat = next(iter(_still_held(held.pk, campaign.pk, held.tenure)), None)
        if not seat:
            raise PermissionDenied("You are no longer this player.")
        viewer = replace(by, campaign=campaign, seat=seat)
        if organizer:
            viewer.organizer()
        if not when_ended:
            require_running(campaign)
        with _acting(viewer) as act:
            yield act


@contextmanager
def writing_story(by: Viewer, *, organizer: bool = False) -> Iterator[Act]:
    """Write words, names and captions, which a campaign takes until it is archived."""
    with writing(by, organizer=organizer, when_ended=True) as act:
        refuse_if(obstacles.to_write(act.campaign))
        yield act


@contextmanager
def writing_unseated(campaign_id: int) -> Iterator[Act]:
    """Write with no seat: as the clock, or as someone whose authority is a link."""
    with transaction.atomic(), _acting(Viewer(lock(campaign_id))) as act:
        yield act


def require_running(campaign: Campaign) -> None:
    refuse_if(obstacles.to_play(campaign))


def next_number(act: Act, rows: str) -> int:
    return next_numbers(act, rows, 1)[0]


def next_numbers(act: Act, rows: str, count: int) -> range:
    """Hand out numbers for the campaign's `NUMBERED` rows. None is reused, so no old link finds a new row."""
    last = act.campaign.last_number(rows)
    act.campaign.last_numbers = act.campaign.last_numbers | {rows: last + count}
    return range(last + 1, last + count + 1)


@prepared
def _locked(pk: int) -> Iterable[Campaign]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=pk)


@prepared
def _still_held(pk: int, campaign: int, tenure: int) -> Iterable[Seat]:
    return Seat.objects.filter(pk=pk, campaign=campaign, tenure=tenure)


@prepared
def _players_seats(campaign: int, seat: int) -> Iterable[Seat]:
    return Seat.objects.filter(campaign=campaign, pk=seat, is_house=False, is_rival=False)


@prepared
def _warlords(campaign: int, warlord: int) -> Iterable[Warlord]:
    return Warlord.objects.filter(campaign=campaign, pk=warlord).select_related("seat")
