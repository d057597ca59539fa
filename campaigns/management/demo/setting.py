"""The demo's realm, its two factions, and the names and scenarios of its rounds."""

from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.actions.factions.enlisting import place_players
from campaigns.actions.factions.naming import name_factions
from campaigns.actions.realm.drawing import draw_realm
from campaigns.actions.scenarios.introduction import set_introduction
from campaigns.models import Seat
from campaigns.queries.realm.drawing import LARGEST_SEED
from campaigns.rules.factions import NamedFaction
from campaigns.rules.realm.geography import MOST_PLAYERS
from campaigns.rules.scenarios import Scenario, shipped_scenarios

_FACTIONS = (NamedFaction(1, "The King’s Party", "red"), NamedFaction(2, "The Barons’ League", "blue"))
_INTRODUCTION = (
    "The old king is dead, and the heir is nine years old. Half of the Marches have sworn to the child, "
    "and the other half to whoever will leave their forests alone.\n\n"
    "Raid a rival, and a fief burns. Invade, and it is yours. We meet on **Thursdays**, and newcomers are welcome."
)
# Each round's name, and the key of its scenario.
_ROUNDS = (
    ("The gathering of the banners", None),
    ("Fire on the border", None),
    ("The broken truce", None),
    ("The harvest war", "harvest"),
    ("The long retreat", None),
    ("The river line", "ford"),
)


def set_the_scene(organizer: Viewer, seats: Sequence[Seat], seed: int) -> None:
    set_introduction(by=organizer, text=_INTRODUCTION)
    name_factions(by=organizer, factions=_FACTIONS)
    place_players(by=organizer, places={seat.number: _faction_of(seat, seats) for seat in seats})
    if len(seats) <= MOST_PLAYERS:
        draw_realm(by=organizer, seed=seed % LARGEST_SEED)


def _faction_of(seat: Seat, seats: Sequence[Seat]) -> int:
    """Turn about, from the last. So of the last four, the first and third can be allies against the others."""
    return _FACTIONS[(len(seats) - seat.number) % len(_FACTIONS)].number


def story_of(round_number: int) -> tuple[str, Scenario | None]:
    """A long season goes through them again."""
    name, key = _ROUNDS[(round_number - 1) % len(_ROUNDS)]
    return name, shipped_scenarios()[key] if key else None
