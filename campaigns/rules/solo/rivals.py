"""How many rivals there are, what they buy, whom the player meets, and who has won."""

from collections.abc import Sequence
from typing import NamedTuple

from campaigns.rules.realm.land import Land
from campaigns.rules.rulebooks.ruleset import Ruleset
from campaigns.rules.warlords.advancement import SKILLS, Estate, Offer, offers

RIVAL_COUNTS = (3, 4, 5)
USUAL_RIVALS = 4
# The realm is drawn as for this many players, however many rivals there are. A larger one takes too long to win.
REALM_PLAYERS = 5


class Prospect(NamedTuple):
    """A rival whom the player might meet next."""

    seat: int
    fiefs: int
    is_neighbour: bool
    # How many battles the player has fought since they last met. More than all of them, if they never have.
    battles_since: int


def fiefs_to_win(fiefs: int) -> int:
    return (fiefs + 1) // 2


def fewest_fiefs(warlords: int) -> int:
    """The smallest realm that is worth a contest, given that no warlord's castle can be taken."""
    return 2 * warlords + 1


def next_purchase(rules: Ruleset, estate: Estate, purse: int) -> Offer | None:
    """A rival takes a rank when he can. Until then he buys skills and esteem by turns, as far as suits his rank."""
    on_offer = {offer.item: offer for offer in offers(rules, estate)}
    rank = on_offer.pop("rank", None)
    if rank and rank.price <= purse:
        return rank
    skill = sum(estate.level(item) for item in SKILLS)
    if rank and estate.esteem + skill > estate.rank:
        return None
    wanted = min(on_offer.values(), key=lambda offer: offer.level, default=None)
    if skill > estate.esteem:
        wanted = on_offer.get("esteem", wanted)
    return wanted if wanted and wanted.price <= purse else None


def nearest_lord(land: Land, seat: int) -> int | None:
    """The seat whose land comes closest to this one's."""
    held = [(holding.holder, land.geography.fief(fief)) for fief, holding in land.holdings.items() if holding.holder]
    own = [fief for holder, fief in held if holder == seat]
    gaps = [
        ((fief.x - home.x) ** 2 + (fief.y - home.y) ** 2, holder)
        for holder, fief in held
        if holder != seat
        for home in own
    ]
    return min(gaps)[1] if gaps else None


def next_opponent(prospects: Sequence[Prospect]) -> Prospect:
    """Never the same twice running. Land, nearness and a long wait each count for a rival."""

    def claim(each: Prospect) -> tuple[bool, int, int]:
        return each.battles_since > 0, each.fiefs + each.is_neighbour + each.battles_since, -each.seat

    return max(prospects, key=claim)
