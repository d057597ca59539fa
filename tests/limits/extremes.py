"""The largest and the most bloated inputs, and how much memory some work takes."""

import json
import tracemalloc
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from campaigns.rules.rulebooks.ruleset import CARD_FACES, Ruleset
from campaigns.rules.rulebooks.shipped import shipped_rules

EXPORT = (Path(__file__).parent.parent / "transfer" / "version-1" / "eventful.json").read_bytes()


@contextmanager
def traced():
    """Afterwards, `megabytes` is the most that Python held at once."""
    peak = SimpleNamespace()
    tracemalloc.start()
    try:
        yield peak
    finally:
        peak.megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()


def wide_domain(key="horde", cost=0):
    """200 troop types, of up to 998 stands each. A maximum of 999 would mean no limit."""
    warlord = {"key": "warlord", "name": "Warlord", "kind": "warlord", "cost": 0, "min": 1, "max": 1}
    troops = [{"key": f"t{n}", "name": f"Troop {n}", "kind": "infantry", "cost": cost, "max": 998} for n in range(199)]
    return {"key": key, "name": key.title(), "personalities": 3, "troops": [warlord, *troops]}


def largest_rules(method="dice"):
    """As many ranks, dice, stances, motivations, deeds and troop types as rules can have."""
    rules = shipped_rules().model_dump(mode="json")
    rules["ranks"] = [{"name": f"Rank {n}", "household": 10 + n, "dice": 20, "price": n} for n in range(20)]
    values = {face: 20 - n for n, face in enumerate(CARD_FACES)}
    rules["levy"] = {"method": method, "sides": 20, "card_values": values}
    for part, count in (("stances", 6), ("motivations", 12), ("deeds", 40)):
        extra = range(count - len(rules[part]))
        rules[part] += [rules[part][0] | {"key": f"extra-{n}", "name": f"Extra {n}"} for n in extra]
    for deed in rules["deeds"]:
        deed["values"] = {motivation["key"]: 1 for motivation in rules["motivations"]}
    keys = [*(domain["key"] for domain in rules["domains"]), *(f"horde-{n}" for n in range(4))]
    rules["domains"] = [wide_domain(key) for key in keys]
    return Ruleset.model_validate(rules)


def export_with_rules(**parts):
    document = json.loads(EXPORT)
    document["rules_versions"][0]["rules"] |= parts
    return json.dumps(document, separators=(",", ":")).encode()


BLOATED_EXPORTS = {
    "660,000 empty ranks": lambda: export_with_rules(ranks=[{}] * 660_000),
    "100,000 empty ranks": lambda: export_with_rules(ranks=[{}] * 100_000),
    "20,000 empty troops": lambda: export_with_rules(domains=[{"troops": [{}] * 200}] * 100),
    "300,000 unknown settings": lambda: export_with_rules(prices={f"k{n}": 0 for n in range(300_000)}),
    "20 MB of empty lists": lambda: b"[" + b"[]," * 6_600_000 + b"[]]",
}
BLOATED_RULES = {
    "300,000 empty ranks": lambda: b"stances = []\nranks = [\n" + (b"{}," * 1000 + b"\n") * 300 + b"]",
    "9,000 empty ranks": lambda: b"stances = []\n" + b"[[ranks]]\n" * 9000,
    "90,000 unknown settings": lambda: b"stances = []\n" + b"".join(b"k%d=0\n" % n for n in range(90_000)),
    "50,000 deep keys": lambda: b"".join(b"k%d.a.b.c.d.e=0\n" % n for n in range(50_000)),
}
SWOLLEN_PROSE = {
    "one long reference": f"[a]: https://example.org/{'x' * 5000}\n\n" + "[a] " * 1200,
    "one long reference, used less": f"[a]: https://example.org/{'x' * 9000}\n\n" + "[a] " * 199,
    "one long title": f'[a]: / "{"x" * 9000}"\n\n' + "[][a]" * 99,
    "quotations in quotations": (">" * 18 + "a\n\n") * 470,
    "lists in lists": ("1. " * 9 + "a\n\nb\n\n") * 300,
    "lists in lists, with few marks": ("- " * 9 + "a\n\nb\n\n") * 115,
    "brackets": "[" * 10_000,
}
