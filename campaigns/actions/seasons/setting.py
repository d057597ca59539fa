"""Copying a season's setting into the next: its factions, its scenarios and its realm."""

import json

from campaigns.actions.accounts import quota
from campaigns.actions.factions.enlisting import enlist
from campaigns.actions.pictures import store_picture
from campaigns.actions.realm.founding import found_realm
from campaigns.actions.transaction import Act
from campaigns.importers.pictures.copies import Copies
from campaigns.models import Campaign, OwnScenario, Picture, Realm, Seat, User
from campaigns.queries.factions.named import factions_of


def copy_factions(old: Campaign, act: Act, seats: dict[int, Seat]) -> None:
    """`seats` are the new, by the old ones' keys."""
    for faction in factions_of(old):
        copy = act.campaign.factions.create(number=faction.number, name=faction.name, colour=faction.colour)
        members = faction.members.order_by("number").values_list("pk", flat=True)
        enlist(act, [seats[key] for key in members if key in seats], copy)


def copy_scenarios(user: User | None, old: Campaign, new: Campaign) -> None:
    scenarios = [OwnScenario(campaign=new, **row) for row in old.scenarios.values("number", "scenario")]
    quota.charge(user, new, sum(len(json.dumps(row.scenario)) for row in scenarios))
    OwnScenario.objects.bulk_create(scenarios)


def copy_realm(old: Campaign, act: Act) -> None:
    """Call it once the warlords are there. Each has a castle and no more. A map that was off stays off."""
    if realm := Realm.objects.filter(campaign=old).first():
        picture = _picture_copy(realm.picture, act.campaign) if realm.picture else None
        fiefs = [fief.model_copy(update={"since_moment": 0}) for fief in realm.geography.fiefs]
        found_realm(act, realm.geography.model_copy(update={"fiefs": fiefs}), seed=realm.seed, picture=picture)
    act.campaign.has_map = old.has_map


def _picture_copy(picture: Picture, new: Campaign) -> Picture:
    return store_picture(new, Copies(picture.width, picture.height, bytes(picture.large), bytes(picture.small)))
