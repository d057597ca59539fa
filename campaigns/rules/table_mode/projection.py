"""Where a warlord stands in the middle of a battle: his hold, and the honor that he would take home."""

from dataclasses import dataclass, replace
from typing import Any

from campaigns.rules import points
from campaigns.rules.results import honor
from campaigns.rules.results.report import Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.words import counted

# The table of halved honor runs this far past his present honor, for deeds that are tapped without a signal.
_HEADROOM = 150


@dataclass(frozen=True)
class Outlook:
    # A sentence on how he stands towards his hold.
    hold: str
    award: honor.Award


def outlook(rules: Ruleset, own: Fielded, account: Account, enemy: Fate) -> Outlook:
    award = _on_leaving(rules, own, account, enemy)
    words = _hold_words(rules, award, is_gone=account.fate != Fate.FIELD, enemy_is_gone=enemy != Fate.FIELD)
    return Outlook(words, award)


def _on_leaving(rules: Ruleset, own: Fielded, account: Account, enemy: Fate) -> honor.Award:
    """His award if he left now, or as he has left, with the battle not won."""
    if account.fate == Fate.FIELD:
        account = replace(account, fate=Fate.WITHDREW)
    # Only the enemy's fate bears on his honor, so a copy of his own army stands in for the enemy's.
    armies = [replace(own, side=0), replace(own, side=1)]
    draw = Report(winner=None, turns=account.turns, accounts=(account, Account(enemy, turns=0)))
    return honor.award(rules, armies, draw, index=0)


def _hold_words(rules: Ruleset, award: honor.Award, *, is_gone: bool, enemy_is_gone: bool) -> str:
    if award.held:
        return "He has held: his honor is not halved."
    short = award.hold - award.turns
    if is_gone:
        return f"He left {counted(short, 'turn')} short of his hold, so his honor is halved."
    if enemy_is_gone and rules.options.field_counts_as_held:
        return f"Hold {counted(short, 'more turn')}, or be left in possession of the field, for full honor."
    return f"Hold {counted(short, 'more turn')} for full honor."


def offline_tables(rules: Ruleset, own: Fielded, subtotal: int) -> dict[str, Any]:
    """`outlook` as tables, so that a page with no signal looks its figures up and needs to know no rule.

    `fates[own][enemy]` is the honor before any deed. `stages[is_gone][enemy_is_gone][turns]` is the words and whether
    he has held, as far as the hold. `halved[subtotal]` is what he keeps if he has not.
    """
    awards = [_on_leaving(rules, own, Account(Fate.FIELD, turns), Fate.FIELD) for turns in range(own.stance.hold + 1)]

    def by_enemy_fate(fate: Fate) -> dict[Fate, int]:
        return {enemy: _on_leaving(rules, own, Account(fate, turns=0), enemy).subtotal for enemy in Fate}

    def by_turns(is_gone: bool, enemy_is_gone: bool) -> list[tuple[str, bool]]:
        return [
            (_hold_words(rules, award, is_gone=is_gone, enemy_is_gone=enemy_is_gone), award.held) for award in awards
        ]

    round_up = rules.options.round_honor_up
    return {
        "fates": {fate: by_enemy_fate(fate) for fate in Fate},
        "stages": [[by_turns(is_gone, enemy_is_gone) for enemy_is_gone in (False, True)] for is_gone in (False, True)],
        "halved": [points.halve(amount, round_up=round_up) for amount in range(subtotal + _HEADROOM)],
    }
