"""Opening and closing rounds. Closing is what pays byes and forfeits."""

from collections.abc import Iterator

from campaigns.actions import notices
from campaigns.actions.ledger import posting
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import Act
from campaigns.models import Round
from campaigns.notifications.club_notices import RoundDispatch
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import round_payouts
from campaigns.queries.rounds.pairings import heads_by_seat, latest_round
from campaigns.queries.rounds.unfinished import rounds_to_close
from campaigns.rules.ledger import Cause, Granted
from campaigns.rules.refusal import refuse_if
from campaigns.text.events.rounds import MedianPaid, RoundClosed, RoundOpened


def latest_open(act: Act) -> Round | None:
    latest = latest_round(act.campaign)
    return latest if latest and latest.is_open else None


def current_round(act: Act) -> Round:
    return latest_open(act) or begin_round(act)


def begin_round(act: Act, round_: Round | None = None) -> Round:
    """Open the `round_to_pair`. A caller who has asked for that, to give it deadlines, passes it."""
    round_ = round_ or round_to_pair(act)
    round_.is_paired = True
    round_.opened_at = act.now
    round_.save()
    act.record(RoundOpened(by=act.actor, round=round_.number))
    return round_


def round_to_pair(act: Act) -> Round:
    """The one that awaits its pairings, or else the next, which `begin_round` saves."""
    latest = latest_round(act.campaign)
    return latest if latest and latest.awaits_pairings else _next_round(act)


def add_round(act: Act) -> Round:
    """A round that can hold battles, and is still to be paired."""
    round_ = _next_round(act)
    round_.save()
    return round_


def round_for_pickup(act: Act) -> Round:
    """The latest, even if it is closed. Before round 1 it begins that round, which still awaits its pairings."""
    return latest_round(act.campaign) or add_round(act)


def _next_round(act: Act) -> Round:
    campaign = act.campaign
    refuse_if(obstacles.to_open_round(campaign))
    campaign.round_number += 1
    close_finished_rounds(act)
    return Round(campaign=campaign, number=campaign.round_number, opened_at=act.now, is_paired=False)


def close_finished_rounds(act: Act) -> None:
    """An earlier round stays open while a late battle of it does, so that one slow pair holds no one up."""
    for round_ in rounds_to_close(act.campaign, before=act.campaign.round_number):
        close(act, round_)


def close(act: Act, round_: Round) -> None:
    round_.moment = act.next_moment()
    round_.save(update_fields=["moment"])
    payouts = round_payouts([round_])
    posting.post(act, *payouts, round=round_.number)
    act.record_all([RoundClosed(round=round_.number), *_medians_paid(act, round_, payouts)], round_number=round_.number)
    notices.announce(act, RoundDispatch(round=round_.number))


def _medians_paid(act: Act, round_: Round, payouts: list[Granted]) -> Iterator[MedianPaid]:
    living = heads_by_seat(act.campaign) if payouts else {}
    for payout in payouts:
        warlord = warlord_ref(living[payout.seat])
        yield MedianPaid(warlord=warlord, honor=payout.honor, round=round_.number, for_bye=payout.cause == Cause.BYE)
