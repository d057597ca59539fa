"""Tables and their constraints. Only `campaigns.actions` writes to them."""

from campaigns.models.accounts import User
from campaigns.models.battles import Battle, Participant
from campaigns.models.campaigns import Campaign, Rulebook, RulesVersion
from campaigns.models.dba import Ruling
from campaigns.models.discord import ClubReminder, DiscordWebhook
from campaigns.models.factions import Enlistment, Faction
from campaigns.models.history import ChronicleEntry, Post
from campaigns.models.ledger import LedgerEntry
from campaigns.models.notifications import Notice, Reminder
from campaigns.models.orders import Ambush, Envelope, Levy, Mustering
from campaigns.models.photos import Photo
from campaigns.models.pictures import MapDraft, Picture
from campaigns.models.realm import LandChange, LandEvent, Realm
from campaigns.models.results import Result
from campaigns.models.rounds import Bye, Pickup, Round
from campaigns.models.scenarios import OwnScenario
from campaigns.models.seasons import Season
from campaigns.models.seats import Link, Seat, SeatRequest
from campaigns.models.storage import Storage
from campaigns.models.table_mode import Tap
from campaigns.models.warlords import Warlord

__all__ = [
    "Ambush",
    "Battle",
    "Bye",
    "Campaign",
    "ChronicleEntry",
    "ClubReminder",
    "DiscordWebhook",
    "Enlistment",
    "Envelope",
    "Faction",
    "LandChange",
    "LandEvent",
    "LedgerEntry",
    "Levy",
    "Link",
    "MapDraft",
    "Mustering",
    "Notice",
    "OwnScenario",
    "Participant",
    "Photo",
    "Pickup",
    "Picture",
    "Post",
    "Realm",
    "Reminder",
    "Result",
    "Round",
    "Rulebook",
    "RulesVersion",
    "Ruling",
    "Season",
    "Seat",
    "SeatRequest",
    "Storage",
    "Tap",
    "User",
    "Warlord",
]
