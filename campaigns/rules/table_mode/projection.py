"""Where a warlord stands in the middle of a battle: his hold, and the honor that he would take home."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.rules import points
from campaigns.rules.results import honor
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import counted

# How much more honor than he has now a page is equipped to count without a signal.
_HEADROOM = 150


@dataclass(frozen=True)
class Outlook:
    hold: str
    award: honor.Award


def outlook(rules: Ruleset, own: Fielded, account: Account, enemy: Fate) -> Outlook:
    award = _on_leaving(rules, own, account, enemy)
    return Outlook(_hold_words(rules, award, account.fate != Fate.FIELD, enemy != Fate.FIELD), award)


def _on_leaving(rules: Ruleset, own: Fielded, account: Account, enemy: Fate) -> honor.Award:
    """His award if he left now, or as he has left, with the battle not won."""
    gone = replace(account, fate=Fate.WITHDREW) if account.fate == Fate.FIELD else account
    duel = [replace(own, side=0), replace(own, side=1)]
    return honor.award(rules, duel, Report(None, account.turns, (gone, Account(enemy, 0))), 0)


def _hold_words(rules: Ruleset, award: honor.Award, is_gone: bool, enemy_is_gone: bool) -> str:
    if award.held:
        return "He has held: his honor is not halved."
    short = award.hold - award.turns
    if is_gone:
        return f"He left {counted(short, 'turn')} short of his hold, so his honor is halved."
    otherwise = ", or be left in possession of the field," if enemy_is_gone else ""
    return f"Hold {counted(short, 'more turn')}{otherwise * rules.options.field_counts_as_held} for full honor."


def reckoner(rules: Ruleset, own: Fielded, subtotal: int) -> dict[str, Any]:
    """`outlook` as tables, so that a page with no signal looks its figures up and needs to know no rule.

    `fates[own][enemy]` is the honor before any deed. `stages[is_gone][enemy_is_gone][turns]` is the words and whether
    he has held, as far as the hold. `halved[subtotal]` is what he keeps if he has not.
    """
    awards = [_on_leaving(rules, own, Account(Fate.FIELD, turns), Fate.FIELD) for turns in range(own.stance.hold + 1)]
    both = (False, True)
    return {
        "fates": {a: {b: _on_leaving(rules, own, Account(a, 0), b).subtotal for b in Fate} for a in Fate},
        "stages": [[[(_hold_words(rules, at, a, b), at.held) for at in awards] for b in both] for a in both],
        "halved": [points.halve(n, round_up=rules.options.round_honor_up) for n in range(subtotal + _HEADROOM)],
    }
