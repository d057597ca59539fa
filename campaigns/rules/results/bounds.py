"""The bounds that the armies put on a report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from campaigns.rules.orders import army
from campaigns.rules.orders.domain import Kind
from campaigns.rules.refusal import Problem
from campaigns.rules.results.report import MOST_OF_A_DEED, MOST_TURNS, Account, Fate, Fielded, Report
from campaigns.rules.rulebooks.ruleset import Counts, Ruleset
from campaigns.rules.words import counted


def limits(rules: Ruleset, own: Fielded, enemy: Fielded) -> dict[Counts, int]:
    """The most of each kind of deed that `own` can claim. Captured and killed share their limit."""
    units: Counter[bool] = Counter()
    camps = 0
    for troop in enemy.domain.troops:
        stands = enemy.stands.get(troop.key, 0)
        if troop.is_combatant:
            units[troop.kind == Kind.KNIGHTS] += army.most_units(rules, stands)
        elif troop.kind in (Kind.WARLORD, Kind.LEADER):
            camps += stands
    others = army.personalities(enemy.domain, enemy.stands) - 1
    return {
        Counts.KNIGHT_UNITS: units[True],
        Counts.OTHER_UNITS: units[False],
        Counts.CAPTURED: others,
        Counts.KILLED: others,
        Counts.CAMPS: camps,
        Counts.AMBUSHES: own.sprung,
        Counts.TALLY: MOST_OF_A_DEED,
    }


def ambushes_claimed(rules: Ruleset, account: Account) -> int:
    return sum(account.deeds.get(deed.key, 0) for deed in rules.tallied_deeds if deed.counts == Counts.AMBUSHES)


def problems(rules: Ruleset, sides: Sequence[Fielded], report: Report) -> list[Problem]:
    found = []
    if report.winner not in (None, 0, 1):
        found.append(Problem("unknown-winner", "The winner must be one of the two sides, or neither."))
    if not 1 <= report.turns <= MOST_TURNS:
        found.append(Problem("turns-played", f"A battle lasts from 1 to {MOST_TURNS} turns."))
    for own, enemy, account in zip(sides, reversed(sides), report.accounts, strict=True):
        found += [*_wrong_turns(own, account, report.turns), *_wrong_deeds(rules, own, enemy, account)]
    return found


def _wrong_turns(own: Fielded, account: Account, played: int) -> Iterator[Problem]:
    figures = {"completed": account.turns, "played": played}
    if not 0 <= account.turns <= played:
        message = f"{own.name} cannot have completed {counted(account.turns, 'turn')}: the battle lasted {played}."
        yield Problem("turns-completed", message, figures)
    elif account.fate == Fate.FIELD and account.turns != played:
        message = f"{own.name} was on the field at the end, so he completed all {played} turns, not {account.turns}."
        yield Problem("turns-on-field", message, figures)


_BOUNDS = {
    Counts.KNIGHT_UNITS: ("{enemy} brought at most {limit}", "body of knights", "bodies of knights"),
    Counts.OTHER_UNITS: ("{enemy} brought at most {limit}", "other unit", "other units"),
    Counts.CAMPS: ("{enemy} had {limit}", "camp", "camps"),
    Counts.AMBUSHES: ("can count {limit}: each must be one that he laid and sprang", "ambush", "ambushes"),
    Counts.TALLY: ("the limit is {limit}", "such deed", "such deeds"),
}


def _wrong_deeds(rules: Ruleset, own: Fielded, enemy: Fielded, account: Account) -> Iterator[Problem]:
    deeds = {deed.key: deed for deed in rules.tallied_deeds}
    claimed: Counter[Counts] = Counter()
    for key, count in account.deeds.items():
        if key not in deeds or count < 0:
            yield Problem("unknown-deed", f"These rules cannot count {count} of the deed “{key}”.", {"deed": key})
        else:
            claimed[deeds[key].counts] += count
    most = limits(rules, own, enemy)
    for counts, (reason, *noun) in _BOUNDS.items():
        if claimed[counts] > most[counts]:
            why = reason.format(enemy=enemy.name, limit=most[counts])
            message = f"{own.name} claims {counted(claimed[counts], *noun)}, but {why}."
            yield Problem(f"too-many-{counts}", message, {"claimed": claimed[counts], "limit": most[counts]})
    if (taken := claimed[Counts.CAPTURED] + claimed[Counts.KILLED]) > (others := most[Counts.CAPTURED]):
        message = (
            f"{own.name} claims {counted(taken, 'personality', 'personalities')}, but {enemy.name} brought {others} "
            "besides himself. A warlord's own capture or death counts from his fate."
        )
        yield Problem("too-many-personalities", message, {"claimed": taken, "limit": others})
    defeated = claimed[Counts.KNIGHT_UNITS] + claimed[Counts.OTHER_UNITS]
    counts_units = any(deed.counts in (Counts.KNIGHT_UNITS, Counts.OTHER_UNITS) for deed in deeds.values())
    if counts_units and claimed[Counts.AMBUSHES] > defeated:
        ambushes = counted(claimed[Counts.AMBUSHES], "ambush", "ambushes")
        message = f"{own.name} claims {ambushes} that defeated a unit, but defeated {counted(defeated, 'unit')} in all."
        yield Problem("ambush-without-victim", message, {"limit": defeated})
