"""The organizer's run of a season: publishing rounds, and the end."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.actions import battles, rounds
from campaigns.actions.deadlines import Deadlines
from campaigns.actions.writing import Act, Kind, writing
from campaigns.models import Bye, Campaign, Round, Seat
from campaigns.models.battles import UNSETTLED, Status
from campaigns.queries.fights import Fight, fights
from campaigns.queries.standings import season_titles, standings
from campaigns.rules.refusal import refusal
from campaigns.rules.words import listed


@dataclass(frozen=True)
class Draw:
    """A round's pairings. With a `steward`, whoever is left over fights a house warlord and has no bye."""

    pairs: Sequence[tuple[Seat, Seat]] = ()
    left_over: Sequence[Seat] = ()
    steward: Seat | None = None


def open_round(*, by: Viewer, number: int, draw: Draw, deadlines: Deadlines | None = None) -> Round:
    """Publish a round. The form names its `number`, so that pressing twice opens one."""
    with writing(by, organizer=True) as act:
        if number != act.campaign.round_number + 1:
            raise refusal("stale", f"Round {act.campaign.round_number} is already open.")
        entries = Counter(seat.name for seat in [*(seat for pair in draw.pairs for seat in pair), *draw.left_over])
        if twice := [name for name, times in entries.items() if times > 1]:
            raise refusal("paired-twice", f"Each player can appear once. Appearing more often: {listed(twice)}.")
        deadlines = deadlines or Deadlines()
        deadlines.check(act.now)
        _lapse_challenges(act)
        round_ = rounds.begin_round(act, **vars(deadlines))
        for first, second in draw.pairs:
            battles.set_up(act, round_, first, second)
        for seat in draw.left_over:
            if draw.steward:
                battles.set_up(act, round_, seat, None, draw.steward)
            else:
                warlord = battles.available(act, seat)
                Bye.objects.create(round=round_, seat=warlord.seat)
                act.record(Kind.ROUND, f"{warlord.name} has a bye in round {number}.", seats=[seat.pk])
    return round_


def _lapse_challenges(act: Act) -> None:
    for fight in fights(act.campaign, status=Status.CHALLENGE):
        battles.abandon(act, fight, f"A challenge lapsed unanswered: {fight.title}.")


def _unfinished(waiting: list[Fight]) -> str:
    return f"Still unfinished: {listed(f'battle {fight.battle.number} ({fight.title})' for fight in waiting)}."


def close_round(*, by: Viewer, number: int) -> None:
    with writing(by, organizer=True) as act:
        round_ = rounds.latest_open(act)
        if not round_ or round_.number != number:
            raise refusal("stale", f"Round {number} is not the open round.")
        _lapse_challenges(act)
        if waiting := fights(act.campaign, round=round_, status__in=UNSETTLED):
            raise refusal("round-unfinished", f"{_unfinished(waiting)} You can open the next round all the same.")
        rounds.close(act, round_)


def end_campaign(*, by: Viewer, call_off: bool = False) -> None:
    with writing(by, organizer=True) as act:
        _lapse_challenges(act)
        waiting = fights(act.campaign, status__in=UNSETTLED)
        if waiting and not call_off:
            raise refusal("battles-unfinished", f"{_unfinished(waiting)} Settle each, or tick the box to call it off.")
        for fight in waiting:
            battles.abandon(act, fight, f"{act.actor} called off {fight.title}, to end the campaign.", ruling=True)
        if round_ := rounds.latest_open(act):
            rounds.close(act, round_)
        act.campaign.state = Campaign.State.ENDED
        titles = season_titles(act.campaign, standings(act.campaign))
        won = "".join(f" {title.name}: {listed(w.name for w in warlords)}." for title, warlords in titles)
        act.record(Kind.CAMPAIGN, f"{act.actor} ended the campaign.{won}")


def reopen_campaign(*, by: Viewer) -> None:
    with writing(by, organizer=True, when_ended=True) as act:
        if not act.campaign.is_running:
            act.campaign.state = Campaign.State.RUNNING
            act.record(Kind.CAMPAIGN, f"{act.actor} reopened the campaign.")


def archive_campaign(*, by: Viewer) -> None:
    """An archived campaign can still be read, but leaves its members' home pages."""
    with writing(by, organizer=True, when_ended=True) as act:
        if act.campaign.state != Campaign.State.ENDED:
            raise refusal("not-ended", "Only a campaign that has ended can be archived.")
        act.campaign.state = Campaign.State.ARCHIVED
        act.record(Kind.CAMPAIGN, f"{act.actor} archived the campaign.")
