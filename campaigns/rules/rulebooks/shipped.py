"""The ruleset and domains that come with the product."""

import tomllib
from functools import cache
from pathlib import Path

from campaigns.rules.rulebooks.ruleset import Ruleset

_DATA = Path(__file__).parents[1] / "data"


@cache
def shipped_rules() -> Ruleset:
    domains = [tomllib.loads(path.read_text("utf-8")) for path in (_DATA / "domains").glob("*.toml")]
    domains.sort(key=lambda domain: (domain["origin"] != "published", domain["name"]))
    document = tomllib.loads((_DATA / "rules.toml").read_text("utf-8"))
    return Ruleset.model_validate(document | {"domains": domains})
