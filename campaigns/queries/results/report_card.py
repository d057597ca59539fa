"""What the battle page says and offers while a report awaits confirmation."""

from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.models import Result, Seat
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight


@dataclass(frozen=True)
class ReportCard:
    heading: str
    explanation: str
    may_confirm: bool
    may_confirm_for_absent: bool
    may_rule: bool
    may_refer: bool
    # The opponent, if he could confirm on the viewer's phone.
    guest: Seat | None


def report_card(viewer: Viewer, fight: Fight, current: Result) -> ReportCard:
    battle = fight.battle
    own = fight.speaks_for(viewer)
    is_disputed = battle.status == Status.DISPUTED
    is_own_report = own is not None and own.side == fight.reporting_side(current)
    is_asked_to_confirm = own is not None and not is_own_report and not battle.referred and viewer.campaign.is_running
    if battle.referred:
        heading = "Left to the organizer"
        explanation = "Nothing counts until the organizer rules. A new version from either player takes it back."
    elif is_asked_to_confirm:
        heading = "Is this how it went?"
        explanation = "Nothing counts until it is confirmed."
    elif is_disputed:
        heading = "The two reports differ"
        explanation = "Nothing counts until the players agree or the organizer rules."
    else:
        heading = "Waiting for confirmation"
        explanation = "Nothing counts until the other side confirms it."
    may_pass_phone = is_own_report and fight.is_duel and not battle.referred
    opponent = own.opponent.seat if own and may_pass_phone else None
    return ReportCard(
        heading=heading,
        explanation=explanation,
        may_confirm=is_asked_to_confirm,
        may_confirm_for_absent=viewer.is_organizer and not is_asked_to_confirm and not is_disputed,
        may_rule=viewer.is_organizer and is_disputed,
        may_refer=own is not None and is_disputed and not battle.referred,
        guest=opponent if opponent and opponent.pin else None,
    )
