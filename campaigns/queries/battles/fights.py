"""A battle together with its participants."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from campaigns.access import Role, Viewer, role_in
from campaigns.models import Ambush, Battle, Campaign, Participant, Result, Seat, Warlord
from campaigns.models.battles import UNSETTLED, Status
from campaigns.models.prepared import prepared
from campaigns.rules.refusal import refusal
from campaigns.rules.results.report import SIDES, Fielded
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import listed
from campaigns.text.events.base import load
from campaigns.text.events.battles import DroppedOut
from campaigns.text.events.references import Names


@dataclass(frozen=True)
class Fight:
    battle: Battle

    @property
    def participants(self) -> tuple[Participant, ...]:
        return self.battle.lineup

    @property
    def rules(self) -> Ruleset:
        return self.battle.rules

    @property
    def title(self) -> str:
        return " against ".join(self.names_on(side) for side in SIDES)

    @property
    def version(self) -> str:
        """A cache key for what is told of it. A warlord's name, pronoun and arms can change without its stamp."""
        warlords = [participant.warlord for participant in self.participants]
        return repr((self.battle.stamp, [(each.name, each.pronoun, each.arms) for each in warlords]))

    @property
    def is_duel(self) -> bool:
        return len(self.participants) == 2

    @property
    def challenger(self) -> Participant:
        """In a battle that began as a challenge, the one who made it."""
        return self.participants[0]

    @property
    def yet_to_accept(self) -> list[Participant]:
        return [participant for participant in self.participants if not participant.has_accepted]

    @property
    def droppable(self) -> list[Participant]:
        return [participant for participant in self.participants if participant.may_drop_out]

    @property
    def dropped_seats(self) -> set[int]:
        """The numbers of the seats that have dropped out of it."""
        marks = (load(mark, Names()) for mark in self.battle.mark_events)
        return {mark.seat.number for mark in marks if isinstance(mark, DroppedOut)}

    @property
    def has_steward(self) -> bool:
        """A player moves the figures of a house warlord in it."""
        return any(participant.steward_id for participant in self.participants)

    @property
    def may_share_phone(self) -> bool:
        return self.is_duel and not self.has_steward

    def on_side(self, side: int) -> list[Participant]:
        return [participant for participant in self.participants if participant.side == side]

    @property
    def warlords_by_side(self) -> list[list[Warlord]]:
        return [[participant.warlord for participant in self.on_side(side)] for side in SIDES]

    def names_on(self, side: int) -> str:
        return listed(participant.warlord.name for participant in self.on_side(side))

    @property
    def seat_ids(self) -> list[int]:
        return [participant.seat_id for participant in self.participants]

    def is_fought_by(self, viewer: Viewer) -> bool:
        return any(map(viewer.holds, self.seat_ids))

    def of_seat(self, seat_id: int) -> Participant:
        return next(participant for participant in self.participants if participant.seat_id == seat_id)

    def reloaded(self, participant: Participant) -> Participant:
        """This battle's own copy of one who was loaded earlier. Refuses if he has dropped out since."""
        for each in self.participants:
            if each.pk == participant.pk:
                return each
        raise refusal("dropped-out", f"{participant.warlord.name} is no longer in this battle, so nothing was changed.")

    def require_not_dropped(self, seat: Seat) -> None:
        if seat.number in self.dropped_seats:
            raise refusal("dropped-out", f"{seat.name} has dropped out of this battle, so nothing was changed.")

    def reporting_side(self, result: Result) -> int | None:
        """The side that a report came from. A ruling has none."""
        return None if result.reporter is None else self.participants[result.reporter].side

    def role(self, viewer: Viewer, participant: Participant) -> Role | None:
        return role_in(viewer, participant)

    def commanded(self, viewer: Viewer) -> list[Participant]:
        return [participant for participant in self.participants if self.role(viewer, participant)]

    def speaks_for(self, viewer: Viewer) -> Participant | None:
        """The participant for whom the viewer reports and confirms: his own, or else the house's as its steward."""
        if viewer.is_lent:
            return None
        for participant in self.participants:
            if viewer.holds(participant.seat_id):
                return participant
        for participant in self.participants:
            if viewer.holds(participant.steward_id):
                return participant
        return None

    def answerable_by(self, viewer: Viewer) -> list[Participant]:
        """For whom he may answer a challenge: himself or, as an organizer who is not in it, the unclaimed seats."""
        own = [participant for participant in self.participants if viewer.holds(participant.seat_id)]
        return own or [invited for invited in self.challenger.others if viewer.may_manage(invited.seat)]

    def claimable(self, laid: Iterable[tuple[int, bool]], reporter: int | None) -> list[int]:
        """By index, how many ambushes a report can claim. `laid` has each one's owner, and whether it is sprung.

        Only its owner can spring one, so anyone else's report may claim it, until the first result is confirmed.
        """
        counts = [0 for _ in self.participants]
        for owner, is_sprung in laid:
            if is_sprung or (owner != reporter and not self.battle.has_counted):
                counts[owner] += 1
        return counts

    def fielded(self, sprung: Sequence[int] = ()) -> list[Fielded]:
        """The revealed armies by index, for the rules. `sprung`, also by index, matters only to a report's bounds."""
        rules = self.rules
        armies = []
        for participant in self.participants:
            profile = participant.profile
            army = Fielded(
                name=participant.warlord.name,
                motivation=profile.motivation,
                stance=rules.stance(participant.stance),
                domain=rules.domain(profile.domain),
                stands=participant.orders.stands if participant.army else {},
                side=participant.side,
                sprung=sprung[participant.index] if sprung else 0,
                fate_pays_once=self.battle.fate_pays_once,
                points=participant.points,
                is_recorded=self.battle.is_recorded,
            )
            armies.append(army)
        return armies


