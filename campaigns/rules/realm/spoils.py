"""What each stance wins."""

from enum import StrEnum

from campaigns.rules.rulebooks.ruleset import Ruleset


class Spoils(StrEnum):
    RAID = "raid"
    PROBE = "probe"
    INVADE = "invade"

    @property
    def fiefs(self) -> int:
        return 2 if self == Spoils.INVADE else 1


def spoils_of(rules: Ruleset, stance_key: str) -> Spoils:
    """A stance of the organizer's own raids if it is the smallest, invades if it is the largest, and else probes."""
    if stance_key in Spoils.__members__.values():
        return Spoils(stance_key)
    by_size = [stance.key for stance in sorted(rules.stances, key=lambda stance: stance.floor)]
    if stance_key == by_size[-1]:
        return Spoils.INVADE
    return Spoils.RAID if stance_key == by_size[0] else Spoils.PROBE


_TITLES = {Spoils.RAID: "The raid on {}", Spoils.PROBE: "The march on {}", Spoils.INVADE: "The battle of {}"}


def battle_title(spoils: Spoils, fief_name: str) -> str:
    return _TITLES[spoils].format(fief_name)
