"""The cases that both tallies must pass, and the Python's reading of any taps."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from campaigns.rules.table_mode import buttons
from campaigns.rules.table_mode.projection import outlook
from campaigns.rules.table_mode.tally import fold


class Tapped(NamedTuple):
    key: str
    words: str


class TallyCase(NamedTuple):
    taps: list[Tapped]
    expected: dict


def _read_tap(line):
    """The file's keys are shorter than a real one may be."""
    key, verb, *rest = line.split()
    if verb == "undo":
        rest = [_full_key(undone) for undone in rest]
    return Tapped(_full_key(key), " ".join([verb, *rest]))


def _full_key(key):
    return key.rjust(8, "0")


def _read_case(case):
    warlords = [{"deeds": {}} | case[name] for name in ("first", "second", "third", "fourth") if name in case]
    return TallyCase([_read_tap(line) for line in case["taps"]], {"turns": case["turns"], "warlords": warlords})


_WRITTEN = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
CASES = {name: _read_case(case) for name, case in _WRITTEN.items() if "third" not in case}
ALLIED_CASES = {name: _read_case(case) for name, case in _WRITTEN.items() if "third" in case}


def folded(taps):
    return fold({tap.key: buttons.parse(tap.words) for tap in taps})


def outlooks(rules, armies, tally):
    report = tally.report(rules, len(armies))
    return [outlook(rules, armies, report, index) for index in range(len(armies))]


def figures(rules, armies, tally):
    """What a case states, as the Python works it out."""
    accounts = tally.report(rules, len(armies)).accounts
    warlords = [
        {
            "fate": account.fate.value,
            "turns": account.turns,
            "deeds": {deed: count for deed, count in account.deeds.items() if count},
            "honor": standing.award.honor,
        }
        for account, standing in zip(accounts, outlooks(rules, armies, tally), strict=True)
    ]
    return {"turns": tally.turns, "warlords": warlords}
