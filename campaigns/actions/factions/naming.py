"""Naming a campaign's factions, and doing away with them."""

from collections.abc import Sequence

from campaigns.access import Viewer
from campaigns.actions.factions.enlisting import enlist, require_as_shown
from campaigns.actions.transaction import Act, writing
from campaigns.models import Faction
from campaigns.queries.factions.named import as_named, factions_of
from campaigns.queries.factions.obstacles import to_name_factions
from campaigns.rules.factions import MOST_FACTIONS, NamedFaction, naming_problems
from campaigns.rules.refusal import refuse_any, refuse_if
from campaigns.text.events.factions import (
    FactionChoiceAllowed,
    FactionRecoloured,
    FactionRenamed,
    FactionsDisbanded,
    FactionsNamed,
)


def name_factions(
    *, by: Viewer, factions: Sequence[NamedFaction], players_choose: bool = False, version: str | None = None
) -> list[Faction]:
    """Make these the campaign's factions. One with a new number is added, and one that is left out is disbanded."""
    with writing(by, organizer=True) as act:
        campaign = act.campaign
        refuse_if(to_name_factions(campaign))
        present = factions_of(campaign)
        if present and as_named(present) == sorted(factions) and players_choose == campaign.players_choose_faction:
            return present
        require_as_shown(act, present, version)
        refuse_any(naming_problems(factions))
        wanted = {faction.number: faction for faction in factions}
        _disband(act, [faction for faction in present if faction.number not in wanted])
        for faction in present:
            if named := wanted.pop(faction.number, None):
                _alter(act, faction, named)
        _add(act, list(wanted.values()))
        if players_choose != campaign.players_choose_faction:
            campaign.players_choose_faction = players_choose
            act.record(FactionChoiceAllowed(by=act.actor, allowed=players_choose))
        campaign.has_factions = True
        return factions_of(campaign)


def abolish_factions(*, by: Viewer, version: str | None = None) -> None:
    with writing(by, organizer=True) as act:
        if present := factions_of(act.campaign):
            require_as_shown(act, present, version)
            _disband(act, present)
            act.campaign.has_factions = False
            act.campaign.players_choose_faction = False


def _add(act: Act, factions: Sequence[NamedFaction]) -> None:
    if factions:
        Faction.objects.bulk_create(Faction(campaign=act.campaign, **faction._asdict()) for faction in factions)
        act.record(FactionsNamed(by=act.actor, names=[faction.name for faction in factions]))


def _alter(act: Act, faction: Faction, named: NamedFaction) -> None:
    if named.name != faction.name:
        act.record(FactionRenamed(by=act.actor, old_name=faction.name, new_name=named.name))
    if named.colour != faction.colour:
        act.record(FactionRecoloured(by=act.actor, faction=named.name, colour=named.colour))
    faction.name = named.name
    faction.colour = named.colour
    faction.save()


def _disband(act: Act, factions: Sequence[Faction]) -> None:
    if factions:
        act.record(FactionsDisbanded(by=act.actor, names=[faction.name for faction in factions]))
        enlist(act, list(act.campaign.seats.filter(faction__in=factions)), None)
        last = max(MOST_FACTIONS, *act.campaign.factions.values_list("number", flat=True))
        for number, faction in enumerate(factions, last + 1):
            faction.number = number
            faction.is_disbanded = True
            faction.save()
