"""What the battle page says and offers while a report awaits confirmation."""

from dataclasses import dataclass

from campaigns.access import Viewer
from campaigns.models import Result, Seat
from campaigns.models.battles import Status
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.assent import is_asked_to_confirm, wanted_of
from campaigns.rules.words import listed


@dataclass(frozen=True)
class ReportCard:
    heading: str
    explanation: str
    # Whose word the report still needs, a sentence for each. A duel does not say.
    awaited: list[str]
    # The label of the link to the result form.
    change_label: str
    may_confirm: bool
    may_confirm_for_absent: bool
    may_rule: bool
    may_refer: bool
    may_strike: bool
    # The opponent, if he could confirm on the viewer's phone.
    guest: Seat | None


def report_card(viewer: Viewer, fight: Fight, current: Result) -> ReportCard:
    battle = fight.battle
    own = fight.speaks_for(viewer)
    is_disputed = battle.status == Status.DISPUTED
    is_own_report = own is not None and own.index == current.reporter
    is_wanted = own is not None and is_asked_to_confirm(fight, current, own)
    may_confirm = is_wanted and not battle.referred and viewer.campaign.is_running
    if battle.referred:
        heading = "Left to the organizer"
        anyone = "either player" if fight.is_duel else "any player"
        explanation = (
            f"Nothing counts until the organizer decides. If {anyone} sends a new version, you can still agree."
        )
    elif may_confirm:
        heading = "Is this how it went?"
        explanation = "Nothing counts until it is confirmed."
    elif is_disputed:
        heading = "The two reports differ" if fight.is_duel else "The reports differ"
        explanation = "Nothing counts until the players agree or the organizer decides."
    elif fight.is_duel:
        heading = "Waiting for confirmation"
        explanation = "Nothing counts until the other side confirms it."
    else:
        heading = "Waiting for confirmation"
        explanation = (
            "Nothing counts until it is confirmed. Until then anyone in the battle can send their own version."
        )
    has_own_version = not may_confirm if fight.is_duel else is_own_report
    may_pass_phone = is_own_report and fight.is_duel and not battle.referred
    opponent = own.opponent.seat if own and may_pass_phone else None
    return ReportCard(
        heading=heading,
        explanation=explanation,
        awaited=[] if fight.is_duel or battle.referred else _awaited(fight, current),
        change_label="Change my report" if has_own_version else "Send my own version",
        may_confirm=may_confirm,
        may_confirm_for_absent=viewer.is_organizer and not may_confirm and not is_disputed,
        may_rule=viewer.is_organizer and is_disputed,
        may_refer=own is not None and is_disputed and not battle.referred,
        may_strike=own is not None and battle.is_recorded,
        guest=opponent if opponent and opponent.pin else None,
    )


def _awaited(fight: Fight, current: Result) -> list[str]:
    wanted = wanted_of(fight, current)
    players = [(each.steward or each.seat).name for each in fight.participants]
    sentences = []
    if current.assents:
        sentences.append(f"{listed(players[index] for index in current.assents)} confirmed it.")
    if wanted.confirmers and set(wanted.confirmers).isdisjoint(wanted.slain):
        sentences.append(f"{listed((players[index] for index in wanted.confirmers), 'or')} must confirm it.")
    for index in wanted.slain:
        sentences.append(f"It kills {fight.participants[index].warlord.name}, so {players[index]} must confirm it.")
    return sentences
