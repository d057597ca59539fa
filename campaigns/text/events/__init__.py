"""What the chronicle, a battle's marks and the ledger's notes can say: a class for each event, by topic.

Importing a topic is what makes its events known to `base.load`, so a new module must be listed here.
"""

from campaigns.text.events import (
    accounts,
    battles,
    campaign,
    dba,
    deadlines,
    first_release,
    history,
    ledger,
    orders,
    results,
    rounds,
    rulebooks,
    seasons,
    seats,
    table_mode,
    transfer,
    warlords,
)

__all__ = [
    "accounts",
    "battles",
    "campaign",
    "dba",
    "deadlines",
    "first_release",
    "history",
    "ledger",
    "orders",
    "results",
    "rounds",
    "rulebooks",
    "seasons",
    "seats",
    "table_mode",
    "transfer",
    "warlords",
]
