"""Springing ambushes, by their owner's hand or by the result that claims them. Callers check access."""

from campaigns.actions.references import warlord_ref
from campaigns.actions.transaction import Act
from campaigns.models import Ambush, Participant
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.report_summary import unsprung_claim, unsprung_claims
from campaigns.queries.table_mode.ambushes import seen_ambush
from campaigns.rules.refusal import refusal
from campaigns.rules.results.report import Report
from campaigns.rules.words import counted
from campaigns.text.events.base import HistoryEvent
from campaigns.text.events.table_mode import AmbushCounted, AmbushSprung


def spring_numbered(act: Act, fight: Fight, participant: Participant, number: int) -> None:
    """Spring one ambush, which shows everyone what was sealed for it."""
    ambush = Ambush.objects.filter(participant=participant, number=number).first()
    if not ambush:
        raise refusal("no-ambush", f"{participant.warlord.name} laid no ambush {number}.")
    # To one who may not read its troops, this refusal would name them.
    if _is_mended_away(participant, ambush) and seen_ambush(act.by, fight, participant, ambush).troop:
        raise refusal("ambush-mended-away", f"The troops of ambush {number} are no longer in the army.")
    if not ambush.sprung_at:
        troop = fight.rules.domain(participant.domain).by_key.get(ambush.troop)
        sprung = AmbushSprung(
            warlord=warlord_ref(participant), troop=troop.name if troop else None, stands=ambush.stands
        )
        _open(act, fight, ambush, sprung)


def spring_for_owner(act: Act, fight: Fight, participant: Participant, report: Report) -> None:
    """Spring what a report that he confirms claims for him. Where that leaves a choice, he must have made it."""
    if not (claim := unsprung_claim(act.by, fight, participant, report)):
        return
    if not claim.is_plain:
        message = (
            f"The report gives {participant.warlord.name} {counted(claim.owed, 'ambush', 'ambushes')} not yet sprung. "
            "Tick which were sprung, then confirm."
        )
        raise refusal("which-ambush", message, owed=claim.owed)
    for ambush in claim.hidden:
        spring_numbered(act, fight, participant, ambush.number)


def count_as_sprung(act: Act, fight: Fight, report: Report) -> None:
    """Uphold the claims of a result that counts without their owner's word.

    That result makes every ambush public, and each is worth the same honor, so the first that could be sprung are.
    """
    for index, claim in unsprung_claims(act.by, fight, report).items():
        participant = fight.participants[index]
        hidden = Ambush.objects.filter(participant=participant, sprung_at=None).order_by("number")
        possible_first = sorted(hidden, key=lambda ambush: _is_mended_away(participant, ambush))
        for ambush in possible_first[: claim.owed]:
            _open(act, fight, ambush, AmbushCounted(warlord=warlord_ref(participant), ambush=ambush.number))


def _is_mended_away(participant: Participant, ambush: Ambush) -> bool:
    return bool(ambush.troop) and ambush.troop not in participant.orders.stands


def _open(act: Act, fight: Fight, ambush: Ambush, event: HistoryEvent) -> None:
    ambush.sprung_at = act.now
    ambush.save()
    act.record(event, fight=fight)
