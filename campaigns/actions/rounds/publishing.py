"""What an organizer does with a round: publishing its pairings, withdrawing them, and closing it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from campaigns.access import Viewer
from campaigns.actions import notices
from campaigns.actions.battles import setup
from campaigns.actions.battles.creating import NewBattle, available, create_battles
from campaigns.actions.deadlines.scheduling import Deadlines
from campaigns.actions.references import matchup
from campaigns.actions.rounds import byes, lifecycle
from campaigns.actions.scenarios.staging import stage_round
from campaigns.actions.transaction import Act, writing
from campaigns.models import Round, Seat
from campaigns.models.battles import NO_MEETING, UNSETTLED
from campaigns.notifications.club_notices import RoundPaired, RoundWithdrawn
from campaigns.queries import obstacles
from campaigns.queries.battles.fights import Fight, fights
from campaigns.queries.rounds.pairings import heads_by_seat, number_to_pair, published_pairings
from campaigns.queries.rounds.roll_call import RollCall, roll_call
from campaigns.queries.rounds.unfinished import unanswered_challenges
from campaigns.rules.refusal import refusal, refuse_if
from campaigns.rules.scenarios import Scenario
from campaigns.rules.words import listed
from campaigns.text.events.battles import ChallengeLapsed, ChallengeReplaced, PairingWithdrawn
from campaigns.text.events.rounds import PairingsWithdrawn


@dataclass(frozen=True)
class Draw:
    """A round's pairings. With a `steward`, whoever is left over fights a house warlord and has no bye."""

    pairs: Sequence[tuple[Seat, Seat]] = ()
    left_over: Sequence[Seat] = ()
    steward: Seat | None = None
    # Two allies, and then the one whom they fight.
    two_against_one: Sequence[Seat] = ()
    # For each battle, two allies and then their two enemies.
    two_against_two: Sequence[Sequence[Seat]] = ()

    @property
    def seats(self) -> list[Seat]:
        return [*chain(*self.two_against_two, *self.pairs), *self.two_against_one, *self.left_over]

    @property
    def battles(self) -> list[NewBattle]:
        planned = [NewBattle(seats[:2], seats[2:]) for seats in self.two_against_two]
        planned += [NewBattle([first], [second]) for first, second in self.pairs]
        if self.two_against_one:
            planned.append(NewBattle(self.two_against_one[:2], self.two_against_one[2:]))
        if self.steward:
            planned += [NewBattle([seat], steward=self.steward, replaces_bye=True) for seat in self.left_over]
        return planned


def open_round(
    *,
    by: Viewer,
    number: int,
    draw: Draw,
    deadlines: Deadlines | None = None,
    shown: str | None = None,
    roll: RollCall | None = None,
    name: str = "",
    scenario: Scenario | None = None,
) -> Round:
    """Publish a round. The form names its `number`, so that pressing twice opens one.

    `shown` is the roll call's version of these pairings, from the page on which he looked them over. A `roll`
    that the caller has in hand is not called again, unless the campaign has changed since.
    """
    with writing(by, organizer=True) as act:
        _require_sound(act, number, draw)
        if shown is not None:
            _require_unchanged(act, draw, shown, roll)
        deadlines = deadlines or Deadlines()
        deadlines.check(act.now)
        lapse_challenges(act, before_round=number)
        was_begun = number == act.campaign.round_number
        round_ = lifecycle.round_to_pair(act)
        round_.orders_due = deadlines.orders_due
        round_.play_due = deadlines.play_due
        round_.confirm_days = deadlines.confirm_days
        lifecycle.begin_round(act, round_)
        stage_round(act, round_, name, scenario)
        if was_begun:
            _replace_challenges(act, draw)
        _set_up_draw(act, round_, draw)
        if not draw.battles and not round_.battles.filter(pickup=None).exclude(status__in=NO_MEETING).exists():
            raise refusal("no-battle", "A round needs a battle. Bring in another player, or a house warlord.")
        notices.announce(act, RoundPaired(round=round_.number))
    return round_


def _require_sound(act: Act, number: int, draw: Draw) -> None:
    if number != number_to_pair(act.campaign):
        raise refusal("stale", f"Round {act.campaign.round_number} is already open.")
    entries = Counter(seat.name for seat in draw.seats)
    if twice := [name for name, times in entries.items() if times > 1]:
        raise refusal("paired-twice", f"Each player can appear once. Appearing more often: {listed(twice)}.")


def _require_unchanged(act: Act, draw: Draw, shown: str, roll: RollCall | None) -> None:
    if not roll or roll.stamp != act.campaign.stamp:
        roll = roll_call(act.campaign)
    if shown != roll.version([seat.number for seat in draw.seats]):
        raise refusal("changed", "The campaign has changed since you last saw this page, which is now up to date.")


def _replace_challenges(act: Act, draw: Draw) -> None:
    paired = {frozenset(seat.pk for seat in (*each.attackers, *each.defenders)) for each in draw.battles}
    for fight in unanswered_challenges(act.campaign):
        if frozenset(fight.seat_ids) in paired:
            setup.abandon(act, fight, ChallengeReplaced(battle=matchup(fight)))


def _set_up_draw(act: Act, round_: Round, draw: Draw) -> None:
    living = heads_by_seat(act.campaign)
    create_battles(act, round_, draw.battles, living)
    if not draw.steward:
        byes.give_bye(act, round_, *(available(seat, living) for seat in draw.left_over))


def withdraw_round(*, by: Viewer, version: str) -> None:
    """Take back the latest round's pairings. Its battles are called off, not deleted, so links to them stay true."""
    with writing(by, organizer=True) as act:
        round_ = lifecycle.latest_open(act)
        refuse_if(obstacles.to_withdraw_round(act.campaign, round_))
        assert round_
        published = published_pairings(act.campaign, round_)
        if version != published.version:
            raise refusal("stale", "The round has changed since you opened the page, so nothing was withdrawn.")
        round_.is_paired = False
        round_.save()
        round_.byes.all().delete()
        act.record(PairingsWithdrawn(by=act.actor, round=round_.number))
        notices.announce(act, RoundWithdrawn(round=round_.number))
        for fight in published.fights:
            for participant in fight.participants:
                participant.outcome = ""
                participant.replaces_bye = False
            setup.abandon(act, fight, PairingWithdrawn(by=act.actor, battle=matchup(fight)))


def lapse_challenges(act: Act, *, before_round: int | None = None) -> None:
    for fight in unanswered_challenges(act.campaign):
        if before_round is None or fight.battle.round.number < before_round:
            setup.abandon(act, fight, ChallengeLapsed(battle=matchup(fight)))


def still_unfinished(waiting: list[Fight]) -> str:
    battles = listed(f"battle {fight.battle.number} ({fight.title})" for fight in waiting)
    return f"Still unfinished: {battles}."


def close_round(*, by: Viewer, number: int) -> None:
    with writing(by, organizer=True) as act:
        round_ = lifecycle.latest_open(act)
        if not round_ or round_.number != number:
            raise refusal("stale", f"Round {number} is not the open round.")
        if not round_.is_paired:
            raise refusal("not-paired", f"Round {number} still awaits its pairings. Open it first.")
        lapse_challenges(act)
        if waiting := fights(act.campaign, round=round_, status__in=UNSETTLED, pickup=None):
            raise refusal("round-unfinished", f"{still_unfinished(waiting)} You can open the next round all the same.")
        lifecycle.close(act, round_)
