"""The photos that the demo's people post."""

from collections.abc import Sequence
from random import Random

from campaigns.access import Viewer
from campaigns.actions.photos import add_photo
from campaigns.importers.pictures.copies import Copies
from campaigns.importers.pictures.limits import PHOTO_SIDE
from campaigns.importers.pictures.resizing import resized
from campaigns.management.demo import scenes
from campaigns.management.demo.play import player_of, reloaded
from campaigns.models import Battle
from campaigns.pictures.cards.png import png

_IN_THE_PARADE = 5
# By round, the photo of its first battle: the weather, whether there is a river, and the caption.
_BATTLES = {
    1: (scenes.DAWN, True, "First light at the ford, just before the charge that stuck in the mud."),
    3: (scenes.SUMMER, False, "The truce lasted until turn 2."),
    4: (scenes.AUTUMN, False, "Fighting over the harvest. The trees are new this week."),
    5: (scenes.SUMMER, True, "Neither side wanted to get its feet wet."),
}


def post_first_photos(organizer: Viewer, players: Sequence[Viewer]) -> None:
    """The campaign's banner, and the second player's warlord."""
    warlords = [player.member().warlords.get() for player in players[:_IN_THE_PARADE]]
    parade = scenes.parade([warlord.arms for warlord in warlords], Random(0))
    add_photo(by=organizer, copies=_copies(parade), caption="The warlords gather on the first night.", as_banner=True)
    portrait = scenes.portrait(warlords[1].arms, Random(1))
    caption = "Fresh from the painting table. The banner took three evenings."
    add_photo(by=players[1], copies=_copies(portrait), caption=caption, of=warlords[1])


def post_battle_photo(battle: Battle, round_number: int) -> None:
    if round_number not in _BATTLES:
        return
    weather, has_river, caption = _BATTLES[round_number]
    first, second = reloaded(battle).participants
    scene = scenes.battle_scene(
        first.warlord.arms, second.warlord.arms, weather, Random(round_number), has_river=has_river
    )
    add_photo(by=player_of(first), copies=_copies(scene), caption=caption, of=battle)


def _copies(svg: str) -> Copies:
    return resized(png(svg), PHOTO_SIDE)
