"""Springing ambushes, by their owner's hand or by the result that claims them. Callers check access."""

from campaigns.actions.transaction import Act, Kind
from campaigns.models import Ambush, Side
from campaigns.queries.battles.fights import Fight
from campaigns.queries.results.report_summary import unsprung_claim
from campaigns.queries.table_mode.ambushes import seen_ambush
from campaigns.rules.refusal import refusal
from campaigns.rules.results.report import Report
from campaigns.rules.words import counted


def spring_numbered(act: Act, fight: Fight, side: Side, number: int) -> None:
    """Spring one ambush, which shows everyone what was sealed for it."""
    ambush = Ambush.objects.filter(side=side, number=number).first()
    if not ambush:
        raise refusal("no-ambush", f"{side.warlord.name} laid no ambush {number}.")
    # To one who may not read its troops, this refusal would name them.
    if _is_mended_away(side, ambush) and seen_ambush(act.by, fight, side, ambush).troop:
        raise refusal("ambush-mended-away", f"The troops of ambush {number} are no longer in the army.")
    if not ambush.sprung_at:
        troop = fight.rules.domain(side.domain).by_key.get(ambush.troop)
        of_troops = f" of {ambush.stands} {troop.name}" if troop else ""
        _open(act, fight, side, ambush, f"{side.warlord.name} sprang an ambush{of_troops}.")


def spring_for_owner(act: Act, fight: Fight, side: Side, report: Report) -> None:
    """Spring what a report that he confirms claims for him. Where that leaves a choice, he must have made it."""
    if not (claim := unsprung_claim(act.by, fight, side, report)):
        return
    if not claim.is_plain:
        message = (
            f"The report gives {side.warlord.name} {counted(claim.owed, 'ambush', 'ambushes')} not yet sprung. "
            "Tick which he sprang, then confirm."
        )
        raise refusal("which-ambush", message, owed=claim.owed)
    for ambush in claim.hidden:
        spring_numbered(act, fight, side, ambush.number)


def count_as_sprung(act: Act, fight: Fight, report: Report) -> None:
    """Uphold the claims of a result that counts without their owner's word.

    That result makes every ambush public, and each is worth the same honor, so the first that could be sprung are.
    """
    for side in fight.sides:
        if not (claim := unsprung_claim(act.by, fight, side, report)):
            continue
        hidden = Ambush.objects.filter(side=side, sprung_at=None).order_by("number")
        possible_first = sorted(hidden, key=lambda ambush: _is_mended_away(side, ambush))
        for ambush in possible_first[: claim.owed]:
            text = f"Ambush {ambush.number} of {side.warlord.name} counts as sprung, as the result claims it for him."
            _open(act, fight, side, ambush, text)


def _is_mended_away(side: Side, ambush: Ambush) -> bool:
    return bool(ambush.troop) and ambush.troop not in side.orders.stands


def _open(act: Act, fight: Fight, side: Side, ambush: Ambush, text: str) -> None:
    ambush.sprung_at = act.now
    ambush.save()
    act.record(Kind.ORDERS, text, fight=fight, seats=[side.seat_id])
