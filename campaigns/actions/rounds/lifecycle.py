"""Opening and closing rounds. Closing is what pays byes and forfeits."""

from campaigns.actions import notices
from campaigns.actions.ledger import posting
from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import Act
from campaigns.models import Round, Warlord
from campaigns.notifications.club_notices import RoundDispatch
from campaigns.queries import obstacles
from campaigns.queries.ledger.events import round_payouts
from campaigns.queries.rounds.pairings import latest_round
from campaigns.queries.rounds.unfinished import rounds_to_close
from campaigns.rules.ledger import Cause
from campaigns.rules.refusal import refuse_if
from campaigns.text.events.rounds import MedianPaid, RoundClosed, RoundOpened


def latest_open(act: Act) -> Round | None:
    latest = latest_round(act.campaign)
    return latest if latest and latest.is_open else None


def current_round(act: Act) -> Round:
    return latest_open(act) or begin_round(act)


def begin_round(act: Act) -> Round:
    """Open the next round, or take up the one that awaits its pairings."""
    round_ = latest_open(act)
    if not round_ or round_.is_paired:
        round_ = add_round(act)
    round_.is_paired = True
    round_.opened_at = act.now
    round_.save(update_fields=["is_paired", "opened_at"])
    act.record(RoundOpened(by=act.actor, round=round_.number))
    return round_


def add_round(act: Act) -> Round:
    """A round that can hold battles, and is still to be paired."""
    campaign = act.campaign
    refuse_if(obstacles.to_open_round(campaign))
    campaign.round_number += 1
    close_finished_rounds(act)
    return Round.objects.create(campaign=campaign, number=campaign.round_number, opened_at=act.now, is_paired=False)


def close_finished_rounds(act: Act) -> None:
    """An earlier round stays open while a late battle of it does, so that one slow pair holds no one up."""
    for round_ in rounds_to_close(act.campaign, before=act.campaign.round_number):
        close(act, round_)


def close(act: Act, round_: Round) -> None:
    round_.moment = act.next_moment()
    round_.save()
    act.record(RoundClosed(round=round_.number), round_number=round_.number)
    for payout in round_payouts([round_]):
        posting.post(act, payout, round=round_.number)
        warlord = Warlord.objects.select_related("seat").get(seat=payout.seat, heads_line=True)
        paid = MedianPaid(
            warlord=warlord_ref(warlord), honor=payout.honor, round=round_.number, for_bye=payout.cause == Cause.BYE
        )
        act.record(paid, round_number=round_.number)
    notices.announce(act, RoundDispatch(round=round_.number))