def fights(campaign: Campaign, **battle_filters: Any) -> list[Fight]:
    """The campaign's battles that match, in order, in one query: `fights(campaign, status__in=UNSETTLED)`."""
    filters = {f"battle__{name}": value for name, value in battle_filters.items()}
    return _by_battle(_participants(campaign.pk, **filters), campaign)


def round_fights(campaign: Campaign, number: int) -> list[Fight]:
    """Those that were called off come last, so that withdrawn pairings do not hide the ones that replaced them."""
    in_order = _by_battle(_round_participants(campaign.pk, number), campaign)
    return sorted(in_order, key=lambda fight: fight.battle.status == Status.CALLED_OFF)


@prepared
def _round_participants(campaign: int, round_number: int) -> Iterable[Participant]:
    return _participants(campaign, battle__round__number=round_number)


def fight_numbered(campaign: Campaign, number: int) -> Fight | None:
    return next(iter(_by_battle(_participants_of(campaign.pk, number), campaign)), None)


@prepared
def _participants_of(campaign: int, number: int) -> Iterable[Participant]:
    return _participants(campaign, battle__number=number).select_related("faction")


def unsettled_fights(campaign: Campaign) -> list[Fight]:
    return _by_battle(_unsettled_participants(campaign.pk), campaign)


@prepared
def _unsettled_participants(campaign: int) -> Iterable[Participant]:
    return _participants(campaign, battle__status__in=UNSETTLED)


def unsettled_fights_of(campaign: Campaign, seat_id: int) -> list[Fight]:
    return _by_battle(_unsettled_participants_with(campaign.pk, seat_id), campaign)


@prepared
def _unsettled_participants_with(campaign: int, seat: int) -> Iterable[Participant]:
    own = Participant.objects.filter(seat=seat, battle__status__in=UNSETTLED)
    return _participants(campaign, battle__in=own.values("battle"))


def _participants(campaign: int, **filters: Any) -> QuerySet[Participant]:
    participants = Participant.objects.filter(battle__campaign=campaign, **filters)
    return participants.select_related("battle__round", "warlord", "seat")


def _by_battle(rows: Iterable[Participant], campaign: Campaign) -> list[Fight]:
    ordered = sorted(rows, key=lambda row: (row.battle.number, row.index))
    return [assembled(tuple(lineup), campaign) for _, lineup in groupby(ordered, key=lambda row: row.battle_id)]


def assembled(lineup: tuple[Participant, ...], campaign: Campaign) -> Fight:
    """Give all of one battle's participants the same copy of it, through which each finds the others."""
    battle = lineup[0].battle
    battle.campaign = campaign
    battle.lineup = lineup
    for participant in lineup:
        participant.battle = battle
        participant.warlord.campaign = campaign
    return Fight(battle)


def lined_up(battle: Battle, sides: Sequence[Sequence[Warlord]]) -> Fight:
    """A new battle with its participants, none of them saved. `sides` has the warlords of side 0, then of side 1."""
    places = [(side, warlord) for side, warlords in enumerate(sides) for warlord in warlords]
    participants = (
        Participant(
            battle=battle,
            index=index,
            side=side,
            seat=warlord.seat,
            warlord=warlord,
            faction_id=warlord.seat.faction_id,
        )
        for index, (side, warlord) in enumerate(places)
    )
    return assembled(tuple(participants), battle.campaign)


def claimable_ambushes(fight: Fight, reporter: int | None, rows: Iterable[Ambush] | None = None) -> list[int]:
    """How many ambushes a report can claim for each participant. `reporter` is an index, or None for a ruling."""
    laid = ambush_rows(fight.battle.pk) if rows is None else rows
    indexes = {participant.pk: participant.index for participant in fight.participants}
    own = (row for row in laid if row.participant_id in indexes)
    return fight.claimable(((indexes[row.participant_id], bool(row.sprung_at)) for row in own), reporter)


def results(fight: Fight) -> list[Result]:
    """Every revision of the result, oldest first. The last is the current one, unless the battle was set aside."""
    battle = fight.battle
    if not battle.is_revealed or battle.status == Status.REVEALED:
        return []
    return _results(battle.pk)


def latest_report_of(fight: Fight, revisions: Sequence[Result], side: int) -> Result | None:
    """The report that a side stands by: its latest."""
    return next((revision for revision in reversed(revisions) if fight.reporting_side(revision) == side), None)


@prepared
def _results(battle: int) -> Iterable[Result]:
    return Result.objects.filter(battle=battle).select_related("author").order_by("revision")


@prepared
def ambush_rows(battle: int) -> Iterable[Ambush]:
    """With their secrets. A page takes them through `ambushes.ambushes_seen`."""
    return Ambush.objects.filter(participant__battle=battle).order_by("number")
