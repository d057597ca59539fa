"""Where a warlord stands in the middle of a battle: his hold, and the honor that he would take home."""

from collections.abc import Sequence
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


def outlook(rules: Ruleset, armies: Sequence[Fielded], so_far: Report, index: int) -> Outlook:
    award = _on_leaving(rules, armies, so_far.accounts, index)
    is_gone = so_far.accounts[index].fate != Fate.FIELD
    enemies_are_gone = all(so_far.accounts[enemy].fate != Fate.FIELD for enemy in _enemies_of(armies, index))
    return Outlook(_hold_words(rules, award, is_gone=is_gone, enemies_are_gone=enemies_are_gone), award)


def _enemies_of(armies: Sequence[Fielded], index: int) -> list[int]:
    return [other for other, army in enumerate(armies) if army.side != armies[index].side]


def _on_leaving(rules: Ruleset, armies: Sequence[Fielded], accounts: Sequence[Account], index: int) -> honor.Award:
    """His award if he left now, or as he has left, with the battle not won."""
    own = accounts[index]
    if own.fate == Fate.FIELD:
        own = replace(own, fate=Fate.WITHDREW)
    draw = Report(winner=None, turns=own.turns, accounts=(*accounts[:index], own, *accounts[index + 1 :]))
    return honor.award(rules, armies, draw, index)


def _hold_words(rules: Ruleset, award: honor.Award, *, is_gone: bool, enemies_are_gone: bool) -> str:
    if award.held:
        odds = sum(line.honor for line in award.lines if line.deed == honor.AGAINST_THE_ODDS)
        gain = f". Facing a larger army earns {odds} more" if odds else ""
        return f"Held long enough: honor is not halved{gain}."
    short = award.hold - award.turns
    if is_gone:
        return f"Left {counted(short, 'turn')} short of the hold, so honor is halved."
    if enemies_are_gone and rules.options.field_counts_as_held:
        return f"Hold {counted(short, 'more turn')}, or be left in possession of the field, for full honor."
    return f"Hold {counted(short, 'more turn')} for full honor."


def offline_tables(rules: Ruleset, armies: Sequence[Fielded], index: int, subtotal: int) -> dict[str, Any]:
    """`outlook` as tables, so that a page with no signal looks its figures up and needs to know no rule.

    `fates[own]` is the honor before any deed, and `victims[fate]` what each of his `enemies` adds who is credited to
    him. `stages[is_gone][enemies_are_gone][turns]` is the words and whether he has held, as far as the hold. He gains
    `odds` if he has, and keeps `halved[subtotal]` if he has not.
    """
    own = armies[index]
    enemies = _enemies_of(armies, index)
    odds = honor.odds_bonus(rules, armies, own.side)

    def award(fate: Fate = Fate.FIELD, turns: int = 0, victim: Fate = Fate.FIELD) -> honor.Award:
        accounts = [Account(Fate.FIELD, turns) for _ in armies]
        accounts[index] = Account(fate, turns)
        accounts[enemies[0]] = Account(victim, turns, captor=index)
        return _on_leaving(rules, armies, accounts, index)

    def before_odds(earned: honor.Award) -> int:
        return earned.subtotal - odds if earned.held else earned.subtotal

    awards = [award(turns=turns) for turns in range(own.stance.hold + 1)]

    def by_turns(is_gone: bool, are_gone: bool) -> list[tuple[str, bool]]:
        return [(_hold_words(rules, each, is_gone=is_gone, enemies_are_gone=are_gone), each.held) for each in awards]

    round_up = rules.options.round_honor_up
    return {
        "enemies": enemies,
        "fates": {fate: before_odds(award(fate)) for fate in Fate},
        "victims": {fate: award(victim=fate).subtotal - awards[0].subtotal for fate in Fate},
        "odds": odds,
        "stages": [[by_turns(is_gone, are_gone) for are_gone in (False, True)] for is_gone in (False, True)],
        "halved": [points.halve(amount, round_up=round_up) for amount in range(subtotal + _HEADROOM)],
    }
