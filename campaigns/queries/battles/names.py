"""Who may name a battle."""

from campaigns.access import Viewer
from campaigns.models import Battle
from campaigns.queries.battles.fights import Fight
from campaigns.rules.orders.seal import fingerprint


def may_name(viewer: Viewer, fight: Fight) -> bool:
    return viewer.is_organizer or fight.speaks_for(viewer) is not None


def name_version(battle: Battle) -> str:
    return fingerprint(battle.given_name)
