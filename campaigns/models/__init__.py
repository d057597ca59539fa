"""Tables and their constraints. Only `campaigns.actions` writes to them."""

from campaigns.models.battles import Battle, Bye, Result, Round, Side
from campaigns.models.campaigns import Campaign, Rulebook, RulesVersion
from campaigns.models.history import ChronicleEntry, LedgerEntry, Post, Ruling
from campaigns.models.orders import Ambush, Envelope, Levy
from campaigns.models.seats import Link, Mail, Reminder, Seat, SeatRequest, User, Warlord
from campaigns.models.storage import Storage
from campaigns.models.table_mode import Tap

__all__ = [
    "Ambush",
    "Battle",
    "Bye",
    "Campaign",
    "ChronicleEntry",
    "Envelope",
    "LedgerEntry",
    "Levy",
    "Link",
    "Mail",
    "Post",
    "Reminder",
    "Result",
    "Round",
    "Rulebook",
    "RulesVersion",
    "Ruling",
    "Seat",
    "SeatRequest",
    "Side",
    "Storage",
    "Tap",
    "User",
    "Warlord",
]
