"""Allied battles along the factions' lines, as the set-up and challenge forms suggest them."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from campaigns.models import Campaign, Faction, Participant, Warlord
from campaigns.models.battles import NO_MEETING
from campaigns.queries.factions.named import factions_of
from campaigns.rules.words import listed

_ON_A_SIDE = 2


class FactionSide(NamedTuple):
    faction: Faction
    warlords: list[Warlord]

    def __str__(self) -> str:
        return f"{listed(warlord.name for warlord in self.warlords)} ({self.faction.name})"


FactionBattle = tuple[FactionSide, FactionSide]


def faction_battles(campaign: Campaign, warlords: Sequence[Warlord]) -> list[FactionBattle]:
    """One for each two factions."""
    return [sides for sides in combinations(_sides(campaign, warlords), 2) if _has_allies(sides)]


def faction_challenges(campaign: Campaign, own: Warlord, others: Sequence[Warlord]) -> list[FactionBattle]:
    """One against each other faction, led by `own`."""
    sides = _sides(campaign, [own, *others], leader=own)
    battles = ((ours, theirs) for ours in sides for theirs in sides if own in ours.warlords and theirs != ours)
    return [battle for battle in battles if _has_allies(battle)]


def _has_allies(battle: FactionBattle) -> bool:
    return any(len(side.warlords) > 1 for side in battle)


def _sides(campaign: Campaign, warlords: Sequence[Warlord], leader: Warlord | None = None) -> list[FactionSide]:
    """Each faction sends those of its active members who have had fewest battles in the latest round."""
    factions = factions_of(campaign)
    if not factions:
        return []
    in_round = Participant.objects.filter(battle__campaign=campaign.pk, battle__round__number=campaign.round_number)
    battles = Counter(in_round.exclude(battle__status__in=NO_MEETING).values_list("seat", flat=True))
    active = [warlord for warlord in warlords if warlord.seat.status == warlord.seat.Status.ACTIVE]
    active.sort(key=lambda warlord: (warlord != leader, battles[warlord.seat_id]))
    members = {faction: [each for each in active if each.seat.faction_id == faction.pk] for faction in factions}
    return [FactionSide(faction, own[:_ON_A_SIDE]) for faction, own in members.items() if own]
