"""House warlords: opponents whom the site commands."""

from itertools import cycle
from typing import NamedTuple

from campaigns import ambient
from campaigns.actions.transaction import Act, next_number
from campaigns.actions.warlords.succession import free_arms, free_name, raise_warlord
from campaigns.models import Seat, Warlord

_NAMES = {
    "he": ["Odo", "Fulk", "Hamo", "Ranulf", "Drogo", "Eudes", "Waleran", "Ivo", "Roger", "Hugh", "Amaury", "Payn"],
    "she": [
        "Adela",
        "Sybil",
        "Hawise",
        "Melisende",
        "Isabel",
        "Nichola",
        "Ermengard",
        "Aveline",
        "Maud",
        "Petronilla",
        "Rohese",
        "Urraca",
    ],
    "they": [
        "Jocelyn",
        "Aubrey",
        "Robin",
        "Emery",
        "Hilary",
        "Morgan",
        "Avery",
        "Sidney",
        "Claude",
        "Ellis",
        "Merle",
        "Vivian",
    ],
}
_STYLES = ("the Black", "the Grim", "Ironhand", "the Wolf", "the Landless", "the Red", "Longsword", "the Outlaw")


def house_warlord(act: Act, opponent: Warlord) -> Warlord:
    """A new warlord for one battle, with the opponent's rank and pronoun."""
    chance = ambient.chance()
    rules = act.campaign.rules
    seat = act.campaign.seats.filter(is_house=True).first() or Seat.objects.create(
        campaign=act.campaign,
        number=next_number(act, "seats"),
        name="The house",
        is_house=True,
        plays=False,
    )
    warlord = Warlord(
        seat=seat,
        name=free_name(act, f"{chance.choice(_NAMES[opponent.pronoun])} {chance.choice(_STYLES)}"),
        pronoun=opponent.pronoun,
        motivation=chance.choice(rules.motivations).key,
        domain=chance.choice(rules.open_domains or rules.domains).key,
        arms=free_arms(act),
        rank=opponent.rank,
        heads_line=False,
    )
    raise_warlord(act, warlord)
    return warlord


class RivalName(NamedTuple):
    name: str
    pronoun: str


def rival_names(count: int) -> list[RivalName]:
    """Men and women by turns. No two share a name or a style, so that a player can tell them apart."""
    chance = ambient.chance()
    styles = [style for style in _STYLES if style != "the Landless"]
    places = chance.sample(range(len(_NAMES["he"])), count)
    draws = zip(cycle(("he", "she")), places, chance.sample(styles, count))
    return [RivalName(f"{_NAMES[pronoun][place]} {style}", pronoun) for pronoun, place, style in draws]
